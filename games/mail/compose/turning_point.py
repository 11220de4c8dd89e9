"""The paragraphs of a result mail that come from the game's review."""

from games.bots.review.findings import Findings, Turn
from games.core.loaded_game import LoadedGame
from games.engine import parse
from games.engine.events import event
from games.models import Seat
from games.notices.awaiting_review import has_own_move
from games.study.reviews import findings_of, review_jobs
from games.text import _
from games.text.reasons import chances_in_words, fault_in_words, move_in_words, reason_in_words


def turning_point(loaded: LoadedGame, seat: Seat) -> list[str]:
    """Tell of the seat's worst move or, if it made none, of the rivals' worst."""
    if not has_own_move(loaded, seat):
        return []
    is_queued = review_jobs(loaded.game).exists()  # asked first, since the job goes when the findings come
    findings = findings_of(loaded.game)
    if findings is None:
        return [_("The bot had not finished its review when this mail left. It will be on the page below.")] * is_queued
    score = _("Your accuracy, by the bot’s estimate: {accuracy}%.", accuracy=findings.accuracy[seat.number])
    if worst := findings.worst(seat.number):
        opening = _("Your turning point was move {number}, in round {round}.", **_place(loaded, worst[0]))
        return [f"{opening} {_story(loaded, worst[0])}", chances_in_words(worst[0].chance, worst[0].loss), score]
    flawless = _("The bot found no mistake in your moves.")
    if turn := _worst_of_table(findings):
        opening = _("The turning point was move {number}, in round {round}.", **_place(loaded, turn))
        return [f"{flawless} {opening} {_story(loaded, turn)}", score]
    return [flawless, score]


def _worst_of_table(findings: Findings) -> Turn | None:
    return max((turn for turn in findings.turns if turn.is_fault), key=lambda turn: turn.loss, default=None)


def _place(loaded: LoadedGame, turn: Turn) -> dict[str, int]:
    return {"number": turn.number, "round": loaded.history.states[turn.number - 1].round}


def _story(loaded: LoadedGame, turn: Turn) -> str:
    assert turn.reason
    played = fault_in_words(event(loaded.history, turn.number, turn.seat), loaded.names, turn.by_stand_in)
    better = _("The better move was {move}.", move=move_in_words(parse(turn.better)))
    return f"{played} {reason_in_words(turn.reason, loaded.names)} {better}"
