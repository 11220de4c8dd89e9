"""Carrying out a reply to a game that has not begun."""

from games.core.declined import Declined
from games.lobby import hosting, joining, open_game
from games.lobby.blocking import block
from games.models import Seat
from games.reader.intent import Intent
from games.text import _, command_word

from .dispatch import Answer

_YES, _NO = ("accept", "confirm", "rematch", "agree", "yes"), ("decline", "cancel", "disagree", "no")


def obey_while_open(seat: Seat, intent: Intent) -> Answer:
    assert seat.player is not None
    answer = Answer()
    with answer.or_why_not():
        if intent.asks("block"):
            answer.add(block(seat.player))
        elif intent.asks(*_YES, "start") and intent.asks(*_NO):
            raise Declined(_("Your mail says both yes and no, so nothing has changed."), _choices(seat))
        elif intent.asks(*_NO):
            answer.add(hosting.cancel(seat) if intent.asks("cancel") and seat.accepted else joining.decline(seat))
        elif intent.asks(*_YES):
            answer.add(joining.accept(seat))
        elif intent.asks("start"):
            hosting.start_now(seat)
        else:
            open_game.require_open(seat.game)
            answer.add("" if intent else _("Your answer was not understood. Write it alone on a line."))
            raise Declined(_("The game has not begun. Until it does, these are your choices."), _choices(seat))
    if intent.asks("say"):
        answer.add(_("Chat begins with the game, so your message was not passed on."))
    return answer


def _choices(seat: Seat) -> list[str]:
    if seat.game.host_id == seat.player_id:
        return [command_word("start" if seat.accepted else "confirm"), command_word("cancel")]
    return (
        [command_word("decline")]
        if seat.accepted
        else [command_word("accept"), command_word("decline"), command_word("block")]
    )
