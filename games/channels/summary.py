"""Words a notice about a game in a title and a line or two, with only what a spectator can see."""

from datetime import datetime
from typing import NamedTuple

from games.clocks.deadlines import deadline_to_show
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.text import _, format_datetime
from games.text.modules import words_for
from games.tournaments.game_wording import end_date_sentence, outcome_sentences, pairing_of


class Summary(NamedTuple):
    title: str
    lines: list[str]
    deadline: datetime | None = None


def summarize(context: NoticeContext) -> Summary:
    """Summarize a turn, a reminder, a timeout or a result, in the active language."""
    loaded, seat = context.game_and_seat
    game = game_title(loaded, seat)
    match context.notice:
        case kinds.Result():
            return Summary(_("Game over: {game}", game=game), outcome_sentences(loaded, pairing_of(loaded.game)))
        case kinds.Timeout(forfeit=forfeit):
            line = _("You have forfeited the game.") if forfeit else _("A stand-in moved for you.")
            return Summary(_("Your time ran out: {game}", game=game), [line])
        case kinds.Turn():
            title = _("Your turn: {game}", game=game)
        case _:
            title = _("Still your turn: {game}", game=game)
    last_move = loaded.last_move(None)
    lines = [last_move] if last_move else []
    if loaded.state.rules.module and loaded.state.last_round:  # the city may have been met before the last move
        lines.append(words_for(loaded.state.rules).last_round(loaded.state))
    if deadline := deadline_to_show(loaded.game, context.player, context.now):
        lines.append(_("Move by {when}.", when=format_datetime(deadline, context.player.zone)))
    if pairing := pairing_of(loaded.game):
        lines.append(end_date_sentence(pairing, context.player.zone))
    return Summary(title, lines, deadline)
