"""Chat, undo, resigning, nudges and hints."""

import pytest

from games.core.loaded_game import load_game
from games.models import Remark
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply

pytestmark = pytest.mark.django_db
OPENING, OTHER = "take white blue green", "take green red black"


def test_chat_shares_a_mail_with_a_move_and_rides_along_once():
    loaded = import_game()
    reply(last_mail("ada"), f"say Good luck,\nmy friend <b>!\n\n{OPENING}")
    assert moves_of(loaded) == [OPENING]
    assert "Good luck, my friend <b>!" in last_mail("ben").words and "friend <b>" not in last_mail("ben").html
    reply(last_mail("ben"), OTHER)
    reply(last_mail("ada"), "reserve 31")
    assert "Good luck, my" not in last_mail("ben").words


def test_a_move_inside_the_chat_paragraph_is_chat_and_its_sender_is_told():
    loaded = import_game()
    reply(last_mail("ada"), f"say hello\n{OPENING}")
    assert moves_of(loaded) == []
    assert "as chat" in last_mail("ada").words


@pytest.mark.parametrize("prefix", ["> ", ""])
def test_chat_that_comes_back_in_a_quote_is_never_played(prefix):
    loaded = import_game()
    reply(last_mail("ada"), f"say\nreserve 31\n\n{OPENING}")
    turn = last_mail("ben")
    reply(turn, "Hmm.\n\n" + "\n".join(prefix + line for line in turn.text.splitlines()))
    assert (moves_of(loaded), Remark.objects.count()) == ([OPENING], 1)


def test_chat_makes_no_reply_address_stale_and_has_a_limit():
    loaded, turn = import_game(), last_mail("ada")
    reply(last_mail("ben"), "say hurry up")
    reply(turn, f"say {'ha' * 600}\n\n{OPENING}")
    assert moves_of(loaded) == [OPENING]
    assert "at most 1000 characters" in last_mail("ada").words


def test_a_move_that_showed_nothing_is_undone_alone():
    loaded, turn = import_game(), last_mail("ada")
    reply(turn, OPENING)
    bens = last_mail("ben")
    reply(turn, "undo")
    assert moves_of(loaded) == [OPENING, "undo to 0"]
    assert (last_mail("ada").kind, last_mail("ada").position, last_mail("ben").kind) == ("turn", 2, "undone")
    reply(bens, OTHER)
    assert len(moves_of(loaded)) == 2


@pytest.mark.parametrize("moves", [["reserve 31"], ["reserve deck 1"], [OPENING, OTHER]])
def test_any_other_undo_needs_everyone(moves):
    loaded = import_game(recorded(3) | {"deal": recorded(3)["deal"] | {"decks": recorded()["deal"]["decks"]}})
    turn = last_mail("ada")
    for name, move in zip(("ada", "ben"), moves, strict=False):
        reply(last_mail(name), move)
    reply(turn, "undo")
    reply(last_mail("ben", "undo"), "agree")
    assert moves_of(loaded) == moves
    reply(last_mail("cleo", "undo"), "agree")
    assert moves_of(loaded) == [*moves, "undo to 0"]


def test_one_no_ends_the_request_and_it_cannot_be_asked_again():
    loaded, turn = import_game(), last_mail("ada")
    reply(turn, "reserve 31")
    reply(turn, "undo")
    reply(last_mail("ben", "undo"), "disagree")
    assert last_mail("ada").kind == "undo-declined"
    reply(turn, "undo")
    reply(last_mail("ben", "undo"), "agree")
    assert (moves_of(loaded), len(mails("ben", "undo"))) == (["reserve 31"], 1)


def test_a_request_lapses_with_the_next_move():
    loaded, turn = import_game(), last_mail("ada")
    reply(turn, "reserve 31")
    reply(turn, "undo")
    asked = last_mail("ben", "undo")
    reply(asked, OTHER)
    reply(asked, "agree")
    assert moves_of(loaded) == ["reserve 31", OTHER]


def test_a_late_undo_never_takes_back_a_later_move():
    loaded, first = import_game(), last_mail("ada")
    reply(first, OPENING)
    reply(first, "undo")
    reply(last_mail("ada"), OTHER)
    reply(first, "undo")
    assert moves_of(loaded) == [OPENING, "undo to 0", OTHER]
    assert "earlier move" in last_mail("ada", "refusal").words


def test_an_undo_written_before_a_move_from_the_same_mail_does_not_take_that_back():
    loaded = import_game(played=2)
    turn = last_mail("ada")
    reply(turn, OPENING, Date="Mon, 04 Jan 2027 12:05:00 +0000")
    reply(turn, "undo", Date="Mon, 04 Jan 2027 12:00:00 +0000")
    assert moves_of(loaded)[2:] == [OPENING]


def test_an_undo_drops_plans_and_a_finished_game_has_none():
    loaded, turn = import_game(), last_mail("ada")
    reply(turn, f"{OPENING}\nplan reserve 31")
    reply(turn, "undo")
    assert moves_of(loaded) == [OPENING, "undo to 0"]
    over = import_game(played=-1)
    turn = last_mail("ben", "turn")
    reply(turn, recorded()["moves"][-1])
    reply(turn, "undo")
    assert moves_of(over) == recorded()["moves"]


def test_resigning_is_confirmed_first_and_a_game_of_three_goes_on():
    loaded = import_game(recorded(3))
    reply(last_mail("ben", "start"), "resign")
    reply(last_mail("ben", "start"), "confirm resign")
    assert moves_of(loaded) == []
    reply(last_mail("ben", "confirm"), "confirm resign")
    assert moves_of(loaded) == ["resign seat 1"]
    assert [mail.position for mail in mails("ada", "turn")] == [0, 1]
    reply(last_mail("ada"), OPENING)
    assert last_mail("cleo").kind == "turn"


def test_a_confirmation_is_void_once_the_player_has_played_on():
    loaded = import_game()
    reply(last_mail("ada"), "resign")
    question = last_mail("ada", "confirm")
    reply(question, OPENING)
    reply(question, "confirm resign")
    assert moves_of(loaded) == [OPENING]


def test_the_last_seat_left_wins():
    loaded = import_game()
    reply(last_mail("ada"), "resign")
    reply(last_mail("ada"), "resign")
    assert [seat.place for seat in load_game(loaded.game.pk).seats] == [2, 1]
    assert last_mail("ada").kind == last_mail("ben").kind == "result"


def test_a_nudge_is_a_turn_mail_once_a_day(clock):
    import_game(seconds_per_move=None)
    for hours in (0, 23, 2):
        clock.skip(hours=hours)
        reply(last_mail("ben"), "nudge")
    assert len(mails("ada", "reminder")) == 2 and len(mails("ben", "refusal")) == 1


def test_a_hint_is_for_games_that_allow_it_and_the_table_sees_it():
    import_game()
    reply(last_mail("ada"), "hint")
    assert last_mail("ada").kind == "refusal"
    import_game(hints=True)
    reply(last_mail("ada"), "hint")
    assert "A bot would play" in last_mail("ada", "receipt").words
    reply(last_mail("ada"), OPENING)
    assert "Ada asked for a hint" in last_mail("ben").words


def test_a_bot_moves_through_the_one_writer_and_agrees_to_an_undo():
    loaded, turn = import_game(seats=[{}, {"bot": "easy"}]), last_mail("ada")
    reply(turn, "reserve 31")
    assert load_game(loaded.game.pk).sources == ("mail", "bot")
    reply(last_mail("ada"), "undo")
    assert moves_of(loaded)[2:] == ["undo to 0"]
