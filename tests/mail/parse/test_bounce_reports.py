"""Tests the parsing of bounces and spam complaints, and which bounces count as hard."""

import pytest

from games.mail.parse import Report, parse_mail

ORIGINAL = "From: play@example.org\nTo: robin@example.net\nReply-To: Play+T@example.org\nMessage-ID: <1@example.org>\n"
OURS = {"message_ids": ("<1@example.org>",), "reply_to": ("play+t@example.org",)}


def report(kind, fields):
    return parse_mail(
        f"From: MAILER-DAEMON@example.net\nContent-Type: multipart/report; boundary=b\n\n--b\n\nSorry.\n"
        f"--b\nContent-Type: message/{kind}\n\n{fields}\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{ORIGINAL}\n--b--\n".encode()
    ).report


def entry(action, status, diagnosis="", address="Robin@example.net"):
    return f"\nFinal-Recipient: rfc822; {address}\nAction: {action}\nStatus: {status}\nDiagnostic-Code: {diagnosis}\n"


@pytest.mark.parametrize(
    ("action", "status", "diagnosis", "kind"),
    [
        ("failed", "5.1.1", "", "hard"),
        ("failed", "5.0.0", "smtp; 550 user\n unknown", "hard"),
        ("failed", "5.0.0", "smtp; 550 no", "soft"),
        ("failed", "5.2.2", "smtp; 552 over quota", "soft"),
        ("failed", "5.7.1", "smtp; 550 invalid address, says our policy", "soft"),
        ("failed", "5.1.1", "smtp; 550 Sender address rejected: user unknown", "soft"),
        ("delayed", "4.4.1", "host not found", "soft"),
    ],
)
def test_a_bounce_is_hard_only_if_the_address_is_gone(action, status, diagnosis, kind):
    found = report("delivery-status", entry(action, status, diagnosis))
    assert found == Report(kind, ("robin@example.net",), status, **OURS)


def test_a_hard_bounce_names_only_the_dead_addresses():
    entries = entry("failed", "5.2.2", address="kim@example.net") + entry("failed", "5.1.1")
    assert report("delivery-status", entries).recipients == ("robin@example.net",)


def test_a_successful_delivery_is_not_a_bounce():
    assert report("delivery-status", entry("delivered", "2.0.0")) is None


def test_a_complaint_that_names_nobody_is_from_the_original_recipient():
    found = report("feedback-report", "Feedback-Type: abuse")
    assert found == Report("complaint", ("robin@example.net",), "abuse", **OURS)


def test_a_dmarc_report_is_no_complaint():
    assert report("feedback-report", "Feedback-Type: auth-failure") is None


@pytest.mark.parametrize(("why", "kind"), [("Sorry, no mailbox here by that name.", "hard"), ("It is full.", "soft")])
def test_a_free_text_bounce_is_read_without_the_returned_mail_below_it(why, kind):
    raw = f"From: MAILER-DAEMON@example.net\n\n<robin@example.net>:\n{why}\n\n{ORIGINAL}\nsay user unknown"
    assert parse_mail(raw.encode()).report == Report(kind, ("robin@example.net",), "", **OURS)


def test_a_player_who_writes_like_a_bounce_reports_nothing():
    assert parse_mail(f"From: kim@example.net\n\n{entry('failed', '5.1.1')}".encode()).report is None
