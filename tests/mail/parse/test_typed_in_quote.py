"""Tests moves typed in and around a quote of our real mails, and that no line of those is taken for the sender's."""

import re
import textwrap

import pytest

from games.mail.parse import parse_mail
from games.mail.parse.html_text import html_lines
from games.models import MailboxMail
from tests.support.in_process import Mail, import_game, last_mail
from tests.support.scenarios import populate_site, send_rare_mails

WROTE = "On 2027-01-04 09:00, Splendor wrote:"
BLOCK = "From: Splendor <play@example.org>\nSent: Monday, January 4, 2027 9:00 AM\nTo: Robin\nSubject: Your turn"
OURS = "◆ Splendor\n\nYour turn\n\nreserve 35\n\n[ref:abc]\n◆ ◆ ◆"
OUR_HTML = (
    '<div id="splendor-mail"><div style="display:none">Ben bought card 35.</div><p>◆ Splendor ◆</p>'
    "<p>reserve 35</p><div>◆ ◆ ◆</div></div>"
)
MOVES = {"en": "buy 17", "fa": "بخر ۱۷"}


def quoted(text):
    return textwrap.indent(text, "> ", lambda line: True)


def read(body, subtype="plain", subject=""):
    """Return the sure lines and the uncertain ones."""
    mail = parse_mail(f"Subject: Re: {subject}\nContent-Type: text/{subtype}\n\n{body}".encode())
    return [line for text in mail.reply_texts() for line in text if line], list(filter(None, mail.uncertain_lines()))


@pytest.mark.parametrize(
    "body",
    [
        f"{WROTE}\n> buy 17\n>\n{quoted(OURS)}",
        f"{WROTE}\n> buy 17{OURS[:10]}\n{quoted(OURS[11:])}",
        f"{WROTE}\n> {OURS[:10]} buy 17\n{quoted(OURS[11:])}",
        f"{WROTE}\nbuy 17{quoted(OURS)}",
        f"{WROTE} buy 17\n{quoted(OURS)}",
        f"{WROTE}\n{quoted(OURS)} buy 17",
        f"{WROTE}\n{quoted(OURS)}\n> buy 17",
        f"{WROTE}\n> buy 17\n> [EXTERNAL EMAIL]\n{quoted(OURS)}",
        f"{WROTE}\n> buy 17\n> Ben bought card 35. \u200c \u200c\n> ◆ SPLENDOR ◆\n> reserve 35",
        f"{WROTE}\n> buy 17",
        f"{BLOCK}\n\nbuy 17\n\n{OURS}",
    ],
)
def test_a_move_at_the_edge_of_a_quote_is_uncertain(body):
    assert read(body) == ([], ["buy 17"])


@pytest.mark.parametrize(
    "markup",
    [
        f"<blockquote><div>buy 17</div>{OUR_HTML}</blockquote>",
        f"<blockquote>{OUR_HTML.replace('<p>◆', '<p>buy 17◆')}</blockquote>",
        f"<blockquote>{OUR_HTML}buy 17</blockquote>",
    ],
)
def test_a_move_at_the_edge_of_a_quote_in_html_is_uncertain(markup):
    assert read(f"<div>{WROTE}</div>{markup}", "html") == ([], ["buy 17"])


def test_an_earlier_reply_in_the_quote_is_not_offered():
    assert read(f"On 2027-01-04 09:30, Robin wrote:\n> buy 17\n>\n> {WROTE}\n{quoted(quoted(OURS))}") == ([], [])


@pytest.mark.parametrize("banner", ["NOTICE: This mail comes from outside.", "Achtung, externe Post!\n\nBitte prüfen."])
def test_a_move_below_a_quote_with_a_banner_is_sure(banner):
    assert read(f"{BLOCK}\n\n{banner}\n\n{OURS}\n\nbuy 17")[0] == ["buy 17"]
    assert read(f'<div id="divRplyFwdMsg">From: x</div><p>{banner}</p>{OUR_HTML}buy 17', "html")[0] == ["buy 17"]


def test_a_move_in_front_of_a_quote_mark_is_sure():
    assert read(quoted(OURS).replace("> Your", "buy 17> Your")) == (["buy 17"], [])


def test_our_mail_is_skipped_even_with_its_top_cut_off():
    assert read("buy 17\n\n◇ Level 1\nreserve 35\n◆ ◆ ◆\nthanks") == (["buy 17", "thanks"], [])


@pytest.mark.django_db
@pytest.mark.parametrize("language", MOVES)
def test_a_move_between_any_two_quoted_lines_is_sure(language):
    import_game(seats=[{"language": language}, {}])
    lines = quoted(last_mail("ada", "turn").text).splitlines()
    for at in range(len(lines)):
        if len(lines[at - 1]) > 60:
            body = "\n".join([WROTE, *lines[:at], MOVES[language], *lines[at:]])
            assert read(body) == ([MOVES[language]], []), lines[at - 1]


def quotes_of(mail):
    """Yield the subtype and body of empty replies to `mail`, as mail programs quote it."""
    markup = re.search(r"<body[^>]*>(.*)</body>", mail.html, re.DOTALL)[1]
    unstyled = re.sub(r' (?:style|id|class)="[^"]*"', "", markup)  # the hidden preview then shows
    from_html = "\n".join([mail.subject, *html_lines(unstyled)])
    for text in (mail.text, from_html):
        yield "plain", f"{WROTE}\n{quoted(text)}"
        yield "plain", f"{BLOCK}\n\n[EXTERNAL EMAIL]\n\n{text}"
    yield "plain", f"{WROTE}\n" + quoted("\n".join(textwrap.fill(line, 72) for line in from_html.splitlines()))
    for width in (65, 72):  # the quote is wrapped after its marks were added
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        yield "plain", "\n".join(map(wrapper.fill, quoted(mail.text).splitlines()))
    yield "html", f"<blockquote>{markup}</blockquote>"
    yield "html", f'<div id="divRplyFwdMsg">From: x</div>{unstyled}'


@pytest.mark.django_db
@pytest.mark.parametrize("language", MOVES)
def test_nothing_of_any_mail_of_ours_is_taken_for_the_senders(language):
    populate_site(language)
    send_rare_mails(language)
    one_of_each_kind = {mail.kind: mail for mail in (Mail(row.address, row.raw) for row in MailboxMail.objects.all())}
    for mail in one_of_each_kind.values():
        for subtype, body in quotes_of(mail):
            assert read(body, subtype, mail.subject) == ([], []), (mail.kind, body[:600])
