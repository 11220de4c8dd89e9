"""All that a mail shows of one table to one seat."""

from dataclasses import dataclass

from games import links
from games.boards import Board, ShownSeat, board
from games.clocks.deadlines import deadline_to_tell
from games.engine.events import events_since_turn
from games.models import Move, Seat
from games.play.turns import stands_in
from games.tables import Table
from games.wording import _, language, moment, words
from games.wording.events import describe, headline
from games.wording.guide import timeout_rule

from .chat import Chat, unseen_chat
from .notes import Occasion
from .subjects import title_among
from .taps import Mailto, Taps, mailto, taps_for

MOST_EVENTS = 8


@dataclass
class Sight:
    board: Board
    seats: list[ShownSeat]  # the reader's first, then in the order of play
    title: str
    link: str  # signed
    address: str  # for replies
    mailto: Mailto
    my_turn: bool
    waiting: bool  # for a rival's move
    taps: Taps  # none unless it is the reader's turn
    deadline: str  # in sentences; empty unless the reader's clock runs
    alerts: list[str]
    events: list[str]
    latest: str  # the last event, in short
    chat: Chat


def sight_of(occasion: Occasion, table: Table, seat: Seat, position: int, token: str) -> Sight:
    shown = board(table, seat.number, occasion.now, position)
    names, view = [each.name for each in shown.seats], shown.view
    playing = not table.state.over and not view.hands[seat.number].out
    my_turn = playing and position == table.game.position and view.mover == seat.number
    events = events_since_turn(table.history.until(position), seat.number)[-MOST_EVENTS:]
    told = [(event, names, table.played.sources[event.number - 1] == Move.Source.STAND_IN) for event in events]
    alerts, chat = _alerts(occasion, shown), unseen_chat(occasion, table, seat, names)
    return Sight(
        board=shown,
        seats=shown.seats[seat.number :] + shown.seats[: seat.number],
        title=title_among(names, seat),
        link=links.seat(seat),
        address=links.reply_address(token),
        mailto=mailto(token, _("Splendor")),
        my_turn=my_turn,
        waiting=playing and view.mover != seat.number,
        taps=taps_for(view, language()) if my_turn else Taps(),
        deadline=_deadline(occasion, table) if my_turn and not stands_in(table, seat, occasion.now) else "",
        alerts=alerts,
        events=[describe(*each) for each in told],
        latest=headline(*told[-1]) if told else "",
        chat=chat._replace(sentences=[each for each in chat.sentences if each not in alerts]),
    )


def _deadline(occasion: Occasion, table: Table) -> str:
    game, player = table.game, occasion.player
    deadline = deadline_to_tell(game, player, occasion.now) if game.seconds_per_move else None
    if deadline is None:
        return ""
    if deadline < occasion.now:
        return _("Your time ran out on {when}.", when=moment(deadline, player.zone))
    return " ".join([_("Move by {when}.", when=moment(deadline, player.zone)), timeout_rule(game.on_timeout)])


def _alerts(occasion: Occasion, shown: Board) -> list[str]:
    alerts = [_("This is the last round.")] if shown.view.last_round else []
    for seat in shown.seats:
        if seat.hand.out:
            continue
        if seat.is_viewer:
            if seat.stand_in:
                alerts.append(_("The stand-in holds your seat. Reply “{back}” to take it again.", back=words("back")))
            continue
        if seat.away_until:
            until = moment(seat.away_until, occasion.player.zone)
            alerts.append(_("{name} is away until {when}.", name=seat.name, when=until))
        if seat.stand_in:
            alerts.append(_("The stand-in plays for {name}.", name=seat.name))
        if seat.unreachable:
            alerts.append(_("Mail does not reach {name}.", name=seat.name))
    return alerts
