"""Practice on a finished game with a module: the analysis board, finding the better move, and playing on."""

import pytest

from games.bots.review.findings import Findings, Turn
from games.bots.review.reason_kinds import Kind, Reason
from games.core.loaded_game import load_game
from games.engine import Buy, legal_moves, play
from games.models import Game, Review
from games.ops.audit import audit_game
from games.text.gems import gem_name
from tests.support.cases import recorded
from tests.support.page_text import press, words
from tests.support.practice import finished_game, script_search
from tests.support.sign_in import client_of

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]


@pytest.fixture(autouse=True)
def _scripted_search(monkeypatch):
    script_search(monkeypatch)


def with_poor_extra_token():
    """Return a game of Trading Posts, and a purchase in it that its review faults for its token."""
    loaded = finished_game(recorded(2, "classic+posts"))
    number, played = next(
        (number, entry)
        for number, entry in enumerate(loaded.history.entries, 1)
        if isinstance(entry, Buy) and any(entry.taken) and not entry.payment
    )
    state = loaded.history.states[number - 1]
    better = next(move for move in legal_moves(state) if str(move).startswith(f"buy {played.card} ") and move != played)
    reason = Reason(Kind.OTHER_EXTRA_TOKEN, gem=better.taken.index(1))
    turn = Turn(number, state.mover, str(played), str(better), 0.4, 0.2, reason=reason)
    findings = Findings(((0.5, 0.5),) * (loaded.game.position + 1), (80, 90), (turn,))
    Review.objects.create(game=loaded.game, percent=100, findings=findings.to_data())
    return loaded, turn, better


def test_the_better_extra_token_is_asked_for_and_found_by_taps_and_in_own_words(client):
    loaded, turn, better = with_poor_extra_token()
    path, gem = f"/games/{loaded.game.pk}/retry/{turn.number}/", better.taken.index(1)
    found, offered = f"Yes! “{better}” is the better move.", f'name="try" value="{better}"'
    asked = client.get(path, {"try": f"buy {better.card}"})
    assert asked.status_code == 422 and offered in asked.text
    tapped = client.get(path, {"tap": [f"card-{better.card}", f"extra-{gem}"]})
    assert f'value="{better}"' in tapped.text
    said = words(client.get(path, {"try": f"buy {better.card} and I'll have a {gem_name(gem)}"}))
    assert found in said and f"takes {gem_name(gem)} as its extra token" in said
    assert "is the move that was played" in words(client.get(path, {"try": turn.played}))


def test_a_line_of_ones_own_keeps_its_extra_token():
    loaded, turn, better = with_poor_extra_token()
    client = client_of(loaded.seats[0].player)
    page = client.get(f"/games/{loaded.game.pk}/analyse/{turn.number - 1}/", {"try": str(better)}, follow=True)
    assert f"Got 1 {gem_name(better.taken.index(1))} as an extra token." in words(page)
    press(client, page, {"level": "easy"}, seat=str(turn.seat))
    new = load_game(Game.objects.get(continued_at__isnull=False).pk)
    assert new.history.states[turn.number].hands == play(loaded.history.states[turn.number - 1], better).hands


def test_playing_on_keeps_the_cities():
    old = finished_game(recorded(2, "classic+cities"))
    client = client_of(old.seats[0].player)
    board = client.get(f"/games/{old.game.pk}/analyse/20/")
    assert all(f"City {city}" in board.text for city in old.state.objectives)
    press(client, board, {"level": "easy"}, seat="0")
    new = load_game(Game.objects.get(continued_at__isnull=False).pk)
    assert new.history.view(0) == old.history.until(20).view(0)
    assert (new.state.rules.name, new.state.objectives) == ("classic+cities", old.state.objectives)
    assert new.state.decks != old.history.states[20].decks
    assert audit_game(new.game.pk) == []
