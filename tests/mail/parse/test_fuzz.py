"""Feeds the parser seeded random mail. Set FUZZ_ROUNDS for a longer run."""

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
    *("[ref:abc]", "%0A", "%00", "**", "◇ ", "[EXTERNAL]", "This mail is from outside.", "Sent from my iPhone", "<li>"),
]


def random_text(rng, pieces, max_pieces):
    return "".join(rng.choices(pieces, k=rng.randrange(max_pieces)))


def test_any_bytes_give_normalised_lines_or_a_refusal():
    rng = random.Random(1)
    for _ in range(ROUNDS):
        raw = bytearray((random_text(rng, HEADERS, 20) + random_text(rng, HEADERS + TEXT * 2, 60)).encode())
        for _ in range(rng.randrange(3)):
            raw.insert(rng.randint(0, len(raw)), rng.randrange(256))
        head = parse_headers(bytes(raw))
        assert "\0" not in "".join((head.subject, head.sender, head.sender_name, head.message_id)).encode().decode()
        try:
            mail = parse_mail(bytes(raw))
        except Unreadable:
            continue
        assert mail.headers == head
        for line in (line for text in (*mail.reply_texts(), mail.uncertain_lines()) for line in text):
            assert line == line.strip().encode().decode()
            assert "\0" not in line and "\n" not in line and not line.startswith(">")


def test_whatever_surrounds_it_a_first_line_is_read_and_a_quoted_one_is_not():
    rng = random.Random(2)
    for _ in range(ROUNDS):
        body = f"buy 17\n\n{random_text(rng, TEXT, 30)}\n> buy 99\n{random_text(rng, TEXT, 30)}"
        lines = next(parse_mail(f"Subject: x\n\n{body}".encode()).reply_texts())
        assert lines[0] == "buy 17"
        assert not any("buy 99" in line for line in lines)


def test_no_label_makes_decoding_fail():
    rng = random.Random(3)
    pieces = [b"\x1b", b"$B", b"(J", b".J", b"N", b"\x0e", b"~{", b"+", b"\xff", b"\x8f", b"\0", b"a"]
    for label in sorted({*aliases.values(), "idna", "undefined"}):
        for _ in range(ROUNDS // 30):
            assert isinstance(decode(b"".join(rng.choices(pieces, k=8)), label), str)
    assert decode(b"\x1b.J\x1bNa", "iso-2022-jp-2")
