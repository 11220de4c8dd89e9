"""Gathers what the mail templates need to show one game to one seat."""

from dataclasses import dataclass

from games.clocks.deadlines import deadline_to_show
from games.core import links
from games.core.loaded_game import LoadedGame
from games.models import Seat
from games.notices.channel import NoticeContext
from games.notices.game_title import title_among
from games.play.board import Board, ShownSeat, build_board
from games.play.clock_status import why_clock_waits
from games.play.stand_in import stand_in_plays, stand_in_waits
from games.text import _, command_word, format_datetime, language
from games.text.modules import words_for
from games.text.rules import timeout_rule
from games.tournaments.game_wording import end_date_sentence, pairing_of
from games.tournaments.goal_wording import city_comes_first

from .chat import Chat, unseen_chat
from .glance import Glance, glance_at, short_names
from .latest_moves import LatestMoves, latest_moves
from .move_links import Mailto, MoveLinks, mailto, move_links


@dataclass
class TableContext:
    seat_id: int
    board: Board
    seats: list[ShownSeat]  # the reader's first, then in the order of play
    names: list[str]  # by seat, shortened
    title: str  # the game's own title, or else its rivals; with its code
    code: str
    own_title: str  # may be empty
    link: str  # the signed link to the seat's page
    mailto: Mailto
    my_turn: bool
    waiting: bool  # for a rival's move
    move_links: MoveLinks  # empty unless it is the reader's turn
    deadline: list[str]  # when, and what then, while the reader's clock runs; and a tournament's end date
    last_round: str  # a sentence, or empty
    alerts: list[str]
    moves: LatestMoves
    glance: Glance | None  # only on the reader's turn
    chat: Chat


def table_context(context: NoticeContext, loaded: LoadedGame, seat: Seat, position: int, token: str) -> TableContext:
    """Build the context for the game as it was at `position`. `token` is that of the reply address."""
    board = build_board(loaded, seat.number, context.now, position)
    names, view = [each.name for each in board.seats], board.view
    playing = not loaded.state.over and not view.hands[seat.number].out
    my_turn = playing and position == loaded.game.position and view.mover == seat.number
    short, own_title = short_names(names), loaded.game.title
    alerts, chat = _alerts(context, board), unseen_chat(context, loaded, seat, names)
    if position == loaded.game.position and (clock_status := why_clock_waits(loaded, seat, context.now)):
        alerts.append(clock_status)
    if stand_in_is_coming := playing and stand_in_waits(seat, context.now):
        alerts.append(
            _("The stand-in is about to play for you here. To stop it, reply “{back}”.", back=command_word("back"))
        )
    clock_runs = my_turn and not stand_in_is_coming and not stand_in_plays(loaded, seat, context.now)
    return TableContext(
        seat_id=seat.pk,
        board=board,
        seats=board.seats[seat.number :] + board.seats[: seat.number],
        names=short,
        title=shown_title(own_title, short, seat),
        code=seat.game_id[:4],
        own_title=own_title,
        link=links.seat(seat),
        mailto=mailto(token),
        my_turn=my_turn,
        waiting=playing and view.mover != seat.number,
        move_links=move_links(view, language()) if my_turn else MoveLinks(),
        deadline=_describe_deadlines(context, loaded, clock_runs) if playing else [],
        alerts=alerts,
        last_round=words_for(view.rules).last_round(view) if view.last_round else "",
        moves=latest_moves(loaded, seat, position, short),
        glance=glance_at(view, short) if my_turn else None,
        chat=chat._replace(sentences=[each for each in chat.sentences if each not in alerts]),
    )


def shown_title(own_title: str, names: list[str], seat: Seat) -> str:
    """Return a game's name inside a mail: its own title, or else its rivals. `names` are those of all seats."""
    if own_title:
        return _("{title} ({code})", title=own_title, code=seat.game_id[:4])
    return title_among(names, seat)


def _describe_deadlines(context: NoticeContext, loaded: LoadedGame, clock_runs: bool) -> list[str]:
    game, player, pairing = loaded.game, context.player, pairing_of(loaded.game)
    deadline = deadline_to_show(game, player, context.now) if clock_runs and game.seconds_per_move else None
    end_date = [end_date_sentence(pairing, player.zone)] if pairing else []
    if deadline is None:
        return end_date
    if pairing and pairing.round.ends_at and pairing.round.ends_at <= deadline:
        closing = _("If this game is unfinished then, it is closed and ranked by score.")
        return [*end_date, closing, *city_comes_first(game.rule_set)]
    when = format_datetime(deadline, player.zone)
    if deadline < context.now:
        return [_("Your time ran out on {when}.", when=when), *end_date]
    return [_("Move by {when}.", when=when), timeout_rule(game.on_timeout), *end_date]


def _alerts(context: NoticeContext, board: Board) -> list[str]:
    """Return the warnings shown above the table: stand-ins, vacations and unreachable players."""
    alerts = []
    for seat in board.seats:
        if seat.hand.out:
            continue
        if seat.is_viewer:
            if seat.stand_in:
                alerts.append(
                    _("The stand-in holds your seat. Reply “{back}” to take it again.", back=command_word("back"))
                )
            continue
        if seat.away_until:
            until = format_datetime(seat.away_until, context.player.zone)
            alerts.append(_("{name} is away until {when}.", name=seat.name, when=until))
        if seat.stand_in:
            alerts.append(_("The stand-in plays for {name}.", name=seat.name))
        if seat.unreachable:
            alerts.append(_("Mail does not reach {name}.", name=seat.name))
    return alerts
