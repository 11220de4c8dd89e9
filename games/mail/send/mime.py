"""Serialises an outgoing mail as MIME.

The standard library takes several times as long, and its header folding drops spaces from Persian.
"""

import re
from base64 import b64encode
from binascii import b2a_qp
from email.utils import formatdate

from django.conf import settings

from .message import RenderedMail

_BOUNDARY = b"=_splendor"  # "=_" cannot occur in base64 or quoted-printable
_PLAIN_SUBJECT = re.compile(r"[!-~]+(?: [!-~]+)*")
_PLAIN_NAME = re.compile(r"[A-Za-z0-9]+(?: [A-Za-z0-9]+)*")
_BASE64_COLUMNS = 76
_UNQUOTED_BYTES = bytes(range(128)).replace(b"=", b"")
_MAX_ENCODED_WORD_BYTES = 39  # so that an encoded word fits in 76 columns after its header's name


def to_bytes(mail: RenderedMail) -> bytes:
    headers = {
        "From": _format_mailbox(mail.from_name, settings.SERVICE_ADDRESS),
        "To": _format_mailbox(mail.to_name, mail.to),
        "Reply-To": mail.reply_to and _format_mailbox(mail.from_name, mail.reply_to),
        "Subject": _encode_subject(mail.subject),
        "Date": formatdate(usegmt=True).replace("GMT", "+0000"),
        "Message-ID": mail.message_id,
        **{name: " ".join(value.split()) for name, value in mail.headers.items()},
        "MIME-Version": "1.0",
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value).encode("ascii")
    if not mail.html:
        return head + _encode_part(b"plain", mail.text)
    delimiter = b"\r\n--" + _BOUNDARY
    content_type = b'Content-Type: multipart/alternative; boundary="%s"\r\n' % _BOUNDARY
    return b"".join(
        (
            head,
            content_type,
            delimiter,
            b"\r\n",
            _encode_part(b"plain", mail.text),
            delimiter,
            b"\r\n",
            _encode_part(b"html", mail.html),
            delimiter,
            b"--\r\n",
        )
    )


def _encode_part(subtype: bytes, text: str) -> bytes:
    """Encode a text part in the shorter encoding: quoted-printable triples Persian, and base64 adds a third to all."""
    data = text.encode().replace(b"\r", b"")
    tripled = len(data.translate(None, _UNQUOTED_BYTES))
    if 7 * tripled > len(data):  # a little below a sixth, since quoted-printable also spends more on line breaks
        encoded = b64encode(data.replace(b"\n", b"\r\n"))
        lines = [encoded[at : at + _BASE64_COLUMNS] for at in range(0, len(encoded), _BASE64_COLUMNS)]
        encoding, body = b"base64", b"\r\n".join([*lines, b""])
    else:
        encoding, body = b"quoted-printable", b2a_qp(data).replace(b"\n", b"\r\n")
    return b"Content-Type: text/%s; charset=utf-8\r\nContent-Transfer-Encoding: %s\r\n\r\n%s" % (
        subtype,
        encoding,
        body,
    )


def _format_mailbox(name: str, address: str) -> str:
    if not name:
        return address
    # Some mail programs put a space between the encoded words of a name, so use a single word, however long.
    phrase = name if _PLAIN_NAME.fullmatch(name) else _encoded_word(name.encode())
    return f"{phrase} <{address}>"


def _encode_subject(text: str) -> str:
    if _PLAIN_SUBJECT.fullmatch(text) and "=?" not in text and len(text) < 900:
        return text
    words = [b""]
    for char in map(str.encode, text):
        if len(words[-1]) + len(char) > _MAX_ENCODED_WORD_BYTES:
            words.append(b"")
        words[-1] += char
    return "\r\n ".join(map(_encoded_word, words))


def _encoded_word(text: bytes) -> str:
    return f"=?utf-8?b?{b64encode(text).decode()}?="
