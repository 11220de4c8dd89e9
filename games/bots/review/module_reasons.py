"""Finds the reasons that only a game with a module has: a city, a trading post, or a poor use of a post's power."""

from games.engine import Buy, Move, State, Take
from games.engine.modules import module_of
from games.engine.prices import missing_tokens, shortfall, usual_payment

from ..objectives import distance, extra_gem, progress_by_card
from .comparison import Comparison, Gain
from .reason_kinds import Kind, Reason


def overpaid(lines: Comparison) -> Reason | None:
    """Find that the same card cost more tokens. That takes gold which pays for two."""
    start, played, better = lines.start, lines.played[0].move, lines.better[0].move
    if not (isinstance(played, Buy) and isinstance(better, Buy) and played.card == better.card):
        return None
    usual = usual_payment(start.hands[start.mover], played.card, start.rules)
    excess = sum(played.payment or usual) - sum(better.payment or usual)
    if excess <= 0:
        return None
    return Reason(Kind.OVERPAID, count=excess, objective=module_of(start.rules).power_sources["gold_worth"])


def other_extra_token(lines: Comparison) -> Reason | None:
    played, better, rules = lines.played[0].move, lines.better[0].move, lines.start.rules
    gem = extra_gem(better)
    if gem is None or gem == extra_gem(played) or _main_part(played) != _main_part(better):
        return None
    hand, better_hand = (state.hands[lines.start.mover] for state in (lines.after_played, lines.after_better))
    if better_hand.tokens[gem] <= hand.tokens[gem]:
        return None
    card = lines.next_card()
    is_needed = (
        card and missing_tokens(hand, card)[gem] and shortfall(better_hand, card, rules) < shortfall(hand, card, rules)
    )
    return Reason(Kind.OTHER_EXTRA_TOKEN, card if is_needed else 0, gem=gem)


def _main_part(move: Move) -> object:
    """Return what a move is, apart from an extra token."""
    if isinstance(move, Buy):
        return move.card, move.payment
    return move.tokens.index(2) if isinstance(move, Take) and 2 in move.tokens else move


def goal_sooner(lines: Comparison) -> Reason | None:
    """Find an objective with which the better line reaches the goal sooner."""
    turn = _objective_won(lines)
    return _sooner(turn) if turn and turn.at_goal else None


def objective_sooner(lines: Comparison) -> Reason | None:
    turn = _objective_won(lines)
    return _sooner(turn) if turn else None


def _objective_won(lines: Comparison) -> Gain | None:
    """Return the better line's turn that meets an objective, if the played one has by then met none, nor the goal."""
    for played, better in zip(lines.own(lines.played), lines.own(lines.better), strict=False):
        if played.objective or played.at_goal:
            return None
        if better.objective:
            return better
    return None


def _sooner(turn: Gain) -> Reason:
    if turn.own_turn == 1:
        return Reason(Kind.PASSED_UP_CARD, turn.bought, objective=turn.objective)
    return Reason(Kind.OBJECTIVE_SOONER, count=turn.own_turn, objective=turn.objective)


def passed_up_colour(lines: Comparison) -> Reason | None:
    """Find that only the better move buys a colour that the nearest objective asks for."""
    card, seat = lines.better[0].bought, lines.start.mover
    if not card or not (found := progress_by_card(lines.start, seat, card)):
        return None
    demand = lines.start.objectives[found.objective]
    played, better = (demand.lack(state.hands[seat]) for state in (lines.after_played, lines.after_better))
    is_telling = better.cards < played.cards and distance(better) < _nearest(lines.after_played, seat)
    return Reason(Kind.PASSED_UP_COLOUR, card, objective=found.objective) if is_telling else None


def _nearest(state: State, seat: int) -> int:
    """Return how far the seat is from the nearest objective that it has yet to meet."""
    return min(filter(None, (distance(each.lack(state.hands[seat])) for each in state.objectives.values())), default=0)
