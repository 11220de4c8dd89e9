"""Words a review's marks and reasons. A sentence that tells of a searched line, and not of the game, says so."""

from collections.abc import Sequence

from games.bots.review.reason_kinds import Kind, Reason
from games.engine import Buy, Move, Pass, Reserve, ReserveDeck, Take
from games.engine.events import Event
from games.engine.gems import NO_TOKENS
from games.engine.state import EMPTY

from .events import card_in_words, describe, points_in_words
from .gems import gem_name, tokens_in_words
from .language import _, join_list, ngettext
from .module_reasons import objective_reason


def mark_in_words(mark: str) -> str:
    return {
        "best": _("Best"),
        "good": _("Good"),
        "inaccuracy": _("Inaccuracy"),
        "mistake": _("Mistake"),
        "blunder": _("Blunder"),
    }[mark]


def fault_in_words(event: Event, names: Sequence[str], stand_in: bool) -> str:
    """Describe a move with any tokens that its player chose to pay or give back, since the fault may lie in those."""
    paid = event.paid if isinstance(event.entry, Buy) and event.entry.payment else NO_TOKENS
    return describe(event._replace(paid=paid, gold=False, nobles=(), turned_up=EMPTY), names, stand_in)


def chances_in_words(chance: float, loss: float) -> str:
    """Say what a move cost, given its mover's chance of winning after it."""
    played, better = round(100 * chance), round(100 * (chance + loss))
    return _("Chance of winning: {played}% after it, {better}% after the better move.", played=played, better=better)


