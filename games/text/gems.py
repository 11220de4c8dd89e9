from functools import lru_cache

from games.engine import Tokens
from games.engine.vocabulary import VOCABULARIES

from .language import _, digits, join_list, language


def gem_name(gem: int) -> str:
    """The word that commands use."""
    return VOCABULARIES[language()].colours[gem][0]


def tokens_in_words(tokens: Tokens, ones: bool = True) -> str:
    """ "2 red and 1 gold"; without `ones`, "2 red and gold"."""
    return _in_words(tuple(tokens), ones, language())


@lru_cache(maxsize=4096)
def _in_words(tokens: Tokens, ones: bool, active_language: str) -> str:
    parts = [f"{digits(n)} {gem_name(gem)}" if ones or n > 1 else gem_name(gem) for gem, n in enumerate(tokens) if n]
    return join_list(parts) if parts else _("nothing")
