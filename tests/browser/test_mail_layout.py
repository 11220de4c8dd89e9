"""Measures mails in Chromium: the first screen, the height, and what is left in other programs and in dark modes."""

import pytest

from tests.support.accessibility import assert_accessible, save_screenshot
from tests.support.cases import recorded
from tests.support.mail_clients import CLASSIC_OUTLOOK, CLIENTS, as_shown_by
from tests.support.turn_mails import LONG_NAMES, busiest_turn, digest_of, turn_mail

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("language", ["en", "fa"]), pytest.mark.slow(seconds=15)]
SCREEN = {"width": 375, "height": 600}
BOX = "const box = node => { const range = new Range(); range.selectNode(node); return range.getBoundingClientRect() };"
# The least room between the gems of two take links in one row.
TAKE_GAP = f"""() => {{ {BOX}
    const links = [...document.querySelectorAll("a[aria-label]")].filter(link => link.querySelectorAll("b").length > 1);
    const spans = links.map(link => [...link.querySelectorAll("b")].map(box)).map(gems => ({{
        top: gems[0].top,
        left: Math.min(...gems.map(gem => gem.left)), right: Math.max(...gems.map(gem => gem.right))}}));
    const gaps = spans.flatMap(one => spans.filter(other => other.left > one.left && Math.abs(other.top - one.top) < 8)
        .map(other => other.left - one.right));
    return [links.length, Math.min(...gaps)] }}"""
# For each gem that a noble asks for: its text, and whether that is on one line.
NOBLE_GEMS = f"""() => {{ {BOX}
    return [...document.querySelectorAll(".nobles b")].map(gem => {{
        const range = new Range(); range.selectNodeContents(gem);
        const boxes = [...range.getClientRects()];
        return [gem.innerText, boxes.every(each => each.top < boxes[0].top + boxes[0].height / 2)] }}) }}"""
# The colours of whatever is filled as a white or a black gem.
GEM_COLOURS = """fill => [...document.querySelectorAll("body *")].map(each => getComputedStyle(each))
    .filter(style => style.backgroundColor == fill)
    .map(style => [fill, parseFloat(style.borderTopWidth) ? style.borderTopColor : fill]
        .map(colour => colour.match(/\\d+/g).slice(0, 3).map(Number)))"""


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport=SCREEN)
    yield page
    page.close()


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_screen_decides_the_turn(phone, players, language):
    record, played = busiest_turn(players)
    phone.set_content(turn_mail(record, played, language, LONG_NAMES[language], chat="Hello! " * 100).html)
    save_screenshot(phone, f"{language}-mail-busiest-{players}")
    moves, below = phone.locator("p:has(~ .seats)"), phone.locator(".seats ~ p")
    assert moves.count() >= players - 1 and phone.locator(".seats tr").count() == 1 + 2 * players
    last_threat = below.nth(players - 1)  # after the line about buying
    assert below.nth(players).inner_text().startswith("│") and bottom_of(last_threat) <= SCREEN["height"]
    assert_accessible(phone)


def test_a_mail_in_mid_game_is_under_1700_pixels(phone, language):
    for players in (2, 3, 4):
        for rules in ("house", "classic"):
            record = recorded(players, rules)
            phone.set_content(turn_mail(record, len(record["moves"]) // 2, language, LONG_NAMES[language]).html)
            assert phone.evaluate("document.documentElement.scrollHeight") < 1700, (players, rules)


def test_a_digest_of_ten_is_compact_and_accessible(phone, language):
    phone.set_content(digest_of(recorded(), 10, language).html)
    save_screenshot(phone, f"{language}-mail-digest-of-ten")
    assert phone.evaluate("document.documentElement.scrollHeight") < 10 * SCREEN["height"]
    assert_accessible(phone)


def test_takes_stay_apart_and_a_nobles_gems_keep_their_counts_in_every_program(phone, language):
    html = turn_mail(recorded(4), 1, language).html
    for shown, client in {as_shown_by(client, html): client for client in CLIENTS}.items():
        phone.set_viewport_size(SCREEN | {"width": 600 if client == CLASSIC_OUTLOOK else 375})
        phone.set_content(shown)
        save_screenshot(phone, f"{language}-mail-as-{client.replace('/', '-')}")
        links, gap = phone.evaluate(TAKE_GAP)
        assert links >= 12 and gap >= 8, client
        gems = phone.evaluate(NOBLE_GEMS)
        assert len(gems) >= 10 and all(text[0] in "◇●■▲⬢" and int(text[1:]) and level for text, level in gems), client
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth"), client


def luminance(colour):
    red, green, blue = (((value / 255 + 0.055) / 1.055) ** 2.4 if value > 10 else value / 3294.6 for value in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def test_white_and_black_stay_distinct_when_colours_are_inverted(phone, language):
    def invert(colour):
        return [255 - value for value in colour]

    def darken(colour):
        return invert(colour) if luminance(colour) > 0.5 else colour

    modes = [(invert, invert), (invert, list), (darken, list), (darken, darken)]  # for backgrounds, and for borders
    turn = turn_mail(recorded(), 30, language).html
    for html in (turn, as_shown_by("gmail/android", turn), digest_of(recorded(), 3, language).html):
        phone.set_content(html)
        whites, blacks = (phone.evaluate(GEM_COLOURS, fill) for fill in ("rgb(255, 255, 255)", "rgb(34, 34, 34)"))
        assert len(whites) > 5 and len(blacks) > 5
        for fill, edge in modes:
            black = fill(blacks[0][0])
            for background, border in whites:
                ring = edge(border) if border != background else fill(background)
                assert max(contrast(fill(background), black), contrast(ring, black)) >= 3
        key = " ".join(phone.inner_text("body").split())
        assert all(each in key for each in {"en": ("◇ white", "⬢ black"), "fa": ("◇ سفید", "⬢ سیاه")}[language])
