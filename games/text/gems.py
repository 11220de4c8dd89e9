"""Names gem colours and amounts of tokens in the active language."""

from functools import lru_cache

from games.engine import Tokens
from games.engine.vocabulary import VOCABULARIES

from .language import _, digits, join_list, language


def gem_name(gem: int) -> str:
    """Return the colour's name, as it is written in commands."""
    return VOCABULARIES[language()].colours[gem][0]


def tokens_in_words(tokens: Tokens, ones: bool = True) -> str:
    """Return a phrase such as "2 red and 1 gold", or "red and blue" if `ones` is false and there is one of each."""
    return _cached_tokens_in_words(tuple(tokens), ones or max(tokens) > 1, language())


@lru_cache(maxsize=4096)
def _cached_tokens_in_words(tokens: Tokens, ones: bool, active_language: str) -> str:
    """Build the phrase. `active_language` is only there to be part of the cache key."""
    parts = [f"{digits(n)} {gem_name(gem)}" if ones else gem_name(gem) for gem, n in enumerate(tokens) if n]
    return join_list(parts) if parts else _("nothing")
