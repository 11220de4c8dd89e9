"""Every move reaches each player in some mail, even if their plan or the stand-in has moved for them since."""

import pytest

from games.engine.events import event
from games.mail.compose import missed_moves, render
from games.mail.compose.layout import Layout
from games.models import Fault, OutgoingMail
from games.notices import failures, kinds, outbox
from games.text.events import headline
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import reload, send_move

pytestmark = pytest.mark.django_db
OPENING = "take white blue green"


def untold(loaded, name, received=None):
    """Return the headlines of the others' entries that are in none of the player's mails."""
    loaded = reload(loaded)
    seat = loaded.names.index(name.title())
    words = " ".join(mail.words for mail in received or mails(name))
    events = (event(loaded.history, number, seat) for number in range(1, loaded.game.position + 1))
    lines = (headline(each, loaded.names, loaded.sources[each.number - 1] == "stand-in") for each in events)
    return [line for line in lines if not line.startswith(name.title()) and line not in words]


@pytest.mark.parametrize("players", [2, 4])
def test_a_chain_of_plans_hides_no_move(players):
    record = recorded(players, "house")
    loaded, names = import_game(record), ("ada", "ben", "cleo", "dara")[:players]
    for seat, name in reversed(list(enumerate(names))):
        send_move(name, "plan " + " then ".join(record["moves"][seat : 5 * players : players]))
    send_move("ada")
    send_move("ben", "board")
    assert reload(loaded).game.position == 5 * players + 1
    assert not untold(loaded, "ben") and not untold(loaded, "ada")


def test_a_hidden_card_stays_hidden_and_a_told_move_is_not_repeated():
    loaded = import_game()
    send_move("ada", f"{OPENING}\nplan take white red black")
    send_move("ben", "reserve deck 3")
    receipt = last_mail("ada", "receipt")
    [card] = reload(loaded).state.hands[1].reserved
    assert "Ben reserved a hidden card from deck 3" in receipt.words and f"ard {card}" not in receipt.words
    reply(last_mail("ben", "turn"), "reserve 31")
    assert "Ben reserved a hidden card" not in last_mail("ada", "turn").words


def test_the_moves_in_a_mail_that_failed_come_again():
    loaded = import_game()
    send_move("ada", f"{OPENING}\nplan take white red black")
    send_move("ben", "reserve 31")
    failures.record_report(OutgoingMail.objects.filter(kind="receipt").latest("pk"), Fault.PLAYER, "full")
    reply(last_mail("ben", "turn"), "take blue green red")
    assert not untold(loaded, "ada", [last_mail("ada", "turn")])


def stand_in_plays_for_ada(rounds):
    loaded = import_game(recorded(2, "house"))
    send_move("ada", "vacation 20 days stand-in")
    for _ in range(rounds):
        face_up = next(card for card in reload(loaded).state.table if card)
        reply(last_mail("ben", "turn"), f"reserve {face_up}")
    return loaded


def test_a_player_who_comes_back_reads_what_happened():
    loaded = stand_in_plays_for_ada(rounds=6)
    send_move("ada", "back")
    assert not untold(loaded, "ada") and last_mail("ada").words.count("Ada's stand-in") == 7


def test_the_result_tells_the_rest_and_links_to_what_does_not_fit(monkeypatch):
    loaded = stand_in_plays_for_ada(rounds=6)
    reply(last_mail("ben", "turn"), "resign")
    reply(last_mail("ben", "confirm"), "confirm resign")
    assert last_mail("ada").kind == "result" and not untold(loaded, "ada")
    monkeypatch.setattr(missed_moves, "MAX_MISSED", 9)
    send_move("ada", "board")
    assert "All of them are at" in last_mail("ada").words


def test_a_digest_tells_the_moves_of_a_game_that_it_does_not_draw(monkeypatch):
    monkeypatch.setattr(render, "first_layout", lambda games: Layout(full_tables=False))
    loaded = import_game(recorded(3))
    send_move("cleo", "digest 08:00")
    send_move("ada", OPENING)
    send_move("ben", "reserve deck 2")
    outbox.notify_player(loaded.seats[2].player, kinds.Digest())
    run_due_tasks()
    digest = last_mail("cleo", "digest")
    assert not untold(loaded, "cleo", [digest]) and "Ada took" in digest.html
