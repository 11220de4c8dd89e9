"""Playing on from a position of a finished game: a real game against bots, whose first moves are copies."""

from datetime import timedelta

import pytest

from games.core import links
from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.core.rate_limits import RateLimit
from games.engine import legal_moves
from games.lobby.bot_games import play_on
from games.models import Game, Player
from games.ops.audit import audit_game
from games.play import resignation
from games.records import importer
from games.records.export import full_record, public_record
from games.records.json_stream import BadRecord
from games.records.seal import verified_seal
from games.text import use_language
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, moves_of, reply, run_due_tasks
from tests.support.page_text import press, words
from tests.support.practice import finished_game, script_search
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
GOES_ON = "Play goes on from another game"


@pytest.fixture(autouse=True)
def _scripted_search(monkeypatch):
    script_search(monkeypatch)


def newest_game():
    return load_game(Game.objects.get(continued_at__isnull=False).pk)


def ada_plays_on(position=20, seat=0, record=None):
    old = finished_game(record)
    play_on(old.seats[0].player, old.game, old.history.until(position), seat, "easy", client="test")
    run_due_tasks()
    return old, newest_game()


def test_a_player_gets_the_same_table_on_the_page_and_by_mail_and_no_copied_move_as_news():
    old = finished_game()
    client = client_of(old.seats[0].player)
    table = press(client, client.get(f"/games/{old.game.pk}/analyse/20/"), {"level": "easy"}, seat="0")
    run_due_tasks()
    new, mail = newest_game(), last_mail("ada", "turn")
    assert table.request["PATH_INFO"] == f"/games/{new.game.pk}/"
    assert new.history.view(0) == old.history.until(20).view(0)
    assert new.state.decks != old.history.states[20].decks
    assert (new.game.rated, new.game.continued_at, new.seats[1].bot) == (False, 20, "easy")
    assert GOES_ON in words(table, "<header id=.status", "</header>")
    assert "The first 20 moves were copied" in words(table)
    assert GOES_ON in " ".join(mail.text.split())
    assert not any(verb in mail.text for verb in (" took ", " bought card ", " reserved card "))


@pytest.mark.sqlite_only
def test_a_copied_move_cannot_be_undone_and_the_players_own_can():
    _old, new = ada_plays_on()
    turn = last_mail("ada", "turn")
    reply(turn, "undo")
    assert "no move to take back" in last_mail("ada").text
    reply(turn, str(legal_moves(new.state)[0]))
    reply(last_mail("ada", "turn"), "undo")
    assert moves_of(new)[22:] == ["undo to 20"]
    reply(last_mail("ada", "turn"), "undo")
    assert len(moves_of(new)) == 23


@pytest.mark.sqlite_only
def test_bots_move_first_if_the_chosen_seat_is_not_to_move():
    _old, new = ada_plays_on(position=21, seat=2, record=recorded(4, "house"))
    assert [seat.bot for seat in new.seats] == ["easy", "easy", "", "easy"]
    assert (new.game.position, new.game.mover) == (22, 2)
    assert GOES_ON not in last_mail("ada", "turn").text


def test_its_seal_record_and_audit_hold_and_an_import_keeps_the_mark():
    old, new = ada_plays_on()
    seal = public_record(new)["seal"]
    assert seal in last_mail("ada", "turn").text
    assert seal != public_record(old)["seal"]
    assert "deal" not in public_record(new)
    resignation.resign(new.seats[0], 20, "web")
    new = newest_game()
    assert verified_seal(public_record(new), seal) == seal
    assert audit_game(new.game.pk) == []
    assert full_record(load_game(importer.store(importer.validate(full_record(new))))) == full_record(new)
    for wrong in (-1, 22, "3", True):
        with pytest.raises(BadRecord, match="continued_at"):
            importer.validate(full_record(new) | {"continued_at": wrong})


@pytest.mark.sqlite_only
def test_a_stranger_plays_as_a_guest_from_their_own_line_within_the_guests_limit(client, monkeypatch):
    monkeypatch.setattr("games.lobby.bot_games.GUEST_GAME_LIMIT", RateLimit("guest games", 1, timedelta(hours=1)))
    path = f"/games/{finished_game().game.pk}/analyse/0/?line=reserve+17"
    table = press(client, client.get(path), {"seat": "1"}, level="hard")
    new = newest_game()
    assert links.site(table.request["PATH_INFO"]) == links.seat(new.seats[1])
    assert (new.seats[1].player.guest, moves_of(new)) == (True, ["reserve 17"])
    assert "Many games have been started from your network" in words(
        press(client, client.get(path), {"seat": "1"}, level="hard")
    )


@pytest.mark.sqlite_only
def test_a_seats_link_starts_a_game_for_that_seats_player(client):
    old = finished_game()
    table = press(client, client.get(links.seat(old.seats[1], "analyse/5/")), seat="1")
    assert newest_game().seats[1].player == old.seats[1].player
    assert "Your turn" in words(table)


@pytest.mark.sqlite_only
def test_what_cannot_be_played_on_is_refused_and_stores_nothing(client):
    record = recorded(3)
    old = finished_game(record | {"moves": [*record["moves"][:3], "resign seat 1", "resign seat 0"]})
    for position, seat, level, cause in [
        (4, "1", "easy", "a seat that is still playing"),
        (4, "x", "easy", "a seat that is still playing"),
        (4, "0", "genius", "A bot is"),
        (5, "2", "easy", "The game is over in that position"),
    ]:
        path = f"/games/{old.game.pk}/analyse/{position}/play-on/"
        assert cause in words(client.post(path, {"seat": seat, "level": level}, follow=True))
    running = import_game(played=4)
    with pytest.raises(Declined, match="once it has ended"):
        play_on(None, running.game, running.history, 0, "easy", client="test")
    assert (Game.objects.count(), Player.objects.filter(guest=True).count()) == (2, 0)


@pytest.mark.sqlite_only
def test_bots_of_one_level_are_numbered_in_the_readers_digits():
    _old, new = ada_plays_on(21, record=recorded(3))
    assert new.names[1:] == ["Easy bot 2", "Easy bot 3"]
    with use_language("fa"):
        assert [name[-1] for name in new.names[1:]] == ["۲", "۳"]
