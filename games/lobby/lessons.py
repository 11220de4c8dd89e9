"""Starts the lesson: a guided game against a bot, on a prepared deal. `games.play.guided_games` plays the bot."""

from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.core.transactions import atomic_write
from games.engine import HOUSE, Close
from games.models import Game, Invitation, Move, Player, Seat
from games.notices import kinds, outbox
from games.play.turns import advance_turn, append_entries

from . import hosting, open_game

PATH = "/learn/"
_LEVEL = "easy"  # the seat's level, which plays the rematch


def start_lesson(learner: Player) -> Seat:
    """Start the lesson, and return the learner's seat. Raises Declined."""
    with atomic_write():
        hosting.count_hosted_game(learner)
        loaded = _create_lesson(Seat(player=learner))
        open_game.start_if_full(loaded)
    return loaded.seats[0]


def offer_lesson(learner: Player, name: str) -> None:
    """Ask whoever may have sent a first mail to confirm the lesson, which then starts. `name` is from that mail."""
    seat = Seat(player=learner, accepted=False)
    _create_lesson(seat)
    Invitation.objects.create(seat=seat, name=name)
    outbox.notify(seat, kinds.Invitation(), 0, asked_for=True)


def running_lesson(learner: Player) -> Game | None:
    """Return the latest lesson that the player has begun and not finished, if any."""
    lessons = Game.objects.filter(seats__player=learner, guided=True, status=Game.Status.RUNNING)
    return lessons.order_by("-started_at").first()


def resend_table(learner: Player) -> bool:
    """Mail the table of the lesson that the player has begun. Return whether there is one."""
    if game := running_lesson(learner):
        seat = game.seats.get(player=learner)
        outbox.notify(seat, kinds.Board(), game.position, dedupe_key=outbox.unique_key(), asked_for=True)
    return game is not None


def close_running_lesson(learner: Player) -> None:
    """End the lesson that the player has begun, with no mail, so that it does not go on waiting for their move."""
    if game := running_lesson(learner):
        with lock_game(game.pk) as loaded:
            if loaded.game.running:
                append_entries(loaded, [Close()], [Move.Source.WEB])
                advance_turn(loaded, first=True)


def _create_lesson(seat: Seat) -> LoadedGame:
    assert seat.player is not None
    options = {"guided": True, "hints": True, "seconds_per_move": None}
    return hosting.create_open_game(seat.player, seat, HOUSE, [], [_LEVEL], 0, options)
