"""Tests that automated mail is recognised by its headers or its body, and that a person's mail is not."""

import pytest

from games.mail.parse import parse_headers, parse_mail


@pytest.mark.parametrize(
    "field",
    [
        "Auto-Submitted: auto-replied (vacation)",
        "Precedence: Bulk",
        "Return-Path: <>",
        "X-Autorespond: yes",
        "List-Id: <news.example.net>",
        "X-Splendor-Kind: turn",
        "Subject: [EXTERNAL] Automatic reply: Your turn",
        "From: MAILER-DAEMON",
        "From: postmaster@example.net",
        "From: no-reply@example.net",
        "Subject: Automatische Antwort: Your turn",
        "Subject: Read: Your turn",
        "Subject: Undeliverable: Your turn",
    ],
)
def test_a_robot_is_known_by_its_headers(field):
    assert parse_headers(f"{field}\n\nbuy 17".encode()).robot


@pytest.mark.parametrize(
    "fields",
    [
        "Auto-Submitted: No (a person)",
        "X-Auto-Response-Suppress: All",
        "Disposition-Notification-To: robin@example.net",
        "Precedence: first-class",
        "From: postmaster@example.net\nSubject: Re: Your turn",
        "Subject: Re: Automatic reply: Your turn",
        "Subject: vacation until 5 Jan",
    ],
)
def test_a_persons_mail_is_not_taken_for_a_robots(fields):
    assert not parse_mail(f"{fields}\n\nI am out of the office.\nvacation until 5 Jan".encode()).robot


def test_the_envelope_sender_overrides_the_return_path():
    assert parse_headers(b"Subject: x\n\n", "").robot == parse_headers(b"Subject: x\n\n", "<>").robot == "null sender"
    assert not parse_headers(b"Return-Path: <>\n\n", "robin@example.net").robot


@pytest.mark.parametrize(
    ("part", "reason"),
    [
        ("Content-Disposition: reaction\n\n👍", "reaction"),
        ("\n[like]\tRobin Example reacted to your message:", "reaction"),
        ("Content-Type: message/disposition-notification\n\nDisposition: x", "read receipt"),
        ("Content-Type: text/calendar\n\nBEGIN:VCALENDAR\nMETHOD:REPLY", "calendar reply"),
        ("\nThis is an automatic reply.", "away notice"),
    ],
)
def test_a_robot_is_known_by_its_body(part, reason):
    mail = parse_mail(f"Content-Type: multipart/mixed; boundary=b\n\n--b\n{part}\n--b--".encode())
    assert (mail.headers.robot, mail.robot, mail.report) == ("", reason, None)
