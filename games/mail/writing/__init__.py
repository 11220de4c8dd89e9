"""From an occasion to the words of its mail. Each kind of mail is a function that returns a `Note`."""

from . import accounts, answers, digest, lobby, news, turns  # noqa: F401  each registers its kinds
from .envelope import write
from .notes import Note, Occasion, writes

__all__ = ["Note", "Occasion", "write", "writes"]
