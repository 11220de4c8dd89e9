"""Chat by mail: it reaches the rivals once, and is never taken for a move."""

import pytest

from games.models import Remark
from tests.support.in_process import import_game, last_mail, moves_of, reply

pytestmark = pytest.mark.django_db
OPENING, OTHER = "take white blue green", "take green red black"


def test_chat_shares_a_mail_with_a_move_and_is_passed_on_once():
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
