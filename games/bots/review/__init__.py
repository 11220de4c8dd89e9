"""Reviews a finished game: each seat's chance after every move, a mark for every move, and why the worst were bad.

Importing this is cheap. Only `review` searches, so only it must be called in a thinking process.
"""

from .budget import Budget
from .marks import mark_of
from .whole_game import review

__all__ = ["Budget", "mark_of", "review"]
