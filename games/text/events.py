"""Describes moves and game results in sentences."""

from collections.abc import Sequence

from games.engine import CARDS, Buy, Close, Ending, Pass, Reserve, ReserveDeck, Resign, State, Take, Undo, winners
from games.engine.ending import rank_key
from games.engine.events import Event
from games.engine.state import ROUND_LIMIT

from .gems import gem_name, tokens_in_words
from .language import _, join_list, ngettext
from .modules import MODULE_WORDS, words_for


def headline(event: Event, names: Sequence[str], stand_in: bool = False) -> str:
    """Describe the event in one short sentence: "Ada bought card 17 (red, 1 point)"."""
    name = "" if event.seat is None else names[event.seat]
    name = _("{name}'s stand-in", name=name) if stand_in else name
    entry = event.entry
    match entry:
        case Take():
            return _("{name} took {tokens}.", name=name, tokens=tokens_in_words(entry.tokens, ones=False))
        case Buy():
            return _("{name} bought {card}.", name=name, card=card_in_words(event.card))
        case Reserve():
            return _("{name} reserved {card}.", name=name, card=card_in_words(event.card))
        case ReserveDeck() if event.card > 0:
            card = card_in_words(event.card)
            return _("{name} reserved {card} from deck {level}.", name=name, card=card, level=entry.level)
        case ReserveDeck():
            return _("{name} reserved a hidden card from deck {level}.", name=name, level=entry.level)
        case Pass():
            return _("{name} had to pass.", name=name)
        case Resign() if entry.forfeit:
            return _("{name} ran out of time and left the game.", name=name)
        case Resign():
            return _("{name} resigned.", name=name)
        case Undo():
            return _("{name}'s move was taken back, with all that followed it.", name=name)
        case Close():
            return _("The game was closed unfinished.")


def in_short(event: Event, names: Sequence[str], stand_in: bool = False) -> str:
    """Return the headline, followed by any city that the move met or trading post that it opened."""
    line = headline(event, names, stand_in)
    return f"{line} {MODULE_WORDS[event.module].met_briefly(event.met)}" if event.met else line


def describe(event: Event, names: Sequence[str], stand_in: bool = False) -> str:
    """Return the headline, followed by the tokens that changed hands, the milestones and the turned-up card."""
    return " ".join([headline(event, names, stand_in), *details_of(event)])


def details_of(event: Event) -> list[str]:
    """Return the sentences that follow an event's headline."""
    sentences = []
    if any(event.paid):
        sentences.append(_("Paid {tokens}.", tokens=tokens_in_words(event.paid)))
    if event.gold:
        sentences.append(_("Got 1 gold."))
    if isinstance(event.entry, Buy) and any(event.entry.taken):
        sentences.append(_("Got {tokens} as an extra token.", tokens=tokens_in_words(event.entry.taken)))
    if isinstance(event.entry, Take | Buy | Reserve | ReserveDeck) and any(event.entry.returned):
        sentences.append(_("Gave back {tokens}.", tokens=tokens_in_words(event.entry.returned)))
    sentences += milestones(event)
    if event.turned_up:
        sentences.append(_("Card {card} was turned up.", card=event.turned_up))
    return sentences


def milestones(event: Event, briefly: bool = False) -> list[str]:
    """Tell of the nobles that came, and of the cities met or the trading posts opened."""
    if not event.met:
        return noble_visits(event)
    words = MODULE_WORDS[event.module]
    met = [words.met_briefly(event.met)] if briefly else words.met_sentences(event.met)
    return [*noble_visits(event), *met]


def noble_visits(event: Event) -> list[str]:
    return [_("Noble {noble} came to visit.", noble=noble) for noble in event.nobles]


def card_in_words(number: int) -> str:
    card = CARDS[number]
    if card.points:
        return _(
            "card {card} ({gem}, {points})", card=number, gem=gem_name(card.bonus), points=points_in_words(card.points)
        )
    return _("card {card} ({gem})", card=number, gem=gem_name(card.bonus))


def points_in_words(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def outcome(state: State, names: Sequence[str]) -> str:
    """Say who won a finished game, and why it ended."""
    won = winners(state)
    if not won:
        return _("The game was closed, because no person was making moves any more.")
    who, score = join_list(names[seat] for seat in won), points_in_words(state.hands[won[0]].points)
    if state.ending is Ending.LAST_SEAT:
        return _("{name} wins, as the last player at the table.", name=who)
    if len(won) > 1:
        sentences = [_("{names} share the win with {points}.", names=who, points=score)]
    else:
        sentences = [_("{name} wins with {points}.", name=who, points=score)]
    sentences += words_for(state.rules).why_won(state, won, names)
    before_tie_break = [rank_key(state, seat)[:-1] for seat in state.playing]
    if before_tie_break.count(max(before_tie_break)) > len(won):
        sentences.append(_("The tie went to the fewest cards bought."))
    if state.ending is Ending.ALL_PASSED:
        sentences.append(_("The game ended because nobody could move."))
    if state.ending is Ending.ROUND_LIMIT:
        sentences.append(_("The game ended after {count} rounds.", count=ROUND_LIMIT))
    return " ".join(sentences)
