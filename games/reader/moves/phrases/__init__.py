"""The phrases of own words in each language, as data. They add to the notation in `engine/vocabulary/`."""

from .en import ENGLISH
from .fa import PERSIAN
from .schema import Phrases, Tag

PHRASES = {"en": ENGLISH, "fa": PERSIAN}

__all__ = ["PHRASES", "Phrases", "Tag"]
