"""Finds the positions of the recorded games at which the mover earns an extra token."""

from functools import cache

from games.engine.gems import GOLD
from games.reader.moves.powers import extra_token, without_extra_token

from .cases import history_of, lines_of
from .in_process import import_game
from .received_mail import NAMES


@cache
def _turns_with_a_token():
    games = [game for game in lines_of("expansions/games") if game["rules"].endswith("posts")]
    return [
        (game, played, history.states[played], move)
        for game in games
        for history in [history_of(game)]
        for played, move in enumerate(history.entries)
        if extra_token(move) is not None
    ]


def game_before_a_token(kind, earlier=0):
    """Import a game of two, `earlier` moves before a Buy or Take with an extra token of any colour.

    Return the game, the mailbox of that move's player, the move without its token, and the rival's move before it.
    """
    game, played, state, move = next(
        (game, played, state, move)
        for game, played, state, move in _turns_with_a_token()
        if isinstance(move, kind)
        and game["players"] == 2
        and all(state.bank[:GOLD])
        and not (any(move.returned) or move.noble or getattr(move, "payment", None))
    )
    return (
        import_game(game, played - earlier),
        NAMES[state.mover].lower(),
        without_extra_token(move),
        game["moves"][played - 1],
    )
