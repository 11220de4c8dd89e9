"""A plain brute force over the engine, and random endings small enough for it, to hold the solver to."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random

from games.engine import (
    CARDS,
    CLASSIC,
    HOUSE,
    NOBLES,
    Deal,
    Hand,
    RuleSet,
    State,
    legal_moves,
    pile,
    play,
    view,
    winners,
)
from games.engine.cards import DECKS
from games.engine.state import ROUND_LIMIT


def wins_by_brute_force(state, attacker, turns, shared=False):
    """Try every move and every hidden card. `state` is the attacker's view, or a full state for open play."""

    @lru_cache(maxsize=1 << 18)
    def wins(state, turns):
        if state.over:
            return attacker in winners(state) if shared else winners(state) == (attacker,)
        if state.mover == attacker and not turns:
            return False
        if min(state.table + state.hands[attacker].reserved) < 0:
            return all(wins(shown, turns) for shown in _turned_up(state, attacker))
        if state.mover == attacker:
            return any(wins(play(state, move), turns - 1) for move in legal_moves(state))
        return all(wins(after, turns) for after in after_rivals_move(state))

    return wins(state, turns)


def after_rivals_move(state):
    """Yield the position after each move of the mover, with each face that its hidden cards could have."""
    hand = state.hands[state.mover]
    known, hidden = tuple(c for c in hand.reserved if c > 0), [c for c in hand.reserved if c < 0]
    for faces in product(*(_unseen(state, -card) for card in hidden)):
        if len(set(faces)) == len(faces):
            world = _with_hand(state, state.mover, reserved=known + faces, blind=())
            for move in legal_moves(world):
                after = play(world, move)
                held = after.hands[state.mover].reserved
                yield _with_hand(after, state.mover, reserved=tuple(-CARDS[c].level if c in faces else c for c in held))


def _turned_up(state, attacker):
    on_table = min(state.table) < 0
    cards = state.table if on_table else state.hands[attacker].reserved
    place = cards.index(min(cards))
    for card in _unseen(state, -cards[place]):
        shown = (*cards[:place], card, *cards[place + 1 :])
        yield state._replace(table=shown) if on_table else _with_hand(state, attacker, reserved=shown, blind=())


def _unseen(state, level):
    seen = set(state.table).union(*(hand.cards + hand.reserved for hand in state.hands))
    return [card for card in DECKS[level - 1] if card not in seen]


def _with_hand(state, seat, **changes):
    hands = state.hands
    return state._replace(hands=(*hands[:seat], hands[seat]._replace(**changes), *hands[seat + 1 :]))


def small_ending(seed, players=2, *, face_up=4, in_decks=3, in_bank=4):
    """Return a full state near the end, with few cards and tokens, so that close finishes and passes are common."""
    rng = Random(seed)
    custom = RuleSet(3, rng.choice([1, 1, 2]), rng.choice([1, None]), rng.random() < 0.5, rng.random() < 0.3)
    rules = rng.choice([HOUSE, CLASSIC, custom, custom])
    cards = rng.sample(sorted(CARDS), len(CARDS))
    table, decks = [0] * 12, [[], [], []]
    for card in [cards.pop() for _ in range(rng.randint(1, face_up))]:
        first = 4 * (CARDS[card].level - 1)
        table[first + sum(map(bool, table[first : first + 3]))] = card
    for _ in range(rng.randint(0, in_decks)):
        level = CARDS[rng.choice([card for card in table if card])].level
        cards.remove(card := next(card for card in cards if CARDS[card].level == level))
        decks[level - 1].append(card)
    level_of_play = rng.randint(9, 14)
    hands = [_random_hand(rng, rules, cards, level_of_play) for _ in range(players)]
    used = {*table, *decks[0], *decks[1], *decks[2], *(card for hand in hands for card in hand.cards + hand.reserved)}
    # A seat that has left holds all the other cards, so that only a few are unseen.
    left = Hand(cards=tuple(set(CARDS) - used), points=15 if rng.random() < 0.03 else 0, out=True)
    hands.insert(rng.randint(0, players), left)
    bank = pile(rng.choices(rng.sample(range(6), rng.randint(1, 6)), k=rng.randint(0, in_bank)))
    return State(
        rules=rules,
        bank=bank,
        table=tuple(table),
        decks=tuple(map(tuple, decks)),
        nobles=tuple(rng.sample(sorted(NOBLES), rng.randint(0, 4))),
        hands=tuple(hands),
        mover=rng.choice([seat for seat, hand in enumerate(hands) if not hand.out]),
        round=ROUND_LIMIT - rng.randint(0, 2) if rng.random() < 0.1 else 30,
        passes=int(not any(bank) and rng.random() < 0.3),
    )


def small_module_ending(seed, module, players=2, **sizes):
    """Return a `small_ending` under a module, with hands that are near its cities, or that hold some of its posts."""
    rng, state = Random(seed), small_ending(seed, players, **sizes)
    rules = state.rules.with_module(module)
    if module == "cities":
        cities = Deal.shuffled(rules, players, rng).cities
        state = state._replace(rules=replace(rules, laid_out=cities), nobles=())
    else:
        hands = [_near_posts(rng, hand) for hand in state.hands]
        state = state._replace(rules=rules, hands=tuple(hands))
    return state


def _near_posts(rng, hand):
    bonuses = (*hand.bonuses[:2], rng.choice([2, 4, 5]), *hand.bonuses[3:])
    points = hand.points - rng.choice([0, 3])
    return hand if hand.out else hand._replace(bonuses=bonuses, nobles=rng.choice([(), (1,)]), points=points)


def _random_hand(rng, rules, cards, level_of_play):
    reserved = tuple(cards.pop() for _ in range(rng.randint(0, min(rules.reserve_limit or 2, 3))))
    gold = rng.choice([0, 0, 1, min(2, rules.gold_limit or 2)])
    return Hand(
        tokens=(*pile(rng.choices(range(5), k=rng.choice([0, 2, 3, 4, 5, 6, 10 - gold])))[:5], gold),
        bonuses=(*(rng.randint(1, 4) for _ in range(5)), 0),
        cards=tuple(cards.pop() for _ in range(rng.randint(0, 2))),
        reserved=reserved,
        blind=tuple(card for card in reserved if rng.random() < 0.25),
        points=min(14, level_of_play + rng.randint(-2, 2)),
    )


def movers_view(state):
    return view(state, state.mover)
