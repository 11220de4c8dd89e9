"""Tests which words of a subject are surely the sender's, which may be, and which are ours or a gateway's."""

import pytest

from games.mail.parse import parse_mail

TURN = "Your turn: Splendor with Ben (4vha)"


def read(subject, fields=""):
    mail = parse_mail(f"{fields}Subject: {subject}\n\n".encode())
    return mail.headers.non_reply_subject, mail.uncertain_lines()


@pytest.mark.parametrize(
    "subject",
    [
        "[EXTERNAL] buy 17",
        "[EXT]: [Possible Spam] buy 17",
        "***SPAM*** buy 17",
        "{External Sender} buy 17",
        "EXTERNAL: buy 17",
        "External Email - buy 17",
        "buy 17 (External)",
        "[خارجی] buy 17",
        "Splendor: buy 17",
    ],
)
def test_a_tagged_subject_is_the_senders(subject):
    assert read(subject) == ("buy 17", [])


def test_an_unknown_tag_is_removed_only_if_a_list_explains_it():
    assert read("[maybe] buy 17") == ("[maybe] buy 17", ["buy 17"])
    assert read("[games] buy 17", "List-Post: <mailto:games@example.net>\n") == ("buy 17", [])


@pytest.mark.parametrize(
    "subject",
    [
        "Re: buy 17",
        "RE: [EXTERNAL] AW: buy 17",
        "[games] پاسخ: buy 17",
        f"Re: {TURN} buy 17",
        f"Re: buy 17 - {TURN}",
        f"buy 17 Re: {TURN}",
        "Re: Your turn - buy 17",
        "Re: نوبت شماست: اسپلندور با نیما (4vha) buy 17",
    ],
)
def test_words_in_the_subject_of_a_reply_are_uncertain(subject):
    assert read(subject) == ("", ["buy 17"])


@pytest.mark.parametrize(
    "subject",
    [
        "Splendor",
        "[EXTERNAL] اسپلندور",
        TURN,
        f"Re: {TURN}",
        "Re: Your turn: Splendor with Ben (abcd) buy 17 (4vha)",
        "Re: buy 17 asks for a rematch",
        "Re: buy 17 invites you to Splendor",
    ],
)
def test_our_own_subject_is_not_the_senders_even_with_a_rivals_name_in_it(subject):
    assert read(subject) == ("", [])
