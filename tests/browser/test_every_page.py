"""Tests that every page and every kind of mail is accessible and translated, on the narrowest screen.

With SCREENSHOTS=folder, a picture of each is saved there.
"""

import pytest

from games.accounts.api_keys import create_key
from games.channels.webhooks.configuration import set_webhook
from games.core import links
from games.jobs.cleanup import clean_up
from games.models import MailboxMail
from games.notices.kinds import KINDS, PushTest, WebhookTest
from tests.support.accessibility import ENGLISH_PHRASE, assert_accessible, save_screenshot
from tests.support.cases import recorded
from tests.support.in_process import Mail, import_game, last_mail, run_due_tasks
from tests.support.scenarios import LEARNER, link_in, populate_site, send_rare_mails
from tests.support.sign_in import session_cookie
from tests.support.tournament_scenes import tournament_pages

pytestmark = [pytest.mark.parametrize("language", ["en", "fa"]), pytest.mark.slow(seconds=120)]
ERROR_STATUSES = {"spent": 410, "missing": 404, "dead-link": 404, "dead-invitation": 404}  # every other page gives 200


def open_page(tab, name, address):
    response = tab.goto(address)
    assert response.status == ERROR_STATUSES.get(name, 200), name
    assert not response.request.redirected_from, name  # or the sign-in page could pass for any other


def check_page(tab, name, language):
    save_screenshot(tab, f"{language}-page-{name}")
    assert_accessible(tab)
    assert tab.get_attribute("html", "dir") == {"en": "ltr", "fa": "rtl"}[language]
    if language == "fa":
        assert not ENGLISH_PHRASE.findall(tab.inner_text("body")), name


@pytest.mark.usefixtures("quick_reviews")
def test_every_page_is_accessible_and_in_its_readers_language(site, new_page, settings, language):
    settings.LOCAL_MAILBOX = True
    ada, running, finished, hosted = populate_site(language)
    create_key(ada, "1")
    set_webhook(ada, "https://hooks.invalid/1", "json")
    visitor, page = new_page(width=320, language=language), new_page(width=320, language=language)
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(ada), "url": site}])
    game, over, play = f"/games/{running.game.pk}/", f"/games/{finished.game.pk}/", links.seat(running.seats[0])
    for_anyone = {
        "front": "/",
        "rules": "/rules/",
        "lobby": "/lobby/",
        "sign-in": "/sign-in/",
        "sent": "/sign-in/?sent",
        "arrive": link_in(last_mail("ada", "sign-in"), "/sign-in/"),
        "spent": "/sign-in/abc/",
        "missing": "/nowhere/",
        "dead-link": "/play/abc/",
        "invitation": link_in(last_mail("dara"), "/invitation/"),
        "dead-invitation": "/invitation/abc/",
        "shared": f"/games/{hosted.game.pk}/",
        "unsubscribe": links.unsubscribe(ada),
        "spectator": game,
        "table": play,
        "taking": f"{play}?move=take+white+blue",
        "reserving": f"{play}?move=reserve+deck+2",
        "waiting": links.seat(running.seats[1]),
        "guide": f"{game}guide/",
        "replay": f"{over}at/30/",
        "reviewing": f"{over}review/",
        "review": f"{over}review/",
        "write": "/mailbox/write/",
        "leaderboard": "/leaderboard/",
        "mailbox": f"/mailbox/{MailboxMail.objects.latest('pk').pk}/?plain",
    }
    for_ada = {
        "welcome": "/welcome/",
        "my-games": "/my-games/",
        "player": f"/players/{ada.handle}/",
        "statistics": "/statistics/",
        "settings": "/settings/",
        "new-address": link_in(last_mail("ada@example.net"), "/new-address/"),
        "connections": "/connections/",
        "invitations": "/invitations/",
        "my-data": "/my-data/",
        "new-game": "/new/",
        "hosting": f"/games/{hosted.game.pk}/",
        "finished": over,
    }
    for tab, pages in ((visitor, for_anyone), (page, for_ada)):
        for name, address in pages.items():
            open_page(tab, name, address)
            check_page(tab, name, language)
            if name == "reviewing":
                tab.goto("about:blank")
                run_due_tasks()


def test_the_pages_of_each_module_are_accessible_and_in_their_readers_language(new_page, language):
    seats, page = [{"language": language}] * 4, new_page(width=320, language=language)
    cities, posts = (import_game(recorded(4, rules), 88, seats) for rules in ("house+cities", "classic+posts"))
    pages = {
        "cities": links.seat(cities.mover),
        "posts": f"{links.seat(posts.mover)}?move=buy+71",
        "posts-guide": links.seat(posts.mover, "guide/"),
    }
    for name, address in pages.items():
        open_page(page, name, address)
        check_page(page, name, language)


def test_every_page_of_a_tournament_is_accessible_and_in_its_readers_language(site, new_page, language):
    olga, for_anyone, for_olga = tournament_pages(language)
    visitor, page = new_page(width=320, language=language), new_page(width=320, language=language)
    page.context.add_cookies([{"name": "sessionid", "value": session_cookie(olga), "url": site}])
    for tab, pages in ((visitor, for_anyone), (page, for_olga)):
        for name, address in pages.items():
            open_page(tab, name, address)
            tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            check_page(tab, name, language)
    page.goto(for_olga["new-tournament"])
    page.fill("[name=name]", "Autumn")
    page.fill("[name=roster]", "Ada, ada@example.org\nben@example.org\nCleo, cleo@")
    page.click("button[value=check]")
    page.wait_for_selector("#plan-title")
    check_page(page, "tournament-plan", language)


def test_every_mail_is_accessible_and_in_its_readers_language(new_page, language):
    populate_site(language)
    send_rare_mails(language)
    clean_up()
    run_due_tasks()
    page = new_page(width=320)
    sent = [Mail(row.address, row.raw) for row in MailboxMail.objects.order_by("pk")]
    newest = {f"lesson-{mail.kind}" if mail.to == LEARNER else mail.kind: mail for mail in sent}
    of_lesson = {f"lesson-{kind}" for kind in ("invitation", "turn", "refusal", "result")}
    assert set(newest) == set(KINDS) - {PushTest.kind, WebhookTest.kind} | of_lesson
    for kind, mail in newest.items():
        page.set_content(mail.html)
        assert_accessible(page)
        save_screenshot(page, f"{language}-mail-{kind}")
        if language == "fa":
            assert not ENGLISH_PHRASE.findall(f"{mail.subject} {mail.text} {page.inner_text('body')}"), kind
