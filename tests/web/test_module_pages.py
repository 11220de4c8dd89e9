"""Tests of what the table and the guide sheet show of Cities and Trading Posts."""

import re
from html import unescape

import pytest
from django.test import RequestFactory

from games.core import links
from games.engine import Buy, view
from games.engine.events import event
from games.web.game.standalone_board import StandaloneBoard
from tests.support.cases import history_of, recorded
from tests.support.in_process import import_game, moves_of
from tests.support.page_forms import forms_in
from tests.support.page_text import words
from tests.support.positions import WITH_CITIES, WITH_POSTS, gems, position

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]
WHITE_FOR_3_BLUE = 6


def board_page(state, viewer=0, names=("Ada", "Ben"), **query):
    board = StandaloneBoard(view(state, viewer), names, viewer, path="/board/")
    return board.render(RequestFactory().get("/board/", query), "game/standalone_page.html", {})


def label(response, element_id):
    return unescape(re.search(f'id="{element_id}"[^>]* aria-label="([^"]*)"', response.text)[1])


def with_rival(state, bonuses, points=0):
    return state._replace(hands=(state.hands[0], state.hands[1]._replace(bonuses=gems(bonuses), points=points)))


def test_a_city_says_what_every_player_lacks_and_their_nearest_other_colour():
    state = position(WITH_CITIES, cities=(9, 3, 14), bonuses="green red red red", points=10)
    page = board_page(with_rival(state, "blue " * 6, points=12))
    assert label(page, "city-9") == (
        "City 9 asks for 4 green, 4 of one other colour and 14 points. "
        "You lack 3 green, 1 of one other colour and 4 points. The nearest colour is red. "
        "Ben lacks 4 green and 2 points."
    )
    assert label(page, "city-3").endswith("Ben has met it.")
    assert "Last round" in words(page)


def test_a_post_says_what_it_gives_who_holds_it_and_what_the_viewer_lacks():
    state = with_rival(position(WITH_POSTS, bonuses="white green"), "white white")
    gives = "Post 2, for 2 white: a third token with a pair. Held by Ben."
    assert label(board_page(state), "post-2") == f"{gives} You lack 1 white."
    assert label(board_page(state, viewer=None), "post-2") == gives
    assert label(board_page(state), "post-4").endswith("Nobody holds it yet. You lack 4 green and 1 noble.")


@pytest.mark.parametrize(
    ("name", "viewer", "mark"),
    [("ben", None, "B"), ("Amir", 0, "A"), ("Amir", None, "Am"), ("Adam", None, "2"), ("<b>", 0, "&lt;")],
)
def test_a_rival_who_holds_a_post_is_marked_by_letters_that_no_other_rival_has(name, viewer, mark):
    page = board_page(with_rival(position(WITH_POSTS), "white white"), viewer, ("Ada", name))
    assert re.findall('class="initials"><bdi>(.*?)</bdi>', page.text) == [mark]


def test_a_card_is_marked_as_affordable_with_the_gold_of_post_3():
    hand = {"tokens": "red gold", "reserved": [17]}  # it costs 3 red
    assert "You can afford it." in label(
        board_page(position(WITH_POSTS, bonuses="blue blue blue black", **hand)), "card-17"
    )
    assert "your gold covers 1" in label(board_page(position(WITH_POSTS, bonuses="blue blue blue", **hand)), "card-17")


def test_the_bank_counts_the_payment_while_an_extra_token_is_on_offer():
    state = position(
        WITH_POSTS, bonuses="red red red white", tokens="blue blue blue", bank="green", reserved=[WHITE_FOR_3_BLUE]
    )
    page = board_page(state, tap=f"card-{WHITE_FOR_3_BLUE}")
    assert label(page, "pile-1") == "blue: 3 in the bank."
    assert re.findall(r'id="extra-(\d)"', page.text) == ["1", "2"]
    assert "This opens post 2." in words(page)


def test_a_typed_purchase_without_its_token_is_asked_about_with_a_button_for_each_colour(client):
    record = recorded(4, "classic+posts")
    history = history_of(record)
    at, buy = next(
        (at, entry)
        for at, entry in enumerate(history.entries)
        if isinstance(entry, Buy) and any(entry.taken) and not any(entry.returned) and all(history.states[at].bank[:5])
    )
    loaded = import_game(record, at)
    link = links.seat(loaded.mover)
    page = client.post(link, {"move": f"buy {buy.card}", "position": at})
    offers = [form for form in forms_in(page.text, link) if form.fields.get("move", "").startswith(f"buy {buy.card} ")]
    assert sorted(form.fields["move"].split()[-1] for form in offers) == ["black", "blue", "green", "red", "white"]
    offers[0].send(client)
    assert moves_of(loaded)[at:] == [offers[0].fields["move"]]
    assert "as an extra token" in words(client.get(link))


@pytest.mark.parametrize(("rules", "told"), [("house+cities", "That met cit"), ("house+posts", "opened")])
def test_the_latest_moves_and_the_replay_tell_of_a_city_met_or_a_post_opened(client, rules, told):
    record = recorded(4, rules)
    history = history_of(record)
    at = next(number for number in range(1, history.position) if event(history, number, None).met)
    loaded = import_game(record, at)
    for path in (links.seat(loaded.mover), links.game(loaded.game.pk)):
        assert told in words(client.get(path), '<div class="news"', "</div>")
    assert told not in words(client.get(links.game(loaded.game.pk, f"at/{at - 1}/")), '<div class="news"', "</div>")


def test_no_page_of_cities_speaks_of_nobles_or_of_a_race_to_15(client):
    loaded = import_game(recorded(2, "house+cities"), seconds_per_move=None)
    table, guide = (client.get(links.seat(loaded.mover, page)) for page in ("", "guide/"))
    assert "Race to a city." in words(table)
    for page in (table, guide):
        assert not re.search(r"noble|\b15 points|to 15", page.text, re.IGNORECASE)


def test_the_rules_page_changes_one_choice_at_a_time(client):
    page = client.get("/rules/?rules=classic+posts&players=3")
    assert "Guide sheet: classic rules with Trading Posts" in words(page)
    queries = {text: unescape(query) for query, text in re.findall(r'href="\?([^"]*)">([^<]*)<', page.text)}
    assert queries["house rules"] == "rules=house%2Bposts&players=3"
    assert queries["Base game"] == "rules=classic&players=3"
    assert "classic rules with Cities" in words(client.get(f"/rules/?{queries['Cities']}"))
