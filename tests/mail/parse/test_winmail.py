"""Tests that a reply is read from Outlook's winmail.dat in each of its forms, and that damage raises nothing."""

import base64
import random
import re
import struct

import pytest
from compressed_rtf import compress

from games.mail.parse import parse_mail
from games.mail.parse.rtf import MAX_COMPRESSED_BYTES

PERSIAN = "بخر 17"


def attribute(name, value, level=1):
    return struct.pack("<BHHI", level, name, 6, len(value)) + value + struct.pack("<H", sum(value) % 65536)


def properties(kind, name, value):
    """Return a list of properties: a named one, a number, and the one given."""
    named = struct.pack("<HH16sII4sI", 3, 0x8001, bytes(16), 1, 2, b"a\0", 7)
    last = struct.pack("<HHII", kind, name, 1, len(value)) + value + bytes(-len(value) % 4)
    return attribute(0x9003, struct.pack("<I", 3) + named + struct.pack("<HHI", 3, 0x3FDE, 1256) + last)


def rtf(source, compressed=True):
    return properties(0x102, 0x1009, compress(rb"{\rtf1\ansi\ansicpg1256" + source + b"}", compressed))


def mail_with(content, plain="", kind="application/ms-tnef"):
    data = base64.encodebytes(bytes.fromhex("789f3e220100") + attribute(0x9007, struct.pack("<II", 1256, 0)) + content)
    head = f"Content-Type: {kind}; name=winmail.dat\nContent-Transfer-Encoding: base64"
    parts = f"--b\n\n{plain}\n--b\n{head}\n\n{data.decode()}--b--"
    return parse_mail(f"Content-Type: multipart/mixed; boundary=b\n\n{parts}".encode())


FORMS = {
    "attribute": attribute(0x800C, f"{PERSIAN}\r\n\0".encode("cp1256")),
    "unicode": properties(0x1F, 0x1000, f"{PERSIAN}\r\n> buy 99\0".encode("utf-16-le")),
    "html": properties(0x102, 0x1013, f"<p>{PERSIAN}<blockquote>buy 99".encode("cp1256")),
    "rtf": rtf(rb"{\fonttbl{\f0 Arial;}}{\*\generator x;}\'c8\'ce\'d1 {\strike 35}17\par\par > buy 99"),
    "rtf in unicode": rtf(rb"\uc1\u1576?\u1582\'3f\u1585?\~17", compressed=False),
    "html in rtf": rtf(
        rb"\fromhtml1{\*\htmltag64 <p>}\htmlrtf {pass\htmlrtf0 \'c8\'ce\'d1 17\htmlrtf }\htmlrtf0"
        rb"{\*\htmltag96 <blockquote>}buy 99"
    ),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kind", ["application/ms-tnef", "application/octet-stream"])
def test_the_text_is_read(form, kind):
    assert list(mail_with(FORMS[form], kind=kind).reply_texts()) == [[PERSIAN]]


def test_it_is_read_only_if_the_mail_has_no_words_of_its_own():
    assert list(mail_with(FORMS["rtf"], "Let me think").reply_texts()) == [["Let me think"]]
    assert list(mail_with(FORMS["rtf"], "[EXTERNAL EMAIL]").reply_texts()) == [[PERSIAN]]


def test_an_attachment_a_cut_text_and_an_oversized_one_are_not_read():
    oversized = rtf(b" buy 17" + b" " * MAX_COMPRESSED_BYTES, compressed=False)
    for content in (attribute(0x800C, b"buy 17", level=2), attribute(0x800C, b"buy 17")[:-3], oversized):
        assert not any(mail_with(content).reply_texts())


def test_a_reference_in_it_is_found():
    assert mail_with(attribute(0x800C, b"buy 17 [ref:abc]")).search(re.compile(r"ref:\w+")) == ["ref:abc"]


def test_its_class_marks_an_away_notice():
    assert mail_with(attribute(0x8008, b"IPM.Note.Rules.OofTemplate.Microsoft\0") + FORMS["rtf"]).robot
    assert not mail_with(attribute(0x8008, b"IPM.Microsoft Mail.Note\0") + FORMS["rtf"]).robot


def test_damage_raises_nothing():
    rng = random.Random(4)
    for content in list(FORMS.values()) * 100:
        damaged = bytearray(content)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(damaged))
            damaged[at : at + 4] = rng.choice([b"\xff" * 4, bytes(4), b"}}\\u", rng.randbytes(4)])
        mail = mail_with(bytes(damaged))
        assert all("\0" not in line for text in (*mail.reply_texts(), mail.uncertain_lines()) for line in text)
