"""Carrying out a reply to a game that has not begun."""

from games.declined import Declined
from games.lobby import hosting, room, seating
from games.lobby.blocking import block
from games.models import Seat
from games.wording import _, words

from .finding import Orders
from .obeying import Answer

_YES, _NO = ("accept", "confirm", "rematch", "agree", "yes"), ("decline", "cancel", "disagree", "no")


def obey_while_open(seat: Seat, orders: Orders) -> Answer:
    assert seat.player is not None
    answer = Answer()
    with answer.or_why_not():
        if orders.asks("block"):
            answer.add(block(seat.player))
        elif orders.asks(*_YES, "start") and orders.asks(*_NO):
            raise Declined(_("Your mail says both yes and no, so nothing has changed."), _choices(seat))
        elif orders.asks(*_NO):
            answer.add(hosting.cancel(seat) if orders.asks("cancel") and seat.accepted else seating.decline(seat))
        elif orders.asks(*_YES):
            answer.add(seating.accept(seat))
        elif orders.asks("start"):
            hosting.start_now(seat)
        else:
            room.require_open(seat.game)
            answer.add("" if orders else _("Your answer was not understood. Write it alone on a line."))
            raise Declined(_("The game has not begun. Until it does, these are your choices."), _choices(seat))
    if orders.asks("say"):
        answer.add(_("Chat begins with the game, so your message was not passed on."))
    return answer


def _choices(seat: Seat) -> list[str]:
    if seat.game.host_id == seat.player_id:
        return [words("start" if seat.accepted else "confirm"), words("cancel")]
    return [words("decline")] if seat.accepted else [words("accept"), words("decline"), words("block")]
