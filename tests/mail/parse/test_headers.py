"""Tests the parsing of a mail's sender, recipients, references, subject and language."""

import pytest

from games.mail.parse import parse_headers


def parse_fields(*fields):
    return parse_headers("\r\n".join((*fields, "", "To: body@example.net")).encode())


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ("Robin@Example.NET", ""),
        ("Robin Example <robin@example.net>", "Robin Example"),
        ('"Example, Robin" <robin@example.net>', "Example, Robin"),
        ("Example, Robin <robin@example.net>", "Example, Robin"),
        ('"kim@example.net <kim@example.net>" <robin@example.net>', "kim@example.net <kim@example.net>"),
        ("robin@example.net (Robin)", "Robin"),
        ("=?utf-8?B?2LHYp9io24zZhg==?=\r\n <robin@example.net>", "رابین"),
        ("=?utf-8?q?a=0D=0Ab?= <robin@example.net>", "a b"),
        ("رابین <robin@example.net>", "رابین"),
    ],
)
def test_the_sender_is_read_however_it_is_spelled(value, name):
    found = parse_fields(f"From: {value}")
    assert (found.sender_name, found.sender) == (name, "robin@example.net")


def test_recipients_come_from_to_and_cc():
    found = parse_fields(
        "To: Friends: a@example.net, B <b@example.net>;", "cc: c@example.net", "X-Original-To: P+T@example.org"
    )
    assert found.recipients == (("", "a@example.net"), ("B", "b@example.net"), ("", "c@example.net"))
    assert found.delivered_to == ("p+t@example.org",)


def test_references_begin_with_the_nearest():
    found = parse_fields("References: <1@x>\r\n <2@x> <3@x>", "In-Reply-To: <3@x> (Kim's mail)", "Message-Id: 4@x")
    assert (found.references, found.message_id) == (("<3@x>", "<2@x>", "<1@x>"), "<4@x>")


def test_a_character_split_between_two_encoded_words_is_whole():
    assert parse_fields("Subject: =?utf-8?q?say_caf=C3?=\r\n =?UTF-8?q?=A9?= now").subject == "say café now"


@pytest.mark.parametrize("prefix", ["Re:", "RE[2]:", "Fwd:", "AW:", "Réf. :", "回复：", "پاسخ:", "[EXTERNAL] Re:"])
def test_the_subject_of_a_reply_is_not_fresh(prefix):
    assert parse_fields(f"Subject: {prefix} buy 17").non_reply_subject == ""


@pytest.mark.parametrize("subject", ["buy 17", "say: hello", "say look: a noble", "vacation until 5 Jan 10:00"])
def test_a_subject_with_no_prefix_is_fresh(subject):
    assert parse_fields(f"Subject: {subject}").non_reply_subject == subject


def test_the_language_has_no_region():
    assert parse_fields("Accept-Language: fa-IR, en-US").language == "fa"


def test_a_mail_with_no_headers_has_only_empty_values():
    assert not any(vars(parse_headers(b"buy 17")).values())