def reason_in_words(reason: Reason, names: Sequence[str]) -> str:
    """Say why a move was worse than "the better move". The sentence calls it "it", so it must follow that move."""
    if reason.objective and (sentence := objective_reason(reason, names)):
        return sentence
    card, rival = card_in_words(reason.card) if reason.card else "", names[reason.rival]
    count, other = reason.count, reason.other
    match reason.kind:
        case Kind.MISSED_WIN if count == 1:
            return _("It missed a move that wins by force in this very round.")
        case Kind.MISSED_WIN:
            return _("It missed a forced win in {count} turns.", count=count)
        case Kind.ALLOWED_WIN if count == 1:
            return _("It gave {rival} a winning move at once. The better move would not have.", rival=rival)
        case Kind.ALLOWED_WIN:
            return _(
                "It gave {rival} a forced win in {count} turns. The better move would not have.",
                rival=rival,
                count=count,
            )
        case Kind.ENDED_GAME:
            return _("It ended the game with a loss, which the better move avoids.")
        case Kind.OTHER_TOKENS:
            return _("The idea was right, but the better move keeps other tokens.")
        case Kind.OTHER_NOBLE:
            return _("The idea was right, but the better move chooses noble {noble}.", noble=reason.noble)
        case Kind.OTHER_EXTRA_TOKEN if card:
            return _(
                "The idea was right, but the better move takes {gem} as its extra token, which {card} needs.",
                gem=gem_name(reason.gem),
                card=card,
            )
        case Kind.OTHER_EXTRA_TOKEN:
            return _(
                "The idea was right, but the better move takes {gem} as its extra token.", gem=gem_name(reason.gem)
            )
        case Kind.GAVE_BACK:
            return ngettext(
                "It had to give back {count} token, and the better move gives back none.",
                "It had to give back {count} tokens, and the better move gives back none.",
                count,
            )
        case Kind.SHORT_OF_CARD if not other:
            return ngettext(
                "It left the hand {count} token short of {card}. After the better move, that card is affordable.",
                "It left the hand {count} tokens short of {card}. After the better move, that card is affordable.",
                count,
                card=card,
            )
        case Kind.SHORT_OF_CARD:
            return _(
                "It left the hand {count} tokens short of {card}, and the better move only {other}.",
                count=count,
                card=card,
                other=other,
            )
        case Kind.PASSED_UP_CARD if reason.noble:
            return _("It passed up {card}, which would have brought a noble.", card=card)
        case Kind.PASSED_UP_CARD:
            return _("It passed up {card}, which was affordable.", card=card)
        case Kind.NO_GOLD:
            return _("The better move secures {card}, and brings a gold as well.", card=card)
        case Kind.LEFT_CARD if reason.happened and reason.noble:
            return _("It left {card}, which brought {rival} a noble.", card=card, rival=rival)
        case Kind.LEFT_CARD if reason.happened:
            return _("It left {card}, which {rival} went on to buy.", card=card, rival=rival)
        case Kind.LEFT_CARD if reason.noble:
            return _("It left {card}. In the bot’s line, that card brings {rival} a noble.", card=card, rival=rival)
        case Kind.LEFT_CARD:
            return _("It left {card}. In the bot’s line, {rival} buys that card.", card=card, rival=rival)
        case Kind.LEFT_TO_RESERVE if reason.happened:
            return _("It left {card}, which {rival} went on to reserve.", card=card, rival=rival)
        case Kind.LEFT_TO_RESERVE:
            return _("It left {card}. In the bot’s line, {rival} reserves that card.", card=card, rival=rival)
        case Kind.LOST_CARD:
            return _(
                "In the bot’s lines, the better move leads to buying {card}. After this one, {rival} gets it first.",
                card=card,
                rival=rival,
            )
        case Kind.LET_RIVAL_BUY if reason.noble:
            return _(
                "In the bot’s lines, it lets {rival} buy {card} and gain a noble, and the better move does not.",
                card=card,
                rival=rival,
            )
        case Kind.LET_RIVAL_BUY:
            return _(
                "In the bot’s lines, it lets {rival} buy {card}, and the better move does not.", card=card, rival=rival
            )
        case Kind.NOBLE_SOONER:
            return _(
                "In the bot’s lines, the better move brings noble {noble} within {count} turns, and this one does not.",
                noble=reason.noble,
                count=count,
            )
        case Kind.CARD_SOONER:
            return ngettext(
                "In the bot’s lines, the better move gets {card} {count} turn sooner.",
                "In the bot’s lines, the better move gets {card} {count} turns sooner.",
                count,
                card=card,
            )
        case Kind.MORE_POINTS:
            return ngettext(
                "In the bot’s lines, the better move scores {points} in {count} turn, and this one {other}.",
                "In the bot’s lines, the better move scores {points} in {count} turns, and this one {other}.",
                reason.turns,
                points=points_in_words(count),
                other=other or _("zero"),
            )
        case Kind.MORE_CARDS:
            return ngettext(
                "In the bot’s lines, the better move leads to {count} card in {turns} turns, and this one to {other}.",
                "In the bot’s lines, the better move leads to {count} cards in {turns} turns, and this one to {other}.",
                count,
                turns=reason.turns,
                other=other or _("zero"),
            )
        case Kind.OVERPAID | Kind.PASSED_UP_COLOUR | Kind.OBJECTIVE_SOONER:
            raise ValueError(f"a reason of the kind {reason.kind} must name a city or a trading post")
        case Kind.UNCLEAR:
            return _("No one card explains it: the bot rates the table higher after the better move.")


def move_in_words(move: Move) -> str:
    """Describe a move that was not played, as a phrase that no reader of mail takes for a command."""
    match move:
        case Take():
            parts = [_("taking {tokens}", tokens=tokens_in_words(move.tokens, ones=False))]
        case Reserve():
            parts = [_("reserving {card}", card=card_in_words(move.card))]
        case ReserveDeck():
            parts = [_("reserving from deck {level}", level=move.level)]
        case Buy():
            parts = [_("buying {card}", card=card_in_words(move.card))]
        case Pass():
            parts = [_("passing")]
    if isinstance(move, Buy) and move.payment:
        parts.append(_("paying {tokens}", tokens=tokens_in_words(move.payment)))
    if isinstance(move, Buy) and any(move.taken):
        parts.append(_("taking {tokens}", tokens=tokens_in_words(move.taken, ones=False)))
    if not isinstance(move, Pass) and any(move.returned):
        parts.append(_("giving back {tokens}", tokens=tokens_in_words(move.returned)))
    if move.noble:
        parts.append(_("choosing noble {noble}", noble=move.noble))
    return join_list(parts)
