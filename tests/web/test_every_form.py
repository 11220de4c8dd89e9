"""Follows the site's links, and taps every button of every POST form twice. A new form needs no new test here."""

import copy
import re
from html import unescape
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import resolve

from games.accounts.api_keys import create_key
from games.channels.webhooks.configuration import set_webhook
from games.core import links
from games.models import MailboxMail, SubmittedForm
from games.web.admin.site import operator_login_link
from games.web.middleware import repeated_forms
from tests.support.in_process import last_mail, run_due_tasks
from tests.support.page_forms import forms_in
from tests.support.scenarios import link_in, populate_site
from tests.support.sign_in import client_of
from tests.support.tournament_scenes import tournament_pages

TYPED = {
    "email": "eve@example.org",
    "address": "eve@example.org",
    "sender": "eve@example.org",
    "friends": "eve@example.org",
    "roster": "eve@example.org",
    "until": "5 days",
    "url": "https://hooks.invalid/2",
    "say": "Hello",
    "text": "new",
    "move": "reserve deck 1",
    "plan": "reserve deck 1",
}
AS_A_BROWSER = {"enforce_csrf_checks": True, "headers": {"Host": "localhost"}}
MASKED_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def test_every_post_form_carries_the_token_that_tells_a_repetition():
    pattern = re.compile(r'<form\b[^>]*method="post".*?</form>', re.DOTALL | re.IGNORECASE)
    forms = [
        (path.name, form)
        for path in (settings.TEMPLATE_FOLDER / "web").rglob("*.html")
        for form in pattern.findall(path.read_text("utf-8"))
    ]
    assert len(forms) > 20
    assert [name for name, form in forms if "csrf_input" not in form or "enctype" in form] == []


def forms_reached(client, starts):
    """Return each distinct form on these pages, and on one page of every route that their links lead to."""
    queue, routes, forms = list(starts), set(), {}
    for path in queue:
        page = client.get(path, follow=True)
        html = page.getvalue().decode() if page["Content-Type"].startswith("text/html") else ""
        for form in forms_in(html, page.request["PATH_INFO"]):
            choice = [form.fields.get(name) for name in ("do", "move")]
            forms.setdefault((resolve(urlsplit(form.path).path).route, *choice, *form.fields), form)
        for link in map(unescape, re.findall(r'<a [^>]*href="(/[^"#?]*)', html)):
            if (route := resolve(link).route) not in routes:
                routes.add(route)
                queue.append(link)
    return forms


def stored_rows():
    models = (model for model in apps.get_models() if model is not SubmittedForm)
    return {model: list(model.objects.order_by("pk").values_list()) for model in models if model is not MailboxMail}


def outcome(response):
    text = "" if response.streaming else MASKED_TOKEN.sub("", response.text)
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), cookies, text


@pytest.fixture
def rolled_back_forms(db, settings, monkeypatch, clock):
    settings.LOCAL_MAILBOX = True
    monkeypatch.setattr("games.web.mail.mailbox_answers.TIMEOUT_SECONDS", 0)
    # Each form is rolled back, so that the next finds the same site. No write is committed, so each counts at once.
    monkeypatch.setattr(repeated_forms, "transaction", SimpleNamespace(on_commit=lambda note: note()))


@pytest.mark.usefixtures("rolled_back_forms")
def test_a_second_tap_changes_nothing_and_gets_the_same_answer():
    ada, running, finished, hosted = populate_site("en")
    create_key(ada, "1")
    set_webhook(ada, "https://hooks.invalid/1", "json")
    run_due_tasks()
    mailed = [("ada", "sign-in", "/sign-in/"), ("dara", None, "/invitation/"), ("ada", "invitation", "/invitation/")]
    for_anyone = [
        "/",
        *(link_in(last_mail(to, kind), start) for to, kind, start in mailed),
        *(links.seat(seat) for seat in (*running.seats[:2], finished.seats[0])),
        f"{links.seat(running.seats[0])}?move=reserve+deck+2",
        links.unsubscribe(ada),
        operator_login_link(),
    ]
    for_ada = ["/", "/welcome/", links.game(hosted.game.pk), link_in(last_mail("ada@example.net"), "/new-address/")]
    visits = [
        (Client(**AS_A_BROWSER), for_anyone),
        (client_of(ada, **AS_A_BROWSER), for_ada),
        (client_of(running.seats[1].player, **AS_A_BROWSER), ["/lobby/"]),
    ]
    acted = tap_each_twice(visits)
    assert acted >= {"new/", "new/bot/", "sign-in/<slug:token>/", "my-data/", "connections/", "play/<slug:token>/"}


@pytest.mark.usefixtures("rolled_back_forms")
def test_a_second_tap_changes_nothing_in_a_club_or_a_tournament():
    olga, for_anyone, for_olga = tournament_pages("en")
    visits = [(Client(**AS_A_BROWSER), for_anyone.values()), (client_of(olga, **AS_A_BROWSER), for_olga.values())]
    assert tap_each_twice(visits, only=("clubs/", "join/", "member/", "tournaments/")) >= {
        "clubs/new/",
        "clubs/<slug:club_id>/manage/",
        "member/<slug:token>/",
        "member/<slug:token>/tournaments/<slug:tournament_id>/",
        "tournaments/new/",
        "tournaments/<slug:tournament_id>/",
        "tournaments/<slug:tournament_id>/manage/",
    }


def tap_each_twice(visits, only=""):
    """Check each form that the clients reach on routes that start with `only`, and return the routes that acted."""
    tried, acted = set(), set()
    for client, starts in visits:
        forms = forms_reached(client, starts)
        cookies = client.cookies
        for name, form in forms.items():
            if name in tried or not name[0].startswith(only):
                continue
            tried.add(name)
            empty = (field for field in (*form.required, *TYPED.keys() & form.fields) if not form.fields.get(field))
            form = form.filled(**{field: TYPED.get(field, "on") for field in empty})
            steps = [form]
            for step in steps:
                with transaction.atomic():
                    taps = []
                    for _tap in range(2):
                        client.cookies = copy.deepcopy(cookies)
                        taps.append((outcome(answer := step.send(client)), stored_rows()))
                    acted |= {name[0]} if SubmittedForm.objects.exists() else set()
                    transaction.set_rollback(True)
                assert answer.status_code in (200, 302, 422), name
                if step.fields.get("do") != "download":
                    assert taps[0] == taps[1], name
                steps += go_on_from(answer, step.path) if step is form else []
    return acted


def go_on_from(answer, path):
    """Return the form that says yes, if the answer asks first or shows a plan."""
    forms = [] if answer.streaming else forms_in(answer.text, path)
    return [each for each in forms if each.fields.get("sure") == "on" or each.fields.get("step") == "invite"][:1]
