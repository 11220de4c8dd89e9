"""Tests which parts of a mail are read, and that a damaged, signed, encrypted or oversized mail is handled."""

import base64
import pickle
import re

import pytest

from games.mail.parse import MAX_BYTES, MAX_DEPTH, MAX_PARTS, Unreadable, check_limits, parse_headers, parse_mail
from games.mail.parse.limits import MAX_HEADER_BYTES


def multipart(kind, *parts, boundary="b"):
    inner = "".join(f"--{boundary}\r\n{part}\r\n" for part in parts)
    return f'Content-Type: multipart/{kind};\r\n boundary="{boundary}"\r\n\r\n{inner}--{boundary}--\r\n'


def nested(depth):
    mail = "\r\nbuy 17"
    for level in range(depth):
        mail = multipart("mixed", mail, boundary=f"b{level}")
    return mail


def reply_texts(mail):
    return list(parse_mail(mail.encode()).reply_texts())


def test_the_plain_text_comes_before_the_html():
    assert reply_texts(multipart("alternative", "Content-Type: text/html\n\nb", "\r\na")) == [["a"], ["b"]]


def test_text_on_both_sides_of_a_picture_is_one_reply_text():
    assert reply_texts(multipart("mixed", "\r\na", "Content-Type: image/png\n\nx", "\r\nb")) == [["a", "", "b"]]


@pytest.mark.parametrize(
    "attached",
    [
        "Content-Type: message/rfc822\n\nSubject: x\n\nbuy 99",
        "Content-Disposition: attachment\n\nbuy 99",
        "Content-Disposition: inline; filename*=utf-8''notes.txt\n\nbuy 99",
    ],
)
def test_an_attachment_is_not_part_of_the_reply_text(attached):
    assert reply_texts(multipart("mixed", "\r\nSee this", attached)) == [["See this"]]


@pytest.mark.parametrize(
    "mail",
    [
        multipart("mixed", "\r\nbuy 17").removesuffix("--b--\r\n"),
        multipart("mixed", multipart("alternative", "\r\nbuy 17", boundary="b2")),
        "Content-Type: multipart/mixed; boundary=lost\n\nbuy 17",
        "Content-Transfer-Encoding: BASE64\n\nYnV5\n IDE3",
        "From robin@example.net Mon Jan  4 10:15:00 2027\nSubject: x\n\nbuy 17",
        "\ufeffSubject: x\r\rbuy 17\r",
        "Subject: x\nbuy 17",
    ],
)
def test_a_damaged_mail_is_still_read(mail):
    assert reply_texts(mail) == [["buy 17"]]


def smime(kind, content):
    blob = bytes.fromhex(f"3080 06092a864886f70d0107{kind} a080 3080 020101 3100 3080 06092a864886f70d010701") + content
    return (
        "Content-Type: application/pkcs7-mime\nContent-Transfer-Encoding: base64\n\n" + base64.b64encode(blob).decode()
    )


@pytest.mark.parametrize(
    "content", [b"\xa0\x0a\x04\x08\r\nbuy 17\xa0\x03\x04\x01x", b"\xa0\x80\x24\x80\x04\x04\r\nbu\x04\x81\x04y 17\0\0"]
)
def test_an_opaque_signature_is_opened(content):
    assert reply_texts(smime("02", content)) == [["buy 17"]]


@pytest.mark.parametrize(
    "mail",
    [
        smime("03", b"secret"),
        multipart("encrypted", "Content-Type: application/pgp-encrypted\n\nVersion: 1"),
        "Subject: x\n\n-----BEGIN PGP MESSAGE-----\n\nAAAA\n-----END PGP MESSAGE-----",
    ],
)
def test_an_encrypted_mail_is_refused_as_such(mail):
    with pytest.raises(Unreadable, match="encrypted"):
        parse_mail(mail.encode())


@pytest.mark.parametrize(
    ("reason", "limit", "build"),
    [
        ("size", MAX_BYTES, lambda size: "A: b\n\n".ljust(size, "x")),
        ("parts", MAX_PARTS, lambda count: multipart("mixed", *["\r\nx"] * (count - 1))),
        ("depth", MAX_DEPTH, nested),
        ("headers", MAX_HEADER_BYTES, lambda size: "Subject: ".ljust(size - 2, "x") + "\n\n"),
    ],
)
def test_a_mail_is_refused_just_past_each_limit(reason, limit, build):
    check_limits(build(limit).encode())
    raw = build(limit + 1).encode()
    for check in (check_limits, parse_mail):
        with pytest.raises(Unreadable, match=f"{limit:,}") as refusal:
            check(raw)
        assert (refusal.value.reason, refusal.value.limit) == (reason, limit)
    assert parse_headers(raw).robot == ""
    assert pickle.loads(pickle.dumps(refusal.value)).reason == reason


def test_search_looks_into_quotes_and_encoded_parts():
    encoded = "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<a href=3D'play+d=\nef'>"
    mail = parse_mail(multipart("alternative", "\r\n> play+abc", encoded).encode())
    assert mail.search(re.compile(r"play\+\w+")) == ["play+abc", "play+def"]
