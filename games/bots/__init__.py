"""Computer players. Like the engine, they use no Django and no clock. A bot sees only its own seat's view."""

from .levels import LEVELS, choose

__all__ = ["LEVELS", "choose"]
