"""Tests that quotes, signatures and disclaimers are removed from a reply, and that the sender's own lines stay."""

import pytest

from games.mail.parse import parse_mail
from games.mail.parse.limits import MAX_LINES, MAX_TEXT_LENGTH

ATTRIBUTIONS = [
    "On Mon, Jan 4, 2027 at 10:15 AM Splendor <play@example.org> wrote:",
    "On Mon, Jan 4, 2027 at 10:15 AM Splendor <\nplay@example.org> wrote:",
    "On Mon, Jan 4, 2027 at 10:15 AM Splendor <play@example.org\n> wrote:",
    "On Mon, Jan 4, Splendor\n<play@example.org>\nwrote:",
    "On Jan 4, 2027 you wrote:",
    "Splendor wrote:",
    "Help Desk wrote:",
    "Splendor wrote on 04/01/2027 10:15",
    "Splendor <play@example.org> schrieb am Mo., 4.\nJan. 2027 um 10:15 Uhr:",
    "Le 4 janv. 2027 à 10:15, Splendor a écrit :",
    "пн, 4 янв. 2027 г. в 10:15, Splendor <play@example.org>:",
    "2027年1月4日(月) 10:15 Splendor <play@example.org>：",
    "در تاریخ دوشنبه ۱۴ دی ۱۴۰۵ ساعت ۱۰:۱۵ اسپلندور نوشت:",
    "Ar Llun, 4 Ion 2027 am 10:15 ysgrifennodd Splendor:",
    "2027/1/4 Splendor <play@example.org>",
    "2027-01-04 10:15 GMT+01:00 Splendor",
    "---- On Mon, 04 Jan 2027 10:15:00 +0000 Splendor <play@example.org> wrote ---",
    "Splendor <play@example.org>\nJanuary 4, 2027 10:15 AM",
    ">>> Splendor <play@example.org> 01/04/27 10:15 AM >>>",
    "------- Original Message -------\nOn Monday, January 4th, 2027 at 10:15, Splendor wrote:",
]
HEADER_BLOCKS = [
    "From: Splendor\nSent: Monday\nTo: Robin\nSubject: Your turn",
    "*From:* Splendor [mailto:play@example.org]\n*Sent:* Monday",
    "Subject: Your turn\nDate: Monday\nFrom: Splendor\nTo: Robin",
    "Von: Splendor\n\nGesendet: Montag, 4. Januar 2027 10:15\n\nAn: Robin",
    "Oddi wrth: Splendor <play@example.org>\nAnfonwyd: 4 Ionawr 2027 10:15\nPwnc: Your turn",
    "---------- Forwarded message ---------",
    "----- Videresendt meddelelse ----- Fra: Splendor <play@example.org>Til: Robin",
    "◆ Splendor · your turn",
    "? Splendor",
    "Earlier: ◆ Splendor",
    "On Mon, Jan 4, 2027 at 10:15, Splendor<play@example.org> wrote: Your turn",
    "On Mon, Jan 4, 2027 at 10:15, Splendor<play@example.org> wrote: " + "Your turn. " * 40,
    "◆ اسپلندور",
]


