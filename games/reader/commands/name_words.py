"""Tells whether some words can be a name: of a person, a place or a language."""

from games.engine.vocabulary import VOCABULARIES

from .calendar_words import calendar_terms
from .phrases import DOUBTS, FUNCTION_WORDS, PLEASE
from .sentence_templates import word_key

MAX_NAME_WORDS = 5
_QUOTES = " \"'“”«»"
_LANGUAGE_CODES = {
    word_key(name): code
    for vocabulary in VOCABULARIES.values()
    for code, names in vocabulary.languages.items()
    for name in names
}


def language_named(text: str) -> str | None:
    """Return the code of the language that the text names, in any language."""
    return _LANGUAGE_CODES.get(word_key(text))


def could_be_a_name(text: str) -> bool:
    """Return whether the text is a few words that do not go on a sentence, as "your price" does after "name"."""
    words = text.strip(_QUOTES).split()
    if not 0 < len(words) <= MAX_NAME_WORDS or text.endswith(("?", "؟")):
        return False
    if words[0][0].isupper() and words[-1][0].isupper():
        words = [words[0], words[-1]]  # "Jo the Great"
    elif len(words) > (2 if text[0].islower() else 3):  # Persian has no capitals to go by
        return False
    return not any(word in FUNCTION_WORDS or word in PLEASE or word in DOUBTS for word in words)


def looks_like_a_name(text: str) -> bool:
    """Like `could_be_a_name`, but for a sentence that may mean something else: "call me crazy", "call me Monday"."""
    text = text.strip(_QUOTES)
    if not could_be_a_name(text) or text[0].islower() or text.split()[-1][0].islower() or not text[0].isalpha():
        return False
    return any(term.kind in ("unknown", "month", "jalali month") for term in calendar_terms(text))
