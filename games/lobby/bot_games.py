"""Starts a quick game against bots, for a player or for a visitor who has no account."""

from datetime import timedelta

from games.accounts.mail_limits import client_network
from games.core.declined import Declined
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.engine import Deal, History
from games.engine.modules import MODULES
from games.engine.ruleset import HOUSE
from games.models import Game, Player, Seat
from games.play.continued_games import continue_game
from games.play.game_start import make_seat
from games.text import _, language

from .hosting import check_players, count_hosted_game, host_game

GUEST_GAME_LIMIT = RateLimit("guest games", 20, timedelta(hours=1))


def play_a_bot(player: Player | None, level: str, *, client: str, module: str | None = None) -> Seat:
    """Start a game against a bot, with hints and no clock, and return the player's seat. Raises Declined.

    If `player` is None, a guest account is created. The player moves first, so that the one tap leads to their turn.
    """
    if module not in (None, *MODULES):
        raise Declined(_("That module cannot be played here."), code="bad_module")
    rules = HOUSE.with_module(module)
    with atomic_write():
        player = player or new_guest(client)
        return host_game(player, rules, [], [level], 0, client=client, seconds_per_move=None, hints=True).seats[0]


def play_on(player: Player | None, game: Game, history: History, seat: int, level: str, *, client: str) -> Seat:
    """Start a game like `play_a_bot`'s from the end of `history`, which has the deal of `game`. Raises Declined.

    The player takes seat number `seat`, and bots take the others.
    """
    state = history.state
    if game.status != Game.Status.FINISHED:
        raise Declined(_("You can practise on a game once it has ended."), code="not_over")
    if state.over:
        raise Declined(_("The game is over in that position. Go back a move or more."), code="game_over")
    if seat not in state.playing:
        raise Declined(_("Choose a seat that is still playing in that position."), code="bad_seat")
    check_players("", [], [level], 0)
    with atomic_write():
        player = player or new_guest(client)
        count_hosted_game(player)
        seats = [make_seat(player if number == seat else level) for number in range(game.size)]
        deal = Deal.from_data(game.deal)
        return continue_game(history, deal, seats, seat, host=player, seconds_per_move=None, hints=True).seats[seat]


def new_guest(client: str) -> Player:
    """Create an account for a visitor who has none. Raises Declined past their network's limit."""
    if not GUEST_GAME_LIMIT.consume(client_network(client)):
        message = _("Many games have been started from your network. Sign in, or try again in an hour.")
        raise Declined(message, code="rate_limited")
    return Player.objects.create(guest=True, name=_("Guest"), language=language())
