"""Extracts the content from an opaque S/MIME signature (RFC 5652).

The signature is not checked, because the token in the reply address is what authenticates a mail.
"""

_SIGNED_DATA_OID = bytes.fromhex("06092a864886f70d010702")
_DATA_OID = bytes.fromhex("06092a864886f70d010701")
_OCTET_STRING, _CONSTRUCTED_OCTET_STRING, _CONTENT = 0x04, 0x24, 0xA0
_MAX_PIECES = 100_000


def signed_content(blob: bytes) -> bytes | None:
    """Return the MIME part inside a SignedData structure, or None if `blob` is anything else."""
    at = blob.find(_DATA_OID, 0, 300)
    if at < 0 or _SIGNED_DATA_OID not in blob[:20]:
        return None
    at += len(_DATA_OID)
    pieces: list[bytes] = []
    for _ in range(_MAX_PIECES):
        if at + 2 > len(blob) or blob[at] not in (_OCTET_STRING, _CONSTRUCTED_OCTET_STRING, _CONTENT):
            break
        tag, length = blob[at], blob[at + 1]
        if tag != _OCTET_STRING and pieces:
            break  # the content has ended, and the certificates follow
        at += 2
        if length >= 0x80:
            width = length - 0x80
            length = int.from_bytes(blob[at : at + width])
            at += width
        if tag == _OCTET_STRING:
            pieces.append(blob[at : at + length])
            at += length
    return b"".join(pieces)
