"""Gives the display name of a seat: its player's name, its bot's level, or a label for an erased player."""

from .language import _


def seat_name(name: str, bot: str) -> str:
    if bot:
        return {"easy": _("Easy bot"), "medium": _("Medium bot"), "hard": _("Hard bot"), "master": _("Master bot")}[bot]
    return name or _("Former player")
