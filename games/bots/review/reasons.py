"""Finds why one move is better than another, by comparing the lines that were searched after each.

A reason names only cards that the mover could see.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from games.engine import CARDS, GOLD, Buy, Move, Reserve, ReserveDeck, State, Take, View, winners
from games.engine.prices import nobles_due, shortfall

from ..analysis import Step
from .lines import known_cards
from .reason_kinds import Kind, Reason


class _Turn(NamedTuple):
    seat: int
    move: Move
    own_turn: int  # how many turns its seat has had in the line, this one included
    bought: int
    noble: int  # one that the card brought, and not one that was waiting
    points: int


class _Lines(NamedTuple):
    start: View
    played: list[_Turn]  # this and `better` are equally long, so that neither gains by being longer
    better: list[_Turn]
    after_played: State
    after_better: State
    real: list[_Turn]


def reason_for(start: View, played: Sequence[Step], better: Sequence[Step], real: Sequence[Step] = ()) -> Reason:
    """Say why the first move of `better` beats that of `played`. Both lines begin at `start`, the mover's view.

    `real` is what was really played from there, if anything was, so that the reason can tell a fact from a forecast.
    """
    length = min(len(played), len(better))
    lines = _Lines(
        start,
        _turns(start, played[:length]),
        _turns(start, better[:length]),
        played[0].after,
        better[0].after,
        _turns(start, real),
    )
    return next(filter(None, (find(lines) for find in _FINDERS)), Reason(Kind.UNCLEAR))


def _turns(start: View, line: Sequence[Step]) -> list[_Turn]:
    turns: list[_Turn] = []
    before = start
    for seat, move, after in line:
        old, new = before.hands[seat], after.hands[seat]
        own_turn = 1 + sum(turn.seat == seat for turn in turns)
        earned = set(new.nobles) - set(old.nobles) - set(nobles_due(before.nobles, old.bonuses))
        bought = move.card if isinstance(move, Buy) else 0
        turns.append(_Turn(seat, move, own_turn, bought, min(earned, default=0), new.points - old.points))
        before = after
    return turns


def _own(lines: _Lines, turns: list[_Turn]) -> list[_Turn]:
    return [turn for turn in turns if turn.seat == lines.start.mover]


def _purchase(turns: list[_Turn], card: int) -> _Turn | None:
    return next((turn for turn in turns if turn.bought == card), None)


def _wanted_cards(lines: _Lines) -> list[_Turn]:
    """Return the mover's purchases in the better line, but for those of guessed cards."""
    return [turn for turn in _own(lines, lines.better) if turn.bought in known_cards(lines.start)]


def _ended_game(lines: _Lines) -> Reason | None:
    def is_lost(state: State) -> bool:
        return state.over and lines.start.mover not in winners(state)

    return Reason(Kind.ENDED_GAME) if is_lost(lines.after_played) and not is_lost(lines.after_better) else None


def _same_action(lines: _Lines) -> Reason | None:
    played, better = lines.played[0].move, lines.better[0].move
    if replace(played, noble=None) == replace(better, noble=None):
        return Reason(Kind.OTHER_NOBLE, noble=better.noble or 0)
    match played, better:
        case (Buy(one), Buy(other)) | (Reserve(one), Reserve(other)) if one == other:
            return _short_of_card(lines) or Reason(Kind.OTHER_TOKENS)
        case Take(), Take() if played.tokens == better.tokens:
            return _short_of_card(lines) or Reason(Kind.OTHER_TOKENS)
    return None


def _left_card(lines: _Lines) -> Reason | None:
    move = lines.better[0].move
    if not isinstance(move, Buy | Reserve):
        return None
    forecast, real = _purchase(lines.played, move.card), _purchase(lines.real, move.card)
    if forecast is None or forecast.seat == lines.start.mover:
        return None
    if real and real.seat == forecast.seat:
        return Reason(Kind.LEFT_CARD, move.card, real.seat, real.noble, happened=True)
    return Reason(Kind.LEFT_CARD, move.card, forecast.seat, forecast.noble)


def _noble_sooner(lines: _Lines) -> Reason | None:
    came = [turn.own_turn for turn in _own(lines, lines.played) if turn.noble]
    for turn in _own(lines, lines.better):
        if turn.noble and turn.own_turn < min(came, default=turn.own_turn + 1):
            if turn.own_turn == 1 and turn.bought:
                return Reason(Kind.PASSED_UP_CARD, turn.bought, noble=turn.noble)
            return Reason(Kind.NOBLE_SOONER, noble=turn.noble, count=turn.own_turn)
    return None


