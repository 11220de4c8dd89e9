"""Decides what a whole reply means: a move to play, a question to ask, or no move."""

from collections.abc import Collection, Mapping, Sequence

from games.engine import Take, View
from games.engine.parsing import MAX_MOVE_LENGTH

from .candidates import Candidate
from .corrections import corrected_moves
from .doubt import MAX_CHANCE, doubt_about
from .extra_token import other_colour
from .objections import objection_to
from .other_words import has_other_words, is_manners, stands_alone
from .outcomes import Ask, Play, Reading, Reason
from .powers import move_in_notation
from .reply import MAX_CANDIDATES, Reply, analyse
from .sentences import Sentence

MAX_TEXT_LENGTH = 20_000
_Weights = Mapping[str, float] | None


def read_move(lines: Sequence[str], view: View, names: Collection[str] = (), weights: _Weights = None) -> Reading:
    """Read a player's lines as the mover of `view`. `names` are the players', which may greet or sign.

    `weights` replaces the doubt model's own, for training.
    """
    written = [line for line in lines if line]
    if len(written) == 1 and (move := move_in_notation(written[0], view)):  # most replies, and every tap
        return Play(move)
    is_too_long = sum(map(len, written)) > MAX_TEXT_LENGTH
    reply = analyse("\n".join(lines)[:MAX_TEXT_LENGTH].split("\n") if is_too_long else lines, view, names)
    candidates = _worth_judging(reply)
    if not candidates:
        return None
    if is_too_long:
        return Ask(Reason.LONG_TEXT, meant=candidates[0].moves, in_passing=not stands_alone(candidates[0]))
    if len(candidates) > MAX_CANDIDATES or (len(candidates) > 1 and stands_alone(candidates[0])):
        return _two_moves(candidates, reply, view)
    return _judge(candidates, reply, view, weights)


def _worth_judging(reply: Reply) -> list[Candidate]:
    """Return the candidates that stand alone, else those that fit the table, else any with a verb."""
    alone = [each for each in reply.candidates if stands_alone(each) and _is_an_attempt(each, reply)]
    fitting = [each for each in reply.candidates if each.fits_table]
    if alone and not any(each.has_verb or not each.unclear for each in alone):  # a bare number, under a sentence
        alone = [] if any(each.has_verb for each in fitting) else alone
    found = alone or fitting or [each for each in reply.candidates if each.has_verb]
    different: dict[object, Candidate] = {}
    for candidate in sorted(found, key=lambda each: not each.has_verb):
        different.setdefault(candidate.moves, candidate)
    return list(different.values())


def _is_an_attempt(candidate: Candidate, reply: Reply) -> bool:
    """Return whether a sentence that says nothing else was meant as a move, unlike a lone "Ruby" or a room's number."""
    if candidate.has_verb or candidate.fits_table:
        return True
    move = next(iter(candidate.moves), None)
    return len(reply.candidates) == 1 and isinstance(move, Take) and sum(move.tokens) > 1


def _two_moves(candidates: list[Candidate], reply: Reply, view: View) -> Ask:
    first, *others = sorted(candidates, key=lambda each: (not each.has_verb, reply.sentences.index(each.sentence)))
    if all(each.unclear and not each.has_verb for each in others) and (
        corrected := corrected_moves(first, others[0].sentence, view)
    ):
        return Ask(Reason.DOUBT, others[0].sentence.text, (*corrected, *first.moves))
    return Ask(Reason.TWO_MOVES, meant=tuple(move for each in (first, *others) for move in each.moves))


def _judge(candidates: list[Candidate], reply: Reply, view: View, weights: _Weights) -> Reading:
    verdicts = [(_chance_and_question(each, reply, view, weights), each) for each in candidates]
    verdicts.sort(
        key=lambda pair: (pair[0][1] is not None, pair[1].unclear is not None, not pair[1].has_verb, pair[0][0])
    )
    (_chance, question), best = verdicts[0]
    rivals = [
        each
        for (_chance, asked), each in verdicts[1:]
        if asked is None and each.has_verb >= best.has_verb and not each.unclear
    ]
    if question is None and rivals:
        return _two_moves([best, *rivals], reply, view)
    if not stands_alone(best) and question and (not best.fits_table or (best.unclear and not best.has_verb)):
        return None  # "buy 2, get 1 free", or "the 43 bus"
    if best.unclear:
        return Ask(
            best.unclear,
            best.quote,
            best.moves,
            in_passing=(bool(question) or not best.has_verb) and not stands_alone(best),
        )
    if question:
        return question._replace(in_passing=not stands_alone(best))
    if len(best.sentence.text) > MAX_MOVE_LENGTH:
        return Ask(Reason.LONG_SENTENCE, meant=best.moves)
    return Play(best.moves[0], has_other_words(reply.sentences, best))


def _chance_and_question(candidate: Candidate, reply: Reply, view: View, weights: _Weights) -> tuple[float, Ask | None]:
    """Return the chance that the player does not want this move now and, if it is too high, what to ask."""
    if objection := objection_to(candidate, reply):
        chance, (reason, sentence) = 1.0, objection
    elif with_a_colour := other_colour(candidate, reply.sentences, view):
        chance, reason, sentence = 1.0, Reason.DOUBT, with_a_colour
    elif all(
        move_in_notation(each.text, view) if each is candidate.sentence else is_manners(each)
        for each in reply.sentences
    ):
        return 0, None
    else:
        reason, (chance, sentence) = Reason.DOUBT, doubt_about(candidate, reply, view, weights)
    if chance <= MAX_CHANCE:
        return chance, None
    others = (
        move
        for each in reply.candidates
        if each.fits_table and each.has_verb and each is not candidate
        for move in each.moves
    )
    corrected = [move for each in _with_the_next(reply, sentence) for move in corrected_moves(candidate, each, view)]
    return chance, Ask(reason, sentence.text, (*corrected, *candidate.moves, *others))


def _with_the_next(reply: Reply, sentence: Sentence) -> list[Sentence]:
    """Return the doubtful sentence and the one after it, which may hold the correction."""
    at = reply.sentences.index(sentence)
    return reply.sentences[at : at + 2]
