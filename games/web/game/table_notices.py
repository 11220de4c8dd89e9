"""What the table page tells a player beyond the table itself, as their mail does. Each is shown while it is true."""

from dataclasses import dataclass

from games.engine.events import event
from games.models import Seat
from games.play import plans
from games.play.moves import PLAYER_SOURCES
from games.text import _
from games.text.events import headline

from .access import Access
from .history_and_chat import ChatLine

_MAX_NEW_REMARKS = 2


@dataclass(frozen=True)
class TableNotice:
    key: str  # the same for as long as it is the same news, so that a dismissed notice stays dismissed
    text: str
    commands: tuple[tuple[str, str], ...] = ()  # buttons, each a command and its label


def table_notices(access: Access) -> list[TableNotice]:
    seat, loaded = access.seat, access.loaded
    if seat is None or not access.playing:
        return []
    found = [_undo_request(access, seat), _stand_in(access, seat), _dropped_plan(access, seat), _nudge(access, seat)]
    if seat.undo_refused_at == loaded.game.position and seat.undo_refused_by is not None:
        refusal = _("{name} said no to the undo.", name=loaded.names[seat.undo_refused_by])
        found.append(TableNotice(f"refused-{loaded.game.position}", f"{refusal} {_('The move stands.')}"))
    return [notice for notice in found if notice]


def new_remarks(access: Access, chat: list[ChatLine]) -> list[ChatLine]:
    """Return the latest of what the others have said since the player last moved or spoke."""
    spoke = max((line.number for line in chat if line.by_viewer and line.seat is not None), default=0)
    moved = _last_own_entry(access)
    new = [line for line in chat if line.number > spoke and line.position >= moved and not line.by_viewer]
    return new[-_MAX_NEW_REMARKS:]


def _undo_request(access: Access, seat: Seat) -> TableNotice | None:
    loaded = access.loaded
    consent = loaded.game.undo_consent
    number = loaded.history.last_move_of(consent[0]) if consent and seat.number not in consent else None
    if number is None:
        return None
    asks = _("{name} asks for an undo", name=loaded.names[consent[0]])
    move = headline(event(loaded.history, number, seat.number), loaded.names)
    rule = _("If everyone agrees before the next move, that is taken back, with all that followed it.")
    commands = (("agree", _("Agree")), ("disagree", _("Disagree")))
    return TableNotice(f"undo-{loaded.game.position}-{consent[0]}", f"{asks}: {move} {rule}", commands)


def _stand_in(access: Access, seat: Seat) -> TableNotice | None:
    if seat.stand_in:
        key = f"stand-in-{_last_own_entry(access)}"
        return TableNotice(key, _("The stand-in holds your seat."), (("back", _("Take my seat back")),))
    number = access.loaded.history.last_move_of(seat.number)
    if seat.timeouts and number and access.loaded.by_stand_in(number):
        return TableNotice(f"timeout-{number}", f"{_('Your time ran out')}. {_('A stand-in moved for you.')}")
    return None


def _dropped_plan(access: Access, seat: Seat) -> TableNotice | None:
    dropped = seat.dropped_plan
    if not dropped or seat.plan or _last_own_entry(access) > dropped["position"]:
        return None
    if dropped["choices"]:
        history = access.loaded.history.until(dropped["position"])
        text = " ".join(plans.explain_dropped_plan(history, dropped["choices"]))
    else:
        text = plans.plan_dropped_by_undo()
    return TableNotice(f"plan-{dropped['position']}", text)


def _nudge(access: Access, seat: Seat) -> TableNotice | None:
    loaded, game = access.loaded, access.loaded.game
    nudges = [(other.nudged_at, other.number) for other in loaded.seats if other.nudged_at and other is not seat]
    if loaded.mover is not seat or not nudges:
        return None
    at, by = max(nudges)
    if game.moves.filter(position=game.position - 1, at__gte=at).exists():
        return None
    return TableNotice(f"nudge-{at.timestamp():.0f}", _("{name} sends you a friendly nudge.", name=loaded.names[by]))


def _last_own_entry(access: Access) -> int:
    """Return the position after the last entry that the player sent themselves, or 0."""
    history, sources = access.loaded.stored
    numbers = range(history.position, 0, -1)
    return next((n for n in numbers if sources[n - 1] in PLAYER_SOURCES and history.actor(n) == access.viewer), 0)
