"""Tests that a tap's mark, a gateway's banner, a list's footer and a phone's advert are no part of a reply."""

import textwrap

import pytest

from games.mail.parse import parse_mail

MARK = "[ref:aeaqbq3nnd2xk7vmpw4ztr5c]"
CAUTION = (
    "CAUTION: This email originated from outside of the organization. Do not click links or open attachments unless "
    "you recognize the sender and know the content is safe."
)
BANNERS = [
    CAUTION,
    "NOTICE: This mail comes from outside the company. Take care with links.",
    "[You don't often get email from robin@example.net. Learn why this is important at https://example.com/why ]",
    "[EXTERNAL EMAIL]",
    "*** EXTERNAL SENDER ***",
    "This message has been scanned for viruses and dangerous content, and is believed to be clean.",
    "هشدار: این ایمیل از خارج از سازمان ارسال شده است. روی لینک‌ها کلیک نکنید و پیوست‌ها را باز نکنید.",
    "[ایمیل خارجی]",
]
ADVERTS = [
    "Sent from my iPhone",
    "Sent from my Samsung Galaxy S23 smartphone.",
    "Sent from my phone, please excuse any typos.",
    "Get Outlook for Android<https://example.com/outlook>",
    "ارسال شده از آیفون من",
    "از iPhone من ارسال شد",
    "فرستاده‌شده از گوشی سامسونگ",
]
MOVES = ["buy 17", "قرمز سبز آبی بردار"]


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("gap", ["\n\n", "\n", "  ", " ", "", "%0D%0A%0D%0A", "<br><br>", "\\r\\n"])
def test_a_tap_is_read_whatever_became_of_its_line_breaks(own_lines, move, gap):
    assert own_lines(f"{move}{gap}{MARK}") == own_lines(f"<div>{move}{gap}{MARK}</div>", "text/html") == [move]


@pytest.mark.parametrize(
    "body",
    [
        f"{MARK} buy 17",
        f"buy 17 {MARK.upper()} Sent from my iPhone",
        f"buy 17 {MARK} -- Robin Example, Pass Road 35",
        "buy 17 " + MARK.replace(":", ":\n"),
        "buy%2017%0D%0A%0D%0A%5Bref%3Aaeaqbq3nnd2xk7vmpw4ztr5c%5D",
    ],
)
def test_a_taps_mark_is_removed_wherever_it_stands(own_lines, body):
    assert own_lines(body) == ["buy 17"]


def test_words_typed_after_a_taps_mark_are_kept(own_lines):
    assert own_lines(f"buy 17 {MARK} no wait, 35") == ["buy 17", "no wait, 35"]


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("added", BANNERS + ADVERTS)
@pytest.mark.parametrize("layout", ["{added}\n\n{move}", "{move}\n{added}", "{added} {move}", "{move} {added}"])
def test_what_a_gateway_or_a_phone_added_is_removed(own_lines, move, added, layout):
    assert own_lines(layout.format(added=added, move=move)) == [move]


@pytest.mark.parametrize("width", [72, 76, 78])
def test_a_wrapped_banner_is_removed_and_the_next_line_is_not(own_lines, width):
    assert own_lines(f"{textwrap.fill(CAUTION, width)}\nbuy 17") == ["buy 17"]


@pytest.mark.parametrize(
    "footer",
    [
        "_______________\nGames mailing list -- games@example.net\nTo unsubscribe send an email to leave@example.net",
        "_______________\nGames mailing list\ngames@example.net\nhttps://example.net/listinfo/games",
        'You received this message because you are subscribed to the Google Groups "Games" group.\nTo stop, write.',
        "این ایمیل و پیوست‌های آن محرمانه است و تنها برای گیرنده فرستاده شده.",
        "[cid:image001.png@01DB0000.00000000]",
    ],
)
def test_a_footer_is_removed(own_lines, footer):
    assert own_lines(f"buy 17\n\n{footer}") == ["buy 17"]


@pytest.mark.parametrize(
    "line",
    [
        "Warning: I may undo this",
        "buy 17 [only if it is still there]",
        "say this was sent from my phone",
        "say this mail comes from outside the company, ha",
        "*35",
        "The link did not work, so buy 17",
        "unsubscribe",
    ],
)
def test_a_players_own_words_stay(own_lines, line):
    assert own_lines(line) == [line]


def test_a_doubt_beside_an_advert_stays(own_lines):
    [line] = own_lines("buy 17 Sent from my iPhone or maybe 35")
    assert line == "buy 17 or maybe 35"


@pytest.mark.parametrize(
    "markup",
    [
        "<ol><li>red</li><li>green<br></li></ol>",
        "<ul><li><p>red</p><li><p>green</p></ul>",
        "".join(
            f"<p style='mso-list:l0 level1'><![if !supportLists]><span style='mso-list:Ignore'>{number}.<span>&nbsp;"
            f"</span></span><![endif]>{colour}</p>"
            for number, colour in enumerate(("red", "green"), 1)
        ),
    ],
)
def test_an_editors_list_is_one_item_a_line_without_its_numbers(markup):
    plain = "take\n\n   1. red\n   2. green"
    parts = f"--b\n\n{plain}\n--b\nContent-Type: text/html\n\n<div>take</div>{markup}\n--b--"
    mail = parse_mail(f"Content-Type: multipart/alternative; boundary=b\n\n{parts}".encode())
    assert list(mail.reply_texts()) == [["take", "red", "green"]]
