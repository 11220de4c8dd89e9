"""Words the remarks that a game shows between its moves: chat, hints, and players going away or coming back."""

from datetime import datetime
from zoneinfo import ZoneInfo

from .language import _
from .times import format_datetime


def describe_remark(kind: str, name: str, text: str, zone: ZoneInfo) -> str:
    """Return the sentence for a `Remark` of this kind. For "away", `text` is the ISO time of the return."""
    match kind:
        case "hint":
            return _("{name} asked for a hint.", name=name)
        case "away":
            return _(
                "{name} is away until {when}.", name=name, when=format_datetime(datetime.fromisoformat(text), zone)
            )
        case "back":
            return _("{name} is back.", name=name)
    return _("{name}: “{text}”", name=name, text=text)
