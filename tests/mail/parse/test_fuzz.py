import os
import random
from encodings.aliases import aliases

from games.mail.parse import Unreadable, parse_headers, parse_mail
from games.mail.parse.charsets import decode

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1500"))
HEADERS = [
    *("From: ", "To: ", "Subject: ", "References: ", "Message-ID: ", "From: MAILER-DAEMON@example.net", "\n", "\n"),
    *("\nContent-Type: multipart/mixed; boundary=b\n", "\nContent-Type: text/html\n", "\nContent-Type: text/plain;"),
    *("\nContent-Type: message/delivery-status\n", "\nContent-Type: application/pkcs7-mime\n", " format=flowed"),
    *("\nContent-Transfer-Encoding: base64\n", "\nContent-Transfer-Encoding: quoted-printable\n", " charset=utf-7"),
    *("=?utf-8?b?", "=?utf-7?q?+2AA-?=", "?=", "\n--b\n", "\n--b--\n", "\n\n", '"', "(", ",", ";", "\\", "\r", "\0"),
]
TEXT = [
    *("\n", "\n", "\n\n", " ", ":", "<", ">", "@", "a@b.cd", "On ", "4 Jan 2027 ", "10:15 ", "wrote:", "say ", "-- "),
    *("From: ", "Sent: ", "-----", "Original Message", "◆ Splendor", "◆ ◆ ◆", "نوشت", "\u200f", "\u0301", "|", ">>> "),
    *("<blockquote>", "</blockquote>", "<div id=splendor-mail>", "</div>", "<pre>", "<br>", "<!--", "&#", "&#xd800;"),
    *("Final-Recipient: ", "Status: 5.1.1", "-----BEGIN PGP SIGNED MESSAGE-----", "word " * 14, "\u200c", "&#1;"),
]


def scramble(chance, pieces, most):
    return "".join(chance.choices(pieces, k=chance.randrange(most)))


def test_any_bytes_give_tidy_lines_or_a_refusal():
    chance = random.Random(1)
    for _ in range(ROUNDS):
        raw = bytearray((scramble(chance, HEADERS, 20) + scramble(chance, HEADERS + TEXT * 2, 60)).encode())
        for _ in range(chance.randrange(3)):
            raw.insert(chance.randint(0, len(raw)), chance.randrange(256))
        head = parse_headers(bytes(raw))
        assert "\0" not in "".join((head.subject, head.sender, head.sender_name, head.message_id)).encode().decode()
        try:
            letter = parse_mail(bytes(raw))
        except Unreadable:
            continue
        assert letter.head == head
        for line in (line for writing in letter.reply_texts() for line in writing):
            assert line == line.strip().encode().decode()
            assert "\0" not in line and "\n" not in line and not line.startswith(">")


def test_whatever_surrounds_it_a_first_line_is_read_and_a_quoted_one_is_not():
    chance = random.Random(2)
    for _ in range(ROUNDS):
        body = f"buy 17\n\n{scramble(chance, TEXT, 30)}\n> buy 99\n{scramble(chance, TEXT, 30)}"
        lines = next(parse_mail(f"Subject: x\n\n{body}".encode()).reply_texts())
        assert lines[0] == "buy 17"
        assert not any("buy 99" in line for line in lines)


def test_no_label_makes_decoding_fail():
    chance = random.Random(3)
    pieces = [b"\x1b", b"$B", b"(J", b".J", b"N", b"\x0e", b"~{", b"+", b"\xff", b"\x8f", b"\0", b"a"]
    for label in sorted({*aliases.values(), "idna", "undefined"}):
        for _ in range(ROUNDS // 30):
            assert isinstance(decode(b"".join(chance.choices(pieces, k=8)), label), str)
    assert decode(b"\x1b.J\x1bNa", "iso-2022-jp-2")
