"""What the table of a guided game shows its learner above the board, and which other tables offer the lesson."""

from typing import NamedTuple

from games.engine import Take, Tokens
from games.engine.gems import NO_TOKENS
from games.text.lesson import Tip, closing_words, tip_for

from .access import Access


class Marks(NamedTuple):
    """What game/board.html points out."""

    taken: Tokens
    card: int
    deck: int = 0
    extras: tuple[()] = ()  # the lesson has no trading post to give an extra token


class LessonPanel(NamedTuple):
    """Both `tip` and `closing` are empty in the replay."""

    tip: Tip | None = None
    marked: Marks | None = None
    closing: str = ""


def lesson_panel(access: Access, position: int) -> LessonPanel | None:
    loaded = access.loaded
    if not loaded.game.guided or access.seat is None:
        return None
    if position != loaded.game.position:
        return LessonPanel()
    view = loaded.history.view(access.viewer)
    if view.over:
        return LessonPanel(closing=closing_words(view))
    tip = tip_for(view, loaded.names)
    return LessonPanel(tip, Marks(tip.move.tokens if isinstance(tip.move, Take) else NO_TOKENS, tip.card))


def offers_lesson(access: Access) -> bool:
    """Offer it to a player who has never finished a game."""
    game, player = access.loaded.game, access.player
    if player is None or game.guided or game.continued_at is not None:
        return False
    return not player.seats.filter(place__isnull=False).exists()
