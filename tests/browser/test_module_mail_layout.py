"""Measures the mails of games with a module in Chromium, also without what mail programs drop."""

import pytest

from tests.support.accessibility import assert_accessible, save_screenshot
from tests.support.mail_clients import CLASSIC_OUTLOOK, SHORTCOMINGS, as_shown_by, features_of
from tests.support.module_mails import mail_of, race_for_cities, rich_in_posts
from tests.support.turn_mails import LONG_NAMES

pytestmark = [pytest.mark.django_db, pytest.mark.slow(seconds=5)]
SCREEN = {"width": 375, "height": 600}
SMALLEST_TAP = """Math.min(...[...document.querySelectorAll(".extra a")].map(link => link.getBoundingClientRect())
    .flatMap(box => [box.width, box.height]))"""


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("state", [race_for_cities(), rich_in_posts()], ids=["cities", "posts"])
def test_the_threats_are_on_the_first_screen_and_the_board_fits_a_narrow_phone(browser, state, language):
    html, name = mail_of(state, language, LONG_NAMES[language]).html, f"{language}-mail-{state.rules.module}"
    assert features_of(html) <= set(SHORTCOMINGS) and html.index("</style>") < 16_000
    with browser.new_page(viewport=SCREEN) as phone:
        phone.set_content(html)
        last_threat = phone.locator(".seats ~ p[style*='#fda'], .seats ~ p[style*='#812']").last.bounding_box()
        assert last_threat["y"] + last_threat["height"] <= SCREEN["height"]
        phone.set_viewport_size(SCREEN | {"width": 320})
        save_screenshot(phone, name)
        assert phone.evaluate(SMALLEST_TAP) >= 24
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert_accessible(phone)
        phone.set_viewport_size(SCREEN | {"width": 600})
        phone.set_content(as_shown_by(CLASSIC_OUTLOOK, html))
        save_screenshot(phone, f"{name}-as-outlook")
        assert phone.locator(f".{state.rules.module} tr").count() == 5
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
