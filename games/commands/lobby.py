"""Carries out a reply to a game that has not begun: accept, decline, start, cancel or block."""

from enum import Enum, auto

from games.core.declined import Declined
from games.lobby import host_actions, joining, open_game
from games.lobby.blocking import block
from games.models import Game, Seat
from games.text import _, command_word

from .submission import Submission


class LobbyAction(Enum):
    """What a command means before the game has begun."""

    ACCEPT = auto()
    DECLINE = auto()
    START = auto()
    CANCEL = auto()
    BLOCK = auto()


def run_lobby_action(submission: Submission, actions: set[LobbyAction], understood: bool) -> None:
    """Carry out one of the actions that a mail asks for. `understood` is false if it held no command at all."""
    seat, answer = submission.seat, submission.answer
    says_yes = actions & {LobbyAction.ACCEPT, LobbyAction.START}
    says_no = actions & {LobbyAction.DECLINE, LobbyAction.CANCEL}
    if LobbyAction.BLOCK in actions:
        answer.add(block(submission.player))
    elif says_yes and says_no:
        raise Declined(_("Your mail says both yes and no, so nothing has changed."), _choices(seat))
    elif LobbyAction.CANCEL in actions and seat.accepted:
        answer.add(host_actions.cancel(seat.game_id, submission.player))
    elif says_no and seat.accepted and seat.game.host_id == seat.player_id:
        open_game.require_open(seat.game)
        message = _("You host this game, so your no would cancel it for everyone. Nothing has changed yet.")
        raise Declined(message, [command_word("cancel")])
    elif says_no:
        answer.add(joining.decline(seat))
    elif LobbyAction.ACCEPT in actions and not (LobbyAction.START in actions and seat.accepted):
        answer.add(joining.accept(seat))
    elif LobbyAction.START in actions:
        host_actions.start_now(seat.game_id, submission.player)
    else:
        open_game.require_open(seat.game)
        answer.add("" if understood else _("Your answer was not understood. Write it alone on a line."))
        raise Declined(_("The game has not begun. Until it does, these are your choices."), _choices(seat))


def offer_lobby_choices(submission: Submission) -> None:
    """Remind a player whose mail was about something else that the game still waits for their answer."""
    if submission.seat.game.status == Game.Status.OPEN and not submission.seat.accepted:
        submission.answer.add(_("The game has not begun. Until it does, these are your choices."))
        submission.answer.offers += _choices(submission.seat)


def _choices(seat: Seat) -> list[str]:
    """Return the commands that this seat can send while the game is open."""
    if seat.game.host_id == seat.player_id:
        names = ["start" if seat.accepted else "confirm", "cancel"]
    else:
        names = ["decline"] if seat.accepted else ["accept", "decline", "block"]
    return [command_word(name) for name in names]
