"""The words that players may type in each language, as data. To add a language, write its file and list it here."""

from collections.abc import Mapping

from .en import ENGLISH
from .fa import PERSIAN
from .schema import Vocabulary

VOCABULARIES: Mapping[str, Vocabulary] = {"en": ENGLISH, "fa": PERSIAN}

__all__ = ["VOCABULARIES", "Vocabulary"]
