"""Recognises, without trying the rivals' moves, that nothing can stop the attacker's next purchase from winning."""

from games.engine import CARDS, GOLD
from games.engine.cards import LEVELS
from games.engine.state import WINNING_POINTS

from ..packed_piles import ONE_OF
from .card_sets import ONLY, affordable, cards_in
from .position import ATTACKER, NOBLE_POINTS, Levels, Position, Setting, free_reserves
from .reach import may_score, noble_visits, nobles_within
from .steps import unseen_of


def is_sure_win(position: Position, turns: int, setting: Setting) -> bool:
    """Tell whether the attacker surely wins with one more turn at most. A rival is to move. False means unknown."""
    if position.passes:
        return False
    rivals = range(1, len(position.seats))
    if not turns:
        points, answering = position.seats[ATTACKER].points, range(position.mover, setting.last_seat + 1)
        if position.rounds_left or not answering:
            return False
        return not any(_may_reach(position, rival, points, int(rival in answering), (), setting) for rival in rivals)
    points, levels = _sure_purchase(position, setting)
    if points < WINNING_POINTS:
        return False
    for rival in rivals:
        moves_before, moves_after = rival >= position.mover, rival <= setting.last_seat
        if moves_before and moves_after and _may_reach(position, rival, WINNING_POINTS, 1, (), setting):
            return False  # the game could end before the attacker's turn
        if _may_reach(position, rival, points, moves_before + moves_after, levels if moves_after else (), setting):
            return False
    return True


def _sure_purchase(position: Position, setting: Setting) -> tuple[int, Levels]:
    """Return the points that the attacker's next turn is sure to reach, and the levels that it may turn up."""
    attacker, rivals = position.seats[ATTACKER], position.seats[position.mover :]
    nobles = position.nobles
    for rival in rivals:
        if nobles_within(nobles, rival.bonuses, 1):
            nobles = tuple([noble for noble in nobles if not nobles_within((noble,), rival.bonuses, 1)])
    visits = noble_visits(setting.rules, nobles, 1)
    in_hand, on_table, levels, winning = 0, [], [], 0
    for card in cards_in((position.table | attacker.reserved) & affordable(attacker.tokens + attacker.bonuses)):
        _, level, bonus, points, _ = CARDS[card]
        points += attacker.points
        points += NOBLE_POINTS * min(visits, nobles_within(nobles, attacker.bonuses + ONE_OF[bonus], 0))
        if points < WINNING_POINTS:
            continue
        if attacker.reserved & ONLY[card]:
            in_hand = max(in_hand, points)
        else:
            on_table.append(points)
            levels.append(level)
            winning |= ONLY[card]
    blocks = sum([bool(free_reserves(r, setting.rules) or winning & affordable(r.tokens + r.bonuses)) for r in rivals])
    left_on_table = sorted(on_table)[-1 - blocks] if len(on_table) > blocks else 0
    return (in_hand, ()) if in_hand >= left_on_table else (left_on_table, tuple(levels))


def _may_reach(position: Position, rival: int, target: int, turns: int, turned_up: Levels, setting: Setting) -> bool:
    """Tell whether a rival might have `target` points after up to two turns, with the best luck."""
    seat, nobles = position.seats[rival], position.nobles
    if not turns:
        return seat.points >= target
    others_move = len(position.seats) > 2 and (rival != position.mover or turns > 1)
    levels = LEVELS if others_move else position.unturned + seat.hidden + turned_up
    on_offer = position.table | seat.reserved | unseen_of(position, levels)
    goal = nobles, noble_visits(setting.rules, nobles, turns), target
    if may_score(seat, 0, *goal, 0, 0) or may_score(seat, on_offer, *goal, 1, turns - 1):
        return True
    if turns == 1:
        return False
    # A first turn that reserves or buys can bring any unseen card within reach.
    with_gold = seat._replace(tokens=seat.tokens + ONE_OF[GOLD])
    return may_score(with_gold, position.unseen, *goal, 1, 0) or may_score(
        seat, on_offer | position.unseen, *goal, 2, 0
    )
