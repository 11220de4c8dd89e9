"""Tests double taps in a real browser, against a server that is slow to answer."""

import threading

import pytest
from playwright.sync_api import expect

from games.accounts import sign_in_links
from games.engine import HOUSE
from games.lobby import hosting
from games.models import Game
from games.web.middleware import repeated_forms
from tests.support.in_process import last_mail, mails, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in
from tests.support.sign_in import session_cookie

pytestmark = [pytest.mark.slow(seconds=15), pytest.mark.database]
SUBMIT = """form => {
  const event = new SubmitEvent("submit", {bubbles: true, cancelable: true});
  return form.dispatchEvent(event) ? "sent" : "ignored";
}"""


@pytest.fixture
def tap_twice(monkeypatch):
    """Return a function that taps a button twice before the server has acted, and returns how many POSTs left."""
    has_arrived, may_act, handle = threading.Event(), threading.Event(), repeated_forms._handle_first

    def handle_later(*arguments):
        has_arrived.set()
        assert may_act.wait(60)
        return handle(*arguments)

    def tap(page, button):
        posts = []
        page.on("request", lambda request: request.method == "POST" and posts.append(request))
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        page.wait_for_timeout(400)  # a new page ignores taps at first
        with page.expect_event("load"):
            for _tap in range(2):
                page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                assert has_arrived.wait(60)
                page.wait_for_timeout(400)
            may_act.set()
        return len(posts)

    monkeypatch.setattr(repeated_forms, "_handle_first", handle_later)
    return tap


@pytest.mark.parametrize(("scripts", "posts"), [(True, 1), (False, 2)])
def test_a_double_tap_signs_in(new_page, tap_twice, scripts, posts):
    sign_in_links.request_sign_in_link("ada@example.org", client="test")
    run_due_tasks()
    page = new_page(scripts, has_touch=True)
    page.goto(link_in(last_mail("ada"), "/sign-in/"))
    assert tap_twice(page, page.locator("main button")) == posts
    expect(page.get_by_role("link", name="My games")).to_be_visible()


def test_a_double_tap_without_scripts_starts_one_game(new_page, tap_twice):
    page = new_page(scripts=False, has_touch=True)
    page.goto("/")
    assert tap_twice(page, page.locator("[name=level]").first) == 2
    assert "/play/" in page.url and Game.objects.count() == 1


@pytest.mark.parametrize(("scripts", "posts"), [(True, 1), (False, 2)])
def test_a_double_tap_creates_one_game_and_one_invitation(site, new_page, tap_twice, scripts, posts):
    page = new_page(scripts, has_touch=True)
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(confirmed_player("ada")), "url": site}])
    page.goto("/new/")
    page.fill("[name=friends]", confirmed_player("ben").email)
    assert tap_twice(page, page.get_by_role("button", name="Create the game")) == posts
    run_due_tasks()
    assert page.url.endswith(f"/games/{Game.objects.get().pk}/") and len(mails("ben")) == 1


def test_a_form_is_given_back_after_a_stopped_load_and_after_back(page):
    page.clock.install()
    page.goto("/")
    form = page.locator("form[action='/new/bot/']")
    assert [form.evaluate(SUBMIT), form.evaluate(SUBMIT)] == ["sent", "ignored"]
    page.clock.fast_forward(5000)
    assert [form.evaluate(SUBMIT), form.evaluate(SUBMIT)] == ["sent", "ignored"]
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert form.evaluate(SUBMIT) == "sent"
    expect(form.locator("[name=restored]")).to_have_count(1)


def test_a_submit_that_another_script_handles_is_left_alone(page):
    page.goto("/")
    form = page.locator("form[action='/new/bot/']")
    page.evaluate("document.addEventListener('submit', event => event.preventDefault(), {once: true})")
    assert [form.evaluate(SUBMIT), form.evaluate(SUBMIT)] == ["ignored", "sent"]


def test_a_second_tap_that_lands_on_the_next_page_does_not_press_the_button_that_is_there_now(site, page):
    ada, guests = confirmed_player("ada"), [f"{name}@example.org" for name in "bcd"]
    game = hosting.host_game(ada, HOUSE, guests, [], 0, client="test").game
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(ada), "url": site}])
    page.goto(f"/games/{game.pk}/")
    withdraw = page.locator("[value=withdraw]")
    page.clock.set_fixed_time(1000)
    withdraw.first.click()
    expect(withdraw).to_have_count(2)
    page.wait_for_load_state()
    page.clock.set_fixed_time(1000.3)
    first = page.evaluate("JSON.parse(sessionStorage['last tap'])")
    is_pressed = """(button, {x, y}) => button.dispatchEvent(
        new MouseEvent('click', {bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y}))"""
    assert not withdraw.first.evaluate(is_pressed, first)
    page.clock.set_fixed_time(1001)
    assert withdraw.first.evaluate(is_pressed, first)
    expect(withdraw).to_have_count(1)
