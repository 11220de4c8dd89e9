"""Words the top of a turn mail: what the reader can buy, and what their rivals threaten.

Each sentence has a bounded length, because together they must fit a phone's first screen.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import CARDS, View
from games.engine.modules import module_of
from games.engine.threats import Gain, Threat, purchases, threats
from games.text import _, gem_name, join_list, ngettext
from games.text.events import points_in_words
from games.text.modules import words_for

MAX_PURCHASES = 4  # one row of buttons
_MAX_THREAT_CARDS = 3
_NAME_CHARACTERS = {2: 20, 3: 16, 4: 14}  # by number of players


class ShownThreat(NamedTuple):
    sentence: str
    urgent: bool  # it would end the game


class Glance(NamedTuple):
    purchases: list[Gain]  # the best few
    more_purchases: int
    can_buy: str  # the same in a sentence, after `win`
    win: str  # says so if a purchase wins, reaches the winning points, or meets a city or a post; else ""
    threats: list[ShownThreat]


def glance_at(view: View, names: Sequence[str]) -> Glance:
    """Return the glance for the seat that is to move."""
    gains = purchases(view)
    best, more = gains[:MAX_PURCHASES], len(gains[MAX_PURCHASES:])
    cards = [_card_with_points(view, view.mover, gain) for gain in best] + _more(more)
    can_buy = _("You can afford {cards}.", cards=join_list(cards)) if gains else _("You can afford no card yet.")
    win = _describe_win(view, gains) if gains else ""
    dangers = [_in_last_round(view, each) if view.last_round else each for each in threats(view)]
    shown = [_describe_threat(view, each, names[each.seat]) for each in dangers if each.gains or each.near_noble]
    return Glance(best, more, f"{win} {can_buy}".strip(), win, shown)


def short_names(names: Sequence[str]) -> list[str]:
    """Return the names, cut to their share of a line. Those that then read alike get their seat's number."""
    short = [clip(name, _NAME_CHARACTERS[len(names)]) for name in names]
    return [name if short.count(name) == 1 else f"{name}{at + 1}" for at, name in enumerate(short)]


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def _in_last_round(view: View, threat: Threat) -> Threat:
    """Drop what cannot matter any more: a noble whose last card is out of reach, and points that lose to a city."""
    needs_goal = not _goal_is_points(view) and any(map(view.met, view.playing))
    return threat._replace(near_noble=None, gains=[gain for gain in threat.gains if gain.ends_game or not needs_goal])


def _goal_is_points(view: View) -> bool:
    return module_of(view.rules).goal_points is not None


def _describe_win(view: View, gains: list[Gain]) -> str:
    best = gains[0]
    if best.wins:
        return _("You win with #{card}.", card=best.card)
    if _goal_is_points(view):
        if view.last_round:
            return ""
        if best.ends_game:
            return _("#{card} brings you to {points}.", card=best.card, points=points_in_words(best.points))
    for gain in gains:
        if gain.card and gain.met:
            return words_for(view.rules).purchase_meets(gain.card, gain.met)
    return ""


def _describe_threat(view: View, threat: Threat, name: str) -> ShownThreat:
    """Word a rival's greatest threat: a win, the end of the game, a noble or a post, or else a card."""
    if not threat.gains:
        assert threat.near_noble
        noble, gem = threat.near_noble
        sentence = _("{name} is one {gem} card from noble {noble}.", name=name, gem=gem_name(gem), noble=noble)
        return ShownThreat(sentence, urgent=False)
    best = threat.gains[0]
    if best.met and not _goal_is_points(view):
        return _describe_objective(view, threat, name, best)
    if best.wins:
        means = _means(view, threat, [gain for gain in threat.gains if gain.wins])
        return ShownThreat(_("{name} can win next turn with {cards}.", name=name, cards=means), urgent=True)
    if best.ends_game:
        ending = [gain for gain in threat.gains if gain.ends_game]
        # A reserved card is named alone, so the points must be its own.
        ending = [gain for gain in ending if gain.card in view.hands[threat.seat].reserved][:1] or ending
        points, means = points_in_words(ending[-1].points), _means(view, threat, ending)
        if ending[-1].points < ending[0].points:
            sentence = _("{name} can reach {points} or more with {cards}.", name=name, points=points, cards=means)
        else:
            sentence = _("{name} can reach {points} with {cards}.", name=name, points=points, cards=means)
        return ShownThreat(sentence, urgent=True)
    if notable := next((gain for gain in threat.gains if gain.nobles or gain.met), None):
        if notable.met:
            return _describe_objective(view, threat, name, notable)
        noble = notable.nobles[0]
        means = _means(view, threat, [gain for gain in threat.gains if noble in gain.nobles])
        sentence = _("{name} can get noble {noble} with {cards}.", name=name, noble=noble, cards=means)
        return ShownThreat(sentence, urgent=False)
    card = _card_with_points(view, threat.seat, best)
    card = _("reserved {card}", card=card) if best.card in view.hands[threat.seat].reserved else card
    cards = join_list([card, *_more(len(threat.gains) - 1)])
    if threat.near_noble:
        noble, gem = threat.near_noble
        sentence = _(
            "{name} can afford {cards}, and is one {gem} card from noble {noble}.",
            name=name,
            cards=cards,
            gem=gem_name(gem),
            noble=noble,
        )
        return ShownThreat(sentence, urgent=False)
    return ShownThreat(_("{name} can afford {cards}.", name=name, cards=cards), urgent=False)


def _describe_objective(view: View, threat: Threat, name: str, best: Gain) -> ShownThreat:
    """Word the threat to meet a city or open a post, with every card that does all that the best one does."""
    alike = [
        gain
        for gain in threat.gains
        if gain.wins == best.wins and set(best.met) <= set(gain.met) and set(best.nobles[:1]) <= set(gain.nobles)
    ]
    return ShownThreat(words_for(view.rules).rival_meets(name, best, _means(view, threat, alike)), best.ends_game)


def _means(view: View, threat: Threat, gains: list[Gain]) -> str:
    """Name the cards that each carry out a threat. Reserved ones come first, since nobody can take those away."""
    cards = [gain.card for gain in gains if gain.card]
    if len(cards) < len(gains):
        return _("any move")
    if reserved := [card for card in cards if card in view.hands[threat.seat].reserved]:
        return _("reserved #{card}", card=reserved[0])
    named = [_("#{card}", card=card) for card in cards[:_MAX_THREAT_CARDS]]
    return join_list(named + _more(len(cards) - len(named)), either=True)


def _card_with_points(view: View, seat: int, gain: Gain) -> str:
    """Name a card with the points that buying it brings, those of nobles included."""
    assert gain.card
    gem, points = gem_name(CARDS[gain.card].bonus), gain.points - view.hands[seat].points
    if points:
        return _("#{card} ({gem}, +{count})", card=gain.card, gem=gem, count=points)
    return _("#{card} ({gem})", card=gain.card, gem=gem)


def _more(count: int) -> list[str]:
    return [ngettext("{count} more", "{count} more", count)] if count else []
