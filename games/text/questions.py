"""Says why the reader of own words asks before it plays."""

from games.engine import Cause, Refusal
from games.engine.parsing import MAX_MOVE_LENGTH
from games.reader.moves.outcomes import Ask, Reason
from games.reader.moves.reading import MAX_TEXT_LENGTH

from .language import _
from .refusals import explain

_MAX_QUOTE_LENGTH = 100
_CAUSES = {  # the reasons that the notation has too
    Reason.TYPO: Cause.UNKNOWN_WORD,
    Reason.BLUE_OR_BLACK: Cause.DOUBTFUL_WORD,
    Reason.WHICH_TOKENS: Cause.WHICH_TOKENS,
    Reason.WHICH_CARD: Cause.WHICH_CARD,
    Reason.WHICH_DECK: Cause.WHICH_DECK,
}


def refusal_code(ask: Ask) -> str:
    return _CAUSES.get(ask.reason) or ask.reason.name.lower()


def explain_question(ask: Ask) -> str:
    if ask.reason in _CAUSES:
        return explain(Refusal(_CAUSES[ask.reason], word=ask.quote))
    words = ask.quote if len(ask.quote) <= _MAX_QUOTE_LENGTH else f"{ask.quote[:_MAX_QUOTE_LENGTH]}…"
    return {
        Reason.DOUBT: lambda: _("You wrote “{words}”, so we ask before playing anything.", words=words),
        Reason.QUESTION: lambda: _("That reads as a question, so it was not played."),
        Reason.TWO_MOVES: lambda: _("You named more than one move, so none was played."),
        Reason.NO_SUCH_COLOUR: lambda: _(
            "The game has no “{word}” tokens. Its colours are white, blue, green, red and black.", word=words
        ),
        Reason.SEVERAL_CARDS_FIT: lambda: _("More than one card fits what you wrote."),
        Reason.NO_CARD_FITS: lambda: _("No card on the table or among your reserves fits all that you wrote."),
        Reason.BUY_OR_RESERVE: lambda: _("It is not clear whether you want to buy or to reserve."),
        Reason.WHICH_PAYMENT: lambda: _("What you wrote about paying fits no payment, or more than one."),
        Reason.LONG_SENTENCE: lambda: _(
            "A move has at most {most} characters, and the sentence with yours has more.", most=MAX_MOVE_LENGTH
        ),
        Reason.LONG_TEXT: lambda: _(
            "A move is played at once only from a text of at most {most} characters.", most=MAX_TEXT_LENGTH
        ),
        Reason.OTHER_GAME: lambda: _(
            "You named your game “{code}”, but the offer below is for this one. To move there, reply to its own mail.",
            code=words,
        ),
        Reason.MAY_BE_QUOTED: lambda: _(
            "“{words}” stood in the subject or in a quote, where it may be old, so it was not played.", words=words
        ),
    }[ask.reason]()
