"""Tests that a refused form says so before all else, and names its fields."""

import re

import pytest
from django.conf import settings

from tests.support.page_forms import form_on
from tests.support.scenarios import confirmed_player
from tests.support.sign_in import client_of


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "button", "typed", "labels"),
    [
        ("/settings/", {"do": "save"}, {"name": "a.com", "quiet_from": "22:00"}, ["Your name at", "Quiet until"]),
        ("/settings/", {"do": "vacation"}, {"until": "2/3"}, ["For how long?"]),
        ("/settings/", {"do": "address"}, {"email": "ada@example.org"}, ["New address"]),
        ("/connections/", {"do": "set webhook"}, {"url": "not an address"}, ["The webhook’s address"]),
        ("/welcome/", {}, {"name": "a.com"}, ["Your name at"]),
        ("/sign-in/", {}, {"email": "nobody"}, ["Your mail address"]),
    ],
)
def test_a_refusal_comes_first_links_to_each_field_and_keeps_what_was_typed(clock, path, button, typed, labels):
    client = client_of(confirmed_player("ada"))
    page = form_on(client, path, **button).filled(**typed).send(client).text
    top = page.partition("<form")[0]
    assert "Nothing has been saved" in top and all(label in top for label in labels)
    targets = re.findall(r'href="#(id_\w+)"', top)
    assert len(targets) == len(labels) and all(f'id="{target}"' in page for target in targets)
    assert all(f'value="{value}"' in page for value in typed.values())


def test_every_page_that_shows_a_forms_fields_shows_its_refusal():
    pages = {path.name: path.read_text("utf-8") for path in (settings.TEMPLATE_FOLDER / "web").rglob("*.html")}
    with_fields = [name for name, text in pages.items() if "{% extends" in text and "form_macros.html" in text]
    assert [name for name in with_fields if "errors(" not in pages[name]] == []
