"""Computer players. Like the engine they use no Django and no clock, and they see only their seat's view."""

from .levels import LEVELS, choose

__all__ = ["LEVELS", "choose"]
