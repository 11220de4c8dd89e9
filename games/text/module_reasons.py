"""Words those of a review's reasons that name a city or a trading post."""

from collections.abc import Sequence

from games.bots.review.reason_kinds import Kind, Reason

from .events import card_in_words
from .language import _, ngettext
from .modules import MODULE_WORDS


def objective_reason(reason: Reason, names: Sequence[str]) -> str:
    """Word a reason that has an objective. Return "" if its kind has no sentence for one."""
    words = MODULE_WORDS[reason.module]
    facts = {
        "card": card_in_words(reason.card) if reason.card else "",
        "rival": names[reason.rival],
        "objective": words.in_words([reason.objective]),
        "meets": words.meets([reason.objective]),
    }
    match reason.kind:
        case Kind.MISSED_WIN:
            return _("It missed a move that {meets} and wins by force in this very round.", **facts)
        case Kind.ALLOWED_WIN:
            return _("It gave {rival} a winning move at once, which {meets}. The better move would not have.", **facts)
        case Kind.OVERPAID:
            return ngettext(
                "It paid {count} token more than the better move, in which {objective} lets a gold pay for two.",
                "It paid {count} tokens more than the better move, in which {objective} lets a gold pay for two.",
                reason.count,
                **facts,
            )
        case Kind.PASSED_UP_CARD:
            return _("It passed up {card}, which {meets}.", **facts)
        case Kind.PASSED_UP_COLOUR:
            return _("It passed up {card}, whose colour counts toward {objective}.", **facts)
        case Kind.LEFT_CARD if reason.happened:
            return _("It left {card}, which brought {rival} {objective}.", **facts)
        case Kind.LEFT_CARD:
            return _("It left {card}. In the bot’s line, that card brings {rival} {objective}.", **facts)
        case Kind.LET_RIVAL_BUY:
            return _(
                "In the bot’s lines, it lets {rival} buy {card}, which {meets}, and the better move does not.", **facts
            )
        case Kind.OBJECTIVE_SOONER:
            return _(
                "In the bot’s lines, the better move {meets} within {count} turns, and this one does not.",
                count=reason.count,
                **facts,
            )
    return ""
