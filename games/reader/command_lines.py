"""Reading one line as a request: a command that is no move."""

from typing import NamedTuple

from games.engine.lexer import might_be_move, normalize, phrase_key
from games.engine.parsing import MAX_MOVE_LENGTH
from games.engine.vocabulary import VOCABULARIES
from games.play.plans import first_choice

from .calendar_words import calendar_terms, is_date_or_time
from .courtesies import strip_courtesies

_LONGEST_REQUEST = 4  # words
AROUND = " \"'`“”„‘’«»*_.!۔:,،"
_NO_COMMANDS = ("else", "then", "on", "off", "plan")
_SWITCHES = {
    phrase_key(word) for words in VOCABULARIES.values() for name in ("on", "off") for word in words.requests[name]
}
_PHRASES = [
    (name, phrase) for words in VOCABULARIES.values() for name, phrases in words.requests.items() for phrase in phrases
]
_BARE = {phrase_key(phrase): name for name, phrase in _PHRASES if name not in _NO_COMMANDS}
_TAKE_WORDS = ("say", "plan", "vacation", "quiet", "digest", "receipts", "time zone", "language", "bot", "new")
_LEADING = {phrase_key(phrase): name for name, phrase in _PHRASES if name in _TAKE_WORDS}
SMALL_WORDS = {
    phrase_key(word)
    for words in VOCABULARIES.values()
    for word in (*words.joiners, *words.fillers, *words.courtesies, *words.calendar["filler"])
}
_FIRST_LETTERS = {key[:2] for key in _BARE | _LEADING}
_VACATION_LAST = {
    phrase_key(word)
    for words in VOCABULARIES.values()
    if words.verbs_may_come_last
    for word in words.requests["vacation"]
}


class CommandLine(NamedTuple):
    name: str  # its key in the vocabulary
    rest: str = ""


def request_in(line: str) -> CommandLine | None:
    """The command that is no move, if this line is one."""
    return _named_first(line) or _vacation_named_last(line)


def _named_first(line: str) -> CommandLine | None:
    bare = "".join(strip_courtesies(line[:61]).strip(AROUND).split())
    if bare[:2] not in _FIRST_LETTERS:
        return None
    name = _BARE.get(bare) if len(line) <= 60 else None
    if name and not (name == "say" and " " in line.strip(AROUND)):  # in "say hello", the courtesy is the chat
        return CommandLine(name)
    pieces = line.lstrip(AROUND).split(maxsplit=_LONGEST_REQUEST)
    for length in range(min(_LONGEST_REQUEST, len(pieces)), 0, -1):
        if name := _LEADING.get(phrase_key("".join(pieces[:length]).rstrip(":,،"))):
            rest = " ".join(pieces[length:])
            request = CommandLine(name, rest if name == "say" else rest.strip(AROUND))
            return request if _is_meant(request) else None
    return None


def _vacation_named_last(line: str) -> CommandLine | None:
    length, _, last = line.strip(AROUND).rpartition(" ")
    kinds = (
        {term.kind for term in calendar_terms(length)}
        if len(line) <= 30 and phrase_key(last) in _VACATION_LAST
        else set()
    )
    return CommandLine("vacation", length) if "number" in kinds and "unknown" not in kinds else None


def _is_meant(request: CommandLine) -> bool:
    """ "Plan to visit on Sunday" and "Holiday greetings" are prose."""
    name, rest = request
    if name == "say":
        return True
    if name == "plan":
        return might_be_move(first_choice(normalize(rest[:MAX_MOVE_LENGTH])))
    if name in ("time zone", "language", "bot"):
        return len(rest.split()) <= 2
    if name == "new":
        said = [phrase_key(word.strip(AROUND)) for word in rest[:81].split()]
        strange = [at for at, word in enumerate(said) if word not in _BARE and word not in SMALL_WORDS]
        return len(rest) <= 80 and all(at and _BARE.get(said[at - 1]) == "bot" for at in strange)
    return len(rest) <= 80 and (phrase_key(rest) in _SWITCHES or is_date_or_time(rest))
