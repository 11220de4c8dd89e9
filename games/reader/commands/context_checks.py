"""Decides, from the whole text, which of the clauses that look like commands are meant as commands."""

from games.engine.lexer import ACTIONS, Kind, might_be_move, normalize, tokenize
from games.engine.parsing import MAX_MOVE_LENGTH

from .calendar_words import calendar_terms
from .command_sentences import MAX_CLAUSE_LENGTH, Part
from .game_option_words import option_kinds
from .phrases import AWAY_NOTES, HESITATIONS, PAST_MOVES, PLEASE, RETRACTIONS
from .sentence_grammar import Match, Strength
from .sentence_templates import word_key

_MAX_AWAY_NOTE_LENGTH = 5000
_ANSWERS = ("accept", "decline")
_LIKE_ANSWERS = (*_ANSWERS, "agree", "disagree", "rematch", "new")  # in a reply to an invitation


def settle(parts: list[Part], sentences: list[Part], in_lobby: bool) -> None:
    """Withdraw, complete or join the matches of these parts. The `sentences` are those not in their usual spelling."""
    _drop_in_away_note(parts)
    _drop_retracted(parts, sentences)
    _drop_corrections(parts, sentences)
    _drop_stop(parts)
    _drop_small_talk(parts, in_lobby)
    _join_vacation(parts)
    _join_game_options(parts)


def mentions_a_move(text: str) -> bool:
    """Return whether the text holds a gem, a card or a move's verb, in whatever sentence."""
    return any(
        word.kind in (Kind.GEM, Kind.DIGITS, Kind.NOUN) or word.name in ACTIONS
        for word in tokenize(text[:MAX_CLAUSE_LENGTH])
    )


def is_like_a_move(text: str) -> bool:
    """Return whether the text is a move in the usual notation, or nearly."""
    return 0 < len(text) <= MAX_MOVE_LENGTH and might_be_move(text)


def _matches(parts: list[Part], *names: str) -> list[tuple[Part, Match]]:
    return [(part, part.match) for part in parts if part.match and (not names or part.match.name in names)]


def _drop_in_away_note(parts: list[Part]) -> None:
    """Drop the heading of an out-of-office note, "Vacation until 5 Jan". A player may be out of the office too."""
    if not (candidates := _matches(parts, "vacation", "back")):
        return
    stock_phrases = AWAY_NOTES.found_in(" ".join(part.text for part in parts)[:_MAX_AWAY_NOTE_LENGTH])
    for part, match in candidates if stock_phrases else ():
        words_before_date = normalize(part.text).partition(normalize(match.argument) or "\n")[0].split()
        is_heading = len(words_before_date) <= 1 and not PLEASE.found_in(part.text)
        if (is_heading or match.strength < Strength.REQUEST) and (len(stock_phrases) > 1 or part.text[0].isupper()):
            part.match = None


def _drop_retracted(parts: list[Part], sentences: list[Part]) -> None:
    retracted = False
    for part in reversed(parts):
        if retracted and part.match and (part in sentences or part.match.name == "accept"):
            part.match = None
        elif part.is_prose:
            retracted = retracted or bool(RETRACTIONS.found_in(part.text))


def _drop_corrections(parts: list[Part], sentences: list[Part]) -> None:
    """Leave "I take that back" or "no" to the move reader, if it follows a move that is yet to be played."""
    has_past = has_move = has_exact_move = False
    read = 0
    for part, match in _matches(parts, "undo", "no", "cancel", "unsubscribe"):
        start, read = read, parts.index(part, read)
        for text in (each.text for each in parts[start:read] if each.is_prose):
            if PAST_MOVES.found_in(text):
                has_past = True
            elif mentions_a_move(text):
                has_move, has_exact_move = True, has_exact_move or is_like_a_move(text)
        is_report = has_past and not has_exact_move
        is_correction = {"undo": part in sentences, "unsubscribe": _is_bare_stop(part.text)}.get(match.name, True)
        if has_move and is_correction and not is_report:
            part.match, part.retracts = None, True


def _drop_stop(parts: list[Part]) -> None:
    """Let a bare "stop" unsubscribe only if the mail says nothing else."""
    if sum(not part.courtesy for part in parts) > 1:
        for part, _match in _matches(parts, "unsubscribe"):
            part.match = None if _is_bare_stop(part.text) else part.match


def _is_bare_stop(text: str) -> bool:
    return word_key(text) == "stop"


def _drop_small_talk(parts: list[Part], in_lobby: bool) -> None:
    prose = [part for part in parts if part.is_prose]
    answered = in_lobby and any(match.strength is Strength.REQUEST for _part, match in _matches(parts, *_ANSWERS))
    declined = in_lobby and bool(_matches(parts, "decline"))
    has_move = any(mentions_a_move(part.text) for part in prose)
    hesitates = any(part.is_question or HESITATIONS.found_in(part.text) for part in prose)
    for part, match in _matches(parts):
        if match.strength is not Strength.REMARK or match.name == "away":
            continue
        if in_lobby and match.name in _LIKE_ANSWERS:
            if answered or (declined and match.name != "decline"):  # "Sounds fun, but I can't"
                part.match, part.absorbed = None, True
            elif match.name != "decline" and hesitates:
                part.match = None
        elif has_move and not in_lobby:
            part.match = None


def _join_vacation(parts: list[Part]) -> None:
    """Give a request such as "pause my games" the date from another clause. "I am away" alone asks for nothing."""
    requests, statements = _matches(parts, "vacation"), _matches(parts, "away")
    dated = [match.argument for _part, match in (*requests, *statements) if _has_date(match.argument)]
    modes = [match.argument for _part, match in requests if not _has_date(match.argument)]
    for part, match in requests if modes else ():
        argument = match.argument if _has_date(match.argument) else next(iter(dated), "")
        part.match = match._replace(argument=" ".join([argument, *modes]).strip())
    for part, _match in statements:
        part.match, part.absorbed = None, bool(requests)


def _has_date(argument: str) -> bool:
    return any(term.kind not in ("stand-in", "pause") for term in calendar_terms(argument))


def _join_game_options(parts: list[Part]) -> None:
    """Make one `new` of all that describes the game, such as "classic rules please" in a clause of its own."""
    requests = _matches(parts, "new")
    if not requests:
        return
    options: list[str] = []
    for part in parts:
        if part.match and part.match.name == "new":
            # A subject and a first line often say the same.
            options += [part.match.argument] if part.match.argument.lower() not in map(str.lower, options) else []
        elif not part.courtesy and _describes_game(part):
            options.append(part.text.strip(" .,!،"))
            part.match, part.absorbed = None, True
    for part, match in requests:
        part.match = match._replace(argument=", ".join(filter(None, options)))


def _describes_game(part: Part) -> bool:
    """Return whether the clause is only options. An address alone may be a signature's, so it needs a "with"."""
    kinds = option_kinds(part.text) if len(part.text) <= MAX_CLAUSE_LENGTH else None
    return bool(kinds and kinds - {"number", "with"} and ("address" not in kinds or "with" in kinds))
