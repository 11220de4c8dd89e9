"""Tests of where a seat's link leads: its game's other pages, a rematch, a sign-in, and in which language."""

import re
from html import unescape

import pytest
from django.test import Client

from games.core import links
from games.core.loaded_game import load_game
from games.models import Player
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import link_in
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


def finished_game():
    record = recorded()
    return import_game(record, len(record["moves"]))


def href(page, label):
    found = re.search(rf'href="([^"]*)"[^>]*>{label}', page.text)
    return found and unescape(found[1])


def path(seat):
    return links.seat(seat).removeprefix(links.site(""))


def ask_rematch(client, seat):
    return client.post(links.seat(seat), {"move": "rematch", "position": seat.game.position}, follow=True)


def rematch_seat(old):
    new = load_game(load_game(old.game_id).game.rematch_id)
    return next(seat for seat in new.seats if seat.player == old.player)


def test_the_rules_and_the_review_lead_back_to_the_seat(client, quick_reviews):
    seat = finished_game().seats[0]
    table = client.get(path(seat))
    assert href(client.get(href(table, "Rules")), "Back to the game") == path(seat)
    review = href(table, "See where the game was won")
    assert href(client.get(review), "Look again") == review
    assert href(client.get(review), "The same page, to share") == f"/games/{seat.game_id}/review/"
    run_due_tasks()
    assert href(client.get(review), "Replay the game") == path(seat)
    assert href(client.get(review), "Ada took") == f"{path(seat)}analyse/0/"


def test_a_link_leads_to_the_seat_in_a_rematch_that_was_accepted_with_it(client):
    ada, ben = finished_game().seats
    waiting = ask_rematch(client, ada)
    assert "It starts when the others have accepted" in waiting.text and not href(waiting, "Go to the rematch")
    before = client.get(path(ada), {"pulse": ""}).text
    assert ask_rematch(Client(), ben).redirect_chain[-1][0] == path(rematch_seat(ben))
    assert client.get(path(ada), {"pulse": ""}).text != before
    assert href(client.get(path(ada)), "Go to the rematch") == path(rematch_seat(ada))
    assert ask_rematch(client, ada).redirect_chain[-1][0] == path(rematch_seat(ada))


def test_a_link_does_not_open_a_rematch_that_was_accepted_by_mail(client):
    ada = import_game().seats[0]
    client.post(path(ada), {"move": "confirm resign", "sure": 1, "position": 0})
    run_due_tasks()
    for name in ("ada", "ben"):
        reply(last_mail(name, "result"), "rematch")
    new = rematch_seat(ada)
    page = ask_rematch(client, ada)
    assert path(new) not in page.text and "You accepted it elsewhere" in page.text
    assert href(client_of(ada.player).get(path(ada), follow=True), "Go to the rematch") == f"/games/{new.game_id}/"
    client.post(f"{path(ada)}sign-in/", {"to": "rematch"})
    run_due_tasks()
    assert new.game_id in client.post(link_in(last_mail("ada", "sign-in"), "/sign-in/")).url


def test_a_link_names_no_other_game_and_no_address_even_to_someone_who_is_signed_in():
    loaded, other = import_game(played=1), import_game()
    page = client_of(loaded.seats[1].player).get(path(loaded.seats[0])).text
    assert "1 more game waits" in page and "Mail me a sign-in" in page
    assert other.game.pk not in page and "ada@" not in page and "/next/" not in page


def test_the_other_games_are_still_offered_once_a_bot_has_answered_the_move(client):
    seat, _other = import_game(seats=[{}, {"bot": "easy"}]).seats[0], import_game()
    assert "more game" not in client.get(path(seat)).text
    client.post(path(seat), {"move": "reserve 31", "position": 0})
    run_due_tasks()
    assert all(words in client.get(path(seat)).text for words in ("Your turn", "1 more game waits"))


def test_sign_in_mails_through_a_link_are_limited(client):
    seat = import_game().seats[0]
    pages = [client.post(f"{path(seat)}sign-in/", follow=True).text for _ in range(6)]
    run_due_tasks()
    assert len(mails("ada", "sign-in")) == 5 and "Too many links" in pages[-1]


def test_the_next_game_is_the_one_with_the_earliest_deadline():
    late, soon, _theirs = import_game(), import_game(seconds_per_move=86400), import_game(played=1)
    client = client_of(Player.objects.get(email="ada@example.org"))
    assert client.get("/next/").url == f"/games/{soon.game.pk}/"
    assert client.get("/next/", {"after": soon.game.pk}).url == f"/games/{late.game.pk}/"
    assert client.get("/next/", {"after": "\0"}).status_code == 302
    for loaded in (late, soon):
        client.post(links.game(loaded.game.pk), {"move": "reserve 31", "position": 0})
    assert client.get("/next/").url == "/my-games/"


@pytest.mark.parametrize("first", ["seat", "/rules/?lang=fa", "/new/?lang=fa"])
def test_pages_behind_a_persian_mail_are_persian_until_the_visitor_chooses(first):
    seat, client = import_game(seats=[{"language": "fa"}, {}]).seats[0], Client(headers={"Accept-Language": "en"})
    assert client.get(path(seat) if first == "seat" else first, follow=True)["Content-Language"] == "fa"
    assert client.get("/lobby/")["Content-Language"] == "fa"
    back = re.search(r'name="next" value="([^"]*)"', client.get("/rules/?lang=fa&players=3").text)[1]
    page = client.post("/language/", {"language": "en", "next": back}, follow=True)
    assert (page["Content-Language"], page.redirect_chain[-1][0]) == ("en", "/rules/?players=3")