def _lost_card(lines: _Lines) -> Reason | None:
    for wanted in _wanted_cards(lines):
        for turn in lines.played:
            if turn.seat != wanted.seat and isinstance(turn.move, Buy | Reserve) and turn.move.card == wanted.bought:
                return Reason(Kind.LOST_CARD, wanted.bought, turn.seat)
    return None


def _card_sooner(lines: _Lines) -> Reason | None:
    """Find a card that both lines buy. It is no gain if the two merely buy the same cards in another order."""
    own_played, own_better = _own(lines, lines.played), _own(lines, lines.better)
    for wanted in _wanted_cards(lines):
        late = _purchase(own_played, wanted.bought)
        if late and late.own_turn > wanted.own_turn:
            so_far = slice(wanted.own_turn)
            if _worth(own_better[so_far]) > _worth(own_played[so_far]):
                return Reason(Kind.CARD_SOONER, wanted.bought, count=late.own_turn - wanted.own_turn)
    return None


def _worth(turns: list[_Turn]) -> tuple[int, int]:
    return sum(turn.points for turn in turns), sum(turn.bought > 0 for turn in turns)


def _short_of_card(lines: _Lines) -> Reason | None:
    """Find the next card of the better line, if the better move comes nearer to it than the played one."""
    seat = lines.start.mover
    wanted = next((turn.bought for turn in _wanted_cards(lines) if turn.own_turn > 1), 0)
    if not wanted or wanted == lines.played[0].bought:
        return None
    played, better = (shortfall(state.hands[seat], wanted) for state in (lines.after_played, lines.after_better))
    return Reason(Kind.SHORT_OF_CARD, wanted, count=played, other=better) if played > better else None


def _let_rival_buy(lines: _Lines) -> Reason | None:
    for turn in lines.played:
        is_rivals_gain = turn.seat != lines.start.mover and turn.bought in known_cards(lines.start)
        if is_rivals_gain and (turn.noble or CARDS[turn.bought].points >= 2):
            theirs = [[each for each in line if each.seat == turn.seat] for line in (lines.played, lines.better)]
            if not _purchase(theirs[1], turn.bought) and _worth(theirs[0]) > _worth(theirs[1]):
                return Reason(Kind.LET_RIVAL_BUY, turn.bought, turn.seat, turn.noble)
    return None


def _passed_up_card(lines: _Lines) -> Reason | None:
    first = lines.better[0]
    is_passed_up = first.bought and _worth([first]) > _worth(lines.played[:1])
    return Reason(Kind.PASSED_UP_CARD, first.bought, noble=first.noble) if is_passed_up else None


def _more_gained(lines: _Lines) -> Reason | None:
    turns = len(_own(lines, lines.better))
    (points, cards), (other_points, other_cards) = (_worth(_own(lines, line)) for line in (lines.better, lines.played))
    if points > other_points:
        return Reason(Kind.MORE_POINTS, count=points, other=other_points, turns=turns)
    if points == other_points and cards > other_cards:
        return Reason(Kind.MORE_CARDS, count=cards, other=other_cards, turns=turns)
    return None


def _gave_back(lines: _Lines) -> Reason | None:
    def returned(move: Move) -> int:
        return sum(move.returned) if isinstance(move, Take | Reserve | ReserveDeck) else 0

    count = returned(lines.played[0].move)
    return Reason(Kind.GAVE_BACK, count=count) if count and not returned(lines.better[0].move) else None


def _no_gold(lines: _Lines) -> Reason | None:
    move, seat = lines.better[0].move, lines.start.mover
    gold = [state.hands[seat].tokens[GOLD] for state in (lines.start, lines.after_played, lines.after_better)]
    return Reason(Kind.NO_GOLD, move.card) if isinstance(move, Reserve) and gold[1] <= gold[0] < gold[2] else None


# The most telling reason comes first.
_FINDERS = (
    _ended_game,
    _same_action,
    _left_card,
    _noble_sooner,
    _lost_card,
    _card_sooner,
    _passed_up_card,
    _let_rival_buy,
    _short_of_card,
    _more_gained,
    _gave_back,
    _no_gold,
)
