"""The plain phrases of every language's `Sentences`, as patterns to search in a text."""

from collections.abc import Callable

from games.engine.lexer import normalize, phrase_pattern
from games.engine.vocabulary import VOCABULARIES
from games.engine.vocabulary.schema import Sentences, Words

from .sentence_templates import word_key

LANGUAGES = [vocabulary.sentences for vocabulary in VOCABULARIES.values() if vocabulary.sentences]


class Phrases:
    """One list of phrases, in all languages."""

    def __init__(self, of: Callable[[Sentences], Words]) -> None:
        phrases = [phrase for language in LANGUAGES for phrase in of(language)]
        self._pattern, self._keys = phrase_pattern(phrases), set(map(word_key, phrases))

    def __contains__(self, text: str) -> bool:
        """Return whether the whole text is one of the phrases."""
        return word_key(text) in self._keys

    def begin(self, text: str) -> bool:
        """Return whether the text begins with one of the phrases."""
        return bool(self._pattern.match(normalize(text[:60])))

    def found_in(self, text: str) -> set[str]:
        return set(self._pattern.findall(normalize(text)))

    def removed_from(self, text: str) -> str:
        return self._pattern.sub(" ", normalize(text))


PLEASE = Phrases(lambda language: language.please)
CONJUNCTIONS = Phrases(lambda language: language.conjunctions)
REFUSALS = Phrases(lambda language: language.refusals)
DOUBTS = Phrases(lambda language: language.doubts)
HARMLESS_DOUBTS = Phrases(lambda language: language.harmless_doubts)
RETRACTIONS = Phrases(lambda language: language.retractions)
HESITATIONS = Phrases(lambda language: language.hesitations)
PAST_MOVES = Phrases(lambda language: language.past_moves)
IDIOMS = Phrases(lambda language: language.idioms)
REGARDS = Phrases(lambda language: language.regards)
AWAY_NOTES = Phrases(lambda language: language.away_notes)
FUNCTION_WORDS = Phrases(lambda language: language.function_words)
NO_RIVALS = Phrases(lambda language: language.no_rivals)
RIVAL_FILLERS = Phrases(lambda language: language.rival_fillers)