@pytest.mark.parametrize("opening", ATTRIBUTIONS + HEADER_BLOCKS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_quote_with_no_marks_is_left_out(own_lines, opening, gap):
    assert own_lines(f"buy 17{gap}{opening}{gap}buy 99\n\nbuy 98") == ["buy 17"]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_text_inside_and_below_a_marked_quote_is_read(own_lines, attribution):
    assert own_lines(f"{attribution}\n\n> buy 99\nsay hello\n> buy 98\n\nbuy 17") == ["say hello", "buy 17"]


@pytest.mark.parametrize("mark", ["| ", "RE> ", "&gt; ", "  > ", "\u200f> ", "＞"])
def test_rarer_quote_marks_are_known(own_lines, mark):
    assert own_lines(f"Splendor wrote:\n{mark}buy 99\n\nbuy 17") == ["buy 17"]


def test_an_earlier_answer_below_its_own_quote_is_still_quoted(own_lines):
    earlier = "On 4 Jan 2027 10:15, Splendor wrote:\n> Your turn\n\nbuy 99"
    assert own_lines(f"No.\n\nFrom: Robin <robin@example.net>\nSent: Monday\n\n{earlier}") == ["No."]
    assert own_lines(f"No.\n\nOn 4 Jan 2027 10:40, Robin wrote:\n\n{earlier}") == ["No."]


def test_text_below_an_unmarked_mail_of_ours_is_read_if_its_last_line_is_there(own_lines):
    assert own_lines("Splendor wrote:\n\n◆ Splendor\nbuy 99\n-- \nfooter\n◆ ◆ ◆\n\nbuy 17") == ["buy 17"]


def test_the_wrapped_rest_of_a_quoted_line_is_quoted(own_lines):
    long = "> If you would like to have the card with three points, then answer us with"
    assert own_lines(f"{long}\nbuy 99\n> Good luck") == []
    assert own_lines(f"{long}\n\nbuy 17\n\n> Good luck") == ["buy 17"]


@pytest.mark.parametrize(
    "text",
    [
        "take red green blue\nTake care,\nRobin",
        "get red red",
        "say On 5 Jan 2027 at 10:15 Kim wrote:\nnever again",
        "say look at this\nas Kim wrote:\nnever again",
        "say a riddle\nFrom: me\nTo: you",
        "vacation until 5 Jan 2027 10:00\nMy reasons:\nsnow",
        "Here is what I wrote:\nbuy 17",
        "My move:\nbuy 17",
        "On second thoughts:\nbuy 17",
        "Name: Robin\nMail: robin@example.net\nbuy 17",
    ],
)
def test_own_words_are_not_mistaken_for_a_quote(own_lines, text):
    assert own_lines(text) == text.split("\n")


def test_a_command_just_above_an_attribution_is_no_part_of_it(own_lines):
    assert own_lines("vacation until 5 Jan 2027 10:00\nSplendor wrote:\n> buy 99") == [
        "vacation until 5 Jan 2027 10:00"
    ]


def test_a_command_run_into_an_attribution_is_kept_and_the_quote_is_not(own_lines):
    assert own_lines("buy 17 On Monday, January 4, 2027, 10:15, Splendor <play@example.org> wrote:\nbuy 99") == [
        "buy 17"
    ]


def test_a_banner_between_rules_hides_nothing(own_lines):
    assert own_lines("__________\n----- EXTERNAL SENDER -----\n__________\nbuy 17")[-1] == "buy 17"


def test_a_signature_ends_at_the_next_quote(own_lines):
    assert own_lines("Hi\n-- \npass\n\n> buy 99\n\nbuy 17") == ["Hi", "buy 17"]


@pytest.mark.parametrize("advert", ["\nSent from my iPhone", "\nGet Outlook for iOS", "Sent from my Galaxy"])
def test_an_advert_is_no_part_of_the_chat(own_lines, advert):
    assert own_lines(f"say hello{advert}") == ["say hello"]


def test_a_disclaimer_holds_no_command(own_lines):
    assert own_lines("buy 17\n\nThis message is confidential. Do not\n\npass\n\nit on.") == ["buy 17"]


def test_a_removed_quote_and_a_paragraph_break_each_become_one_empty_line():
    mail = parse_mail(b"Subject: x\n\n\nsay a\nb\n\n\nc\n> quoted\nd\n\n")
    assert list(mail.reply_texts()) == [["say a", "b", "", "c", "", "d"]]


def test_reading_stops_at_the_limits_and_never_in_mid_line(own_lines):
    assert len(own_lines("x\n" * (MAX_LINES + 5))) == MAX_LINES
    assert own_lines(">" * (MAX_TEXT_LENGTH - len("\nbuy 1")) + "\nbuy 17") == []


@pytest.mark.parametrize(
    "form", ["** {} : {} **", "**{}:** {}", "* {} * : {}", "***{}***: {}", "_{}:_ {}", "__{}: {}__", "* {}: {}"]
)
@pytest.mark.parametrize("labels", [("From", "Sent", "To"), ("از", "ارسال شده", "به")])
def test_a_header_block_in_bold_starts_a_quote(own_lines, form, labels):
    block = "\n".join(map(form.format, labels, ("Splendor play@example.org", "Monday", "Robin")))
    assert own_lines(f"Let me think\n\n{block}\n\nreserve 35") == ["Let me think"]


@pytest.mark.parametrize("opening", ["*Splendor wrote:*", "** Original Message **", "*◆ Splendor*"])
def test_any_other_introduction_in_bold_starts_a_quote(own_lines, opening):
    assert own_lines(f"Let me think\n\n{opening}\n\nreserve 35") == ["Let me think"]
