"""Tells the players who moves first, and why. `games.play.game_start` seats them."""

from games.core.loaded_game import LoadedGame
from games.engine import Deal
from games.engine.deal import drawn_seat
from games.models import Game
from games.text import _, join_list


def first_seat_rule(game: Game) -> str:
    """Return who will move first in an open game, for those who see its seats in a list."""
    if game.first_seat == Game.FirstSeat.DRAWN:
        return _("Who moves first is drawn at random when the game starts. Play then goes round in this order.")
    if game.first_seat == Game.FirstSeat.GUEST:
        return _("The host has chosen to move last. The others play in this order.")
    return _("Play goes round in this order.")


def why_first(loaded: LoadedGame) -> str:
    """Return who has the first seat of a started game and why, or "" if no host and no draw decided it."""
    game, names = loaded.game, loaded.names
    if game.guided or game.continued_at is not None:
        return ""
    if game.first_seat == Game.FirstSeat.DRAWN:
        drawn = drawn_seat(Deal.from_data(game.deal).seal(game.salt), game.size)
        listed = join_list(names[-drawn:] + names[:-drawn])
        return _(
            "{name} has the first seat. It was drawn from the seal of the deal, among {names} in that order.",
            name=names[0],
            names=listed,
        )
    if game.first_seat == Game.FirstSeat.GUEST:
        return _("{name} has the first seat, as the host chose to move last.", name=names[0])
    if game.first_seat == Game.FirstSeat.REMATCH:
        return _("{name} has the first seat, which passes on with each rematch.", name=names[0])
    return _("{name} has the first seat, as the players sit in the order given.", name=names[0]) if game.host_id else ""
