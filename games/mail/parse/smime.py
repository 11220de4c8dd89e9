"""The content of an opaque S/MIME signature (RFC 5652). The signature is not checked: the token is the authority."""

_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_DATA = bytes.fromhex("06092a864886f70d010701")
_OCTETS, _OCTETS_IN_PIECES, _CONTENT = 0x04, 0x24, 0xA0
_MAX_PIECES = 100_000


def signed_content(blob: bytes) -> bytes | None:
    """The MIME part inside a SignedData structure, or None if `blob` is anything else."""
    at = blob.find(_DATA, 0, 300)
    if at < 0 or _SIGNED_DATA not in blob[:20]:
        return None
    at += len(_DATA)
    pieces: list[bytes] = []
    for _ in range(_MAX_PIECES):
        if at + 2 > len(blob) or blob[at] not in (_OCTETS, _OCTETS_IN_PIECES, _CONTENT):
            break
        tag, length = blob[at], blob[at + 1]
        if tag != _OCTETS and pieces:
            break  # the certificates
        at += 2
        if length >= 0x80:
            width = length - 0x80
            length = int.from_bytes(blob[at : at + width])
            at += width
        if tag == _OCTETS:
            pieces.append(blob[at : at + length])
            at += length
    return b"".join(pieces)
