"""Writes a move, or any other history entry, as text such as `take red red`."""

from functools import lru_cache

from .gems import Tokens, list_gems
from .moves import Buy, Close, Entry, Pass, Reserve, ReserveDeck, Resign, Take, Undo
from .vocabulary import VOCABULARIES


@lru_cache(maxsize=4096)
def spell(entry: Entry, language: str = "en") -> str:
    """Return an entry as text. English gives the canonical form that records hold; `parse` reads any language."""
    words = VOCABULARIES[language]

    def clause(verb: str, tokens: Tokens | None) -> list[str]:
        gems = [words.colours[gem][0] for gem in list_gems(tokens or ())]
        return [words.verbs[verb][0], *gems] if gems else []

    match entry:
        case Resign():
            return f"{'forfeit' if entry.forfeit else 'resign'} seat {entry.seat}"
        case Undo():
            return f"undo to {entry.position}"
        case Close():
            return "close"
        case Take():
            parts = [*clause("take", entry.tokens), *clause("return", entry.returned)]
        case Reserve():
            parts = [words.verbs["reserve"][0], str(entry.card), *clause("return", entry.returned)]
        case ReserveDeck():
            parts = [words.verbs["reserve"][0], words.nouns["deck"][0], str(entry.level)]
            parts += clause("return", entry.returned)
        case Buy():
            parts = [words.verbs["buy"][0], str(entry.card), *clause("pay", entry.payment)]
            parts += [*clause("take", entry.taken), *clause("return", entry.returned)]
        case Pass():
            parts = [words.verbs["pass"][0]]
    if entry.noble is not None:
        parts += [words.nouns["noble"][0], str(entry.noble)]
    return " ".join(parts).translate(str.maketrans("0123456789", words.digits))
