"""Finds why one move is better than another, by comparing the lines that were searched after each.

A reason names only cards that the mover could see.
"""

from collections.abc import Sequence
from dataclasses import replace

from games.engine import CARDS, GOLD, Buy, Move, Pass, Reserve, State, Take, View, winners
from games.engine.prices import shortfall

from ..analysis import Step
from .comparison import Comparison, first_to_take, purchase_of, worth
from .lines import known_cards
from .module_reasons import goal_sooner, objective_sooner, other_extra_token, overpaid, passed_up_colour
from .reason_kinds import Kind, Reason


def reason_for(start: View, played: Sequence[Step], better: Sequence[Step], real: Sequence[Step] = ()) -> Reason:
    """Say why the first move of `better` beats that of `played`. Both lines begin at `start`, the mover's view.

    `real` is what was really played from there, if anything was, so that the reason can tell a fact from a forecast.
    """
    lines = Comparison.of(start, played, better, real)
    reason = next(filter(None, (find(lines) for find in _FINDERS)), Reason(Kind.UNCLEAR))
    return replace(reason, module=start.rules.module) if reason.objective else reason


def _ended_game(lines: Comparison) -> Reason | None:
    def is_lost(state: State) -> bool:
        return state.over and lines.start.mover not in winners(state)

    return Reason(Kind.ENDED_GAME) if is_lost(lines.after_played) and not is_lost(lines.after_better) else None


def _same_action(lines: Comparison) -> Reason | None:
    played, better = lines.played[0].move, lines.better[0].move
    if replace(played, noble=None) == replace(better, noble=None):
        return Reason(Kind.OTHER_NOBLE, noble=better.noble or 0)
    match played, better:
        case (Buy(one), Buy(other)) | (Reserve(one), Reserve(other)) if one == other:
            return _short_of_card(lines) or Reason(Kind.OTHER_TOKENS)
        case Take(), Take() if played.tokens == better.tokens:
            return _short_of_card(lines) or Reason(Kind.OTHER_TOKENS)
    return None


def _left_card(lines: Comparison) -> Reason | None:
    move = lines.better[0].move
    if not isinstance(move, Buy | Reserve):
        return None
    forecast, real = first_to_take(lines.played, move.card), first_to_take(lines.real, move.card)
    if forecast is None or forecast.seat == lines.start.mover:
        return None
    turn = real if real and real.seat == forecast.seat else forecast
    kind = Kind.LEFT_CARD if turn.bought else Kind.LEFT_TO_RESERVE
    return Reason(kind, move.card, turn.seat, turn.noble, happened=turn is real, objective=turn.objective)


def _noble_sooner(lines: Comparison) -> Reason | None:
    came = [turn.own_turn for turn in lines.own(lines.played) if turn.noble]
    for turn in lines.own(lines.better):
        if turn.noble and turn.own_turn < min(came, default=turn.own_turn + 1):
            if turn.own_turn == 1 and turn.bought:
                return Reason(Kind.PASSED_UP_CARD, turn.bought, noble=turn.noble)
            return Reason(Kind.NOBLE_SOONER, noble=turn.noble, count=turn.own_turn)
    return None


def _lost_card(lines: Comparison) -> Reason | None:
    for wanted in lines.wanted_cards():
        if (turn := first_to_take(lines.played, wanted.bought)) and turn.seat != wanted.seat:
            return Reason(Kind.LOST_CARD, wanted.bought, turn.seat)
    return None


def _card_sooner(lines: Comparison) -> Reason | None:
    """Find a card that both lines buy. It is no gain if the two merely buy the same cards in another order."""
    own_played, own_better = lines.own(lines.played), lines.own(lines.better)
    for wanted in lines.wanted_cards():
        late = purchase_of(own_played, wanted.bought)
        if late and late.own_turn > wanted.own_turn:
            so_far = slice(wanted.own_turn)
            if worth(own_better[so_far]) > worth(own_played[so_far]):
                return Reason(Kind.CARD_SOONER, wanted.bought, count=late.own_turn - wanted.own_turn)
    return None


def _short_of_card(lines: Comparison) -> Reason | None:
    """Find the next card of the better line, if the better move comes nearer to it than the played one."""
    seat = lines.start.mover
    if not (wanted := lines.next_card()):
        return None
    played, better = (
        shortfall(state.hands[seat], wanted, state.rules) for state in (lines.after_played, lines.after_better)
    )
    return Reason(Kind.SHORT_OF_CARD, wanted, count=played, other=better) if played > better else None


def _made_affordable(lines: Comparison) -> Reason | None:
    reason = _short_of_card(lines)
    return reason if reason and not reason.other else None


def _let_rival_buy(lines: Comparison) -> Reason | None:
    for turn in lines.played:
        is_rivals_gain = turn.seat != lines.start.mover and turn.bought in known_cards(lines.start)
        if is_rivals_gain and (turn.noble or turn.objective or CARDS[turn.bought].points >= 2):
            theirs = [[each for each in line if each.seat == turn.seat] for line in (lines.played, lines.better)]
            if not purchase_of(theirs[1], turn.bought) and worth(theirs[0]) > worth(theirs[1]):
                is_met_anyway = any(each.objective == turn.objective for each in theirs[1])
                objective = 0 if is_met_anyway else turn.objective
                return Reason(Kind.LET_RIVAL_BUY, turn.bought, turn.seat, turn.noble, objective=objective)
    return None


def _passed_up_card(lines: Comparison) -> Reason | None:
    first = lines.better[0]
    is_passed_up = first.bought and worth([first]) > worth(lines.played[:1])
    return Reason(Kind.PASSED_UP_CARD, first.bought, noble=first.noble) if is_passed_up else None


def _more_gained(lines: Comparison) -> Reason | None:
    turns = len(lines.own(lines.better))
    (points, cards), (other_points, other_cards) = (worth(lines.own(line)) for line in (lines.better, lines.played))
    if points > other_points:
        return Reason(Kind.MORE_POINTS, count=points, other=other_points, turns=turns)
    if points == other_points and cards > other_cards:
        return Reason(Kind.MORE_CARDS, count=cards, other=other_cards, turns=turns)
    return None


def _gave_back(lines: Comparison) -> Reason | None:
    def returned(move: Move) -> int:
        return 0 if isinstance(move, Pass) else sum(move.returned)

    count = returned(lines.played[0].move)
    return Reason(Kind.GAVE_BACK, count=count) if count and not returned(lines.better[0].move) else None


def _no_gold(lines: Comparison) -> Reason | None:
    move, seat = lines.better[0].move, lines.start.mover
    gold = [state.hands[seat].tokens[GOLD] for state in (lines.start, lines.after_played, lines.after_better)]
    return Reason(Kind.NO_GOLD, move.card) if isinstance(move, Reserve) and gold[1] <= gold[0] < gold[2] else None


# The most telling reason comes first.
_FINDERS = (
    _ended_game,
    overpaid,
    other_extra_token,
    _same_action,
    goal_sooner,
    _left_card,
    _noble_sooner,
    objective_sooner,
    _lost_card,
    _card_sooner,
    passed_up_colour,
    _passed_up_card,
    _let_rival_buy,
    _made_affordable,
    _more_gained,
    _no_gold,
    _short_of_card,
    _gave_back,
)
