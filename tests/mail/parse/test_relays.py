"""Tests that a person's reply counts after a rule or a list has passed it on, and that a robot's does not."""

import pytest

from games.mail.parse import parse_mail

EXCHANGE = (
    "Auto-Submitted: auto-generated\nX-MS-Exchange-Generated-Message-Source: Mailbox Rules Agent\n"
    "X-MS-Exchange-Inbox-Rules-Loop: {owner}\n"
)
MAILMAN = "List-Id: <games.example.org>\nList-Post: <mailto:games@example.org>\nX-Mailman-Version: 2.1\n"
GOOGLE = "Precedence: list\nMailing-list: list games@example.org; contact games+owners@example.org\n"
RELAYS = {
    "exchange rule": EXCHANGE.format(owner="desk@example.org") + "Resent-From: <desk@example.org>\n",
    "exchange rule, no resent-from": EXCHANGE.format(owner="desk@example.org"),
    "exchange forwarding": "Resent-From: <desk@example.org>\nX-MS-Exchange-ForwardingLoop: desk@example.org;1\n",
    "microsoft 365 group": "Auto-Submitted: auto-generated\nX-MS-Exchange-Generated-Message-Source: Group Agent\n",
    "gmail": "X-Forwarded-For: desk@example.org play@example.org\nReturn-Path: <desk+caf_=play@example.org>\n",
    "sieve": "X-Sieve-Redirected-From: desk@example.org\nAuto-Submitted: auto-forwarded\n",
    "google group": GOOGLE + "X-Original-Sender: robin@example.net\n",
    "mailman": MAILMAN + "Precedence: bulk\nReturn-Path: <games-bounces@example.org>\n",
    "alias": "Precedence: list\n",
}
ERASING = [name for name in RELAYS if name not in ("exchange forwarding", "gmail", "sieve")]


def relayed(fields, text="buy 17", subject="Re: Your turn", sender="Robin <robin@example.net>"):
    return parse_mail(f"{fields}From: {sender}\nSubject: {subject}\n\n{text}".encode())


@pytest.mark.parametrize("relay", RELAYS)
@pytest.mark.parametrize("subject", ["[games] Re: Your turn", "Splendor"])
@pytest.mark.parametrize("text", ["buy 17", "I am on vacation until Monday. Buy 17 please"])
def test_a_persons_reply_or_tap_is_no_robots(relay, subject, text):
    assert not relayed(RELAYS[relay], text, subject).robot


@pytest.mark.parametrize("relay", RELAYS)
@pytest.mark.parametrize(
    "mark",
    [
        "Auto-Submitted: auto-replied\n",
        "X-Autoreply: yes\n",
        "X-Splendor-Kind: turn\n",
        "Subject: [games] Automatic reply: Your turn\n",
        EXCHANGE.format(owner="robin@example.net"),
    ],
)
def test_automatic_mail_stays_automatic(relay, mark):
    assert relayed(RELAYS[relay] + mark).robot


@pytest.mark.parametrize("relay", ERASING)
@pytest.mark.parametrize("text", ["Hello,\n\nI am out of the office until 5 January.", "تا پایان ماه در مرخصی هستم."])
def test_an_away_notice_whose_marks_a_relay_replaced_is_known_by_its_words(relay, text):
    assert relayed(RELAYS[relay], text).robot == "away notice"


@pytest.mark.parametrize(
    "fields", ["X-Auto-Response-Suppress: All\n", "In-Reply-To: <1@x>\nX-MS-Exchange-Parent-Message-Id: <1@x>\n"]
)
def test_a_rules_own_answer_from_an_alias_is_automatic(fields):
    assert relayed(EXCHANGE.format(owner="r.example@example.net") + fields).robot


def test_resending_does_not_excuse_automatic_mail():
    assert relayed("Auto-Submitted: auto-generated\nResent-From: desk@example.org\n").robot


def test_a_lists_own_mail_and_ours_stay_ignored():
    assert relayed(MAILMAN, sender="games-owner@example.org").robot == "mailing list"
    assert relayed("List-Id: <news.example.org>\n", subject="New games").robot == "mailing list"
    assert relayed(MAILMAN, sender="اسپلندور via Games <games@example.org>").robot == "our own mail"
    assert relayed(MAILMAN, "◆ Splendor\n\nYour turn\n◆ ◆ ◆", "[games] Your turn").robot == "our own mail"


@pytest.mark.parametrize(
    "fields", [GOOGLE + "X-Original-From: Robin <robin@example.net>\n", MAILMAN + "Reply-To: robin@example.net\n"]
)
def test_the_author_is_the_sender_only_where_the_list_replaced_them(fields):
    assert relayed(fields, sender="Robin via Games <games@example.org>").headers.sender == "robin@example.net"
    assert relayed(fields, sender="kim@example.net").headers.sender == "kim@example.net"
