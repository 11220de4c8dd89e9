"""Every page and every kind of mail, in each language and theme, at the narrowest width.

With SCREENSHOTS=folder, a picture of each is kept there.
"""

import os
import re
from pathlib import Path

import pytest

from games.accounts.api_keys import create_key
from games.channels.webhooks.configuration import set_webhook
from games.core import links
from games.jobs.cleanup import clean_up
from games.models import MailboxMail
from games.notices.kinds import KINDS, WebhookTest
from tests.support.in_process import Mail, last_mail, run_due_tasks
from tests.support.scenarios import busy_club, link_in, rare_mails
from tests.support.sign_in import session_cookie

ENGLISH = re.compile(r"\b[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}\b")
pytestmark = pytest.mark.parametrize("language", ["en", "fa"])


def keep(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


def test_every_page_is_accessible_and_in_its_readers_language(site, new_page, accessible, settings, language):
    settings.LOCAL_MAILBOX = True
    ada, running, finished, hosted = busy_club(language)
    create_key(ada, "1")
    set_webhook(ada, "https://hooks.invalid/1", "json")
    stranger, page = new_page(width=320, language=language), new_page(width=320, language=language)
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
        "leaderboard": "/leaderboard/",
        "mailbox": f"/mailbox/{MailboxMail.objects.latest('pk').pk}/?plain",
    }
    for_ada = {
        "welcome": "/welcome/",
        "my-games": "/my-games/",
        "player": f"/players/{ada.handle}/",
        "settings": "/settings/",
        "new-address": link_in(last_mail("ada@example.net"), "/new-address/"),
        "connections": "/connections/",
        "invitations": "/invitations/",
        "my-data": "/my-data/",
        "new-game": "/new/",
        "hosting": f"/games/{hosted.game.pk}/",
        "finished": over,
    }
    for browser, pages in ((stranger, for_anyone), (page, for_ada)):
        for name, address in pages.items():
            assert browser.goto(address).status < 500, name
            keep(browser, f"{language}-page-{name}")
            accessible(browser)
            assert browser.get_attribute("html", "dir") == {"en": "ltr", "fa": "rtl"}[language]
            if language == "fa":
                assert not ENGLISH.findall(browser.inner_text("body")), name
            if name == "reviewing":
                browser.goto("about:blank")
                run_due_tasks()


def test_every_mail_is_accessible_and_in_its_readers_language(new_page, accessible, language):
    busy_club(language)
    rare_mails(language)
    clean_up()
    run_due_tasks()
    page = new_page(width=320)
    newest = {(mail := Mail(row.address, row.raw)).kind: mail for row in MailboxMail.objects.order_by("pk")}
    assert set(newest) == set(KINDS) - {WebhookTest.kind}
    for kind, mail in newest.items():
        page.set_content(mail.html)
        accessible(page)
        keep(page, f"{language}-mail-{kind}")
        if language == "fa":
            assert not ENGLISH.findall(f"{mail.subject} {mail.text} {page.inner_text('body')}"), kind
