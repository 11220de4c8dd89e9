"""Explains why the engine refused a move, in a sentence that names the rule."""

from games.engine import CARDS, Cause, Refusal
from games.engine.modules.posts import PAIR_POST
from games.engine.state import MIN_PILE_TO_TAKE_TWO, TOKEN_LIMIT

from .commands import move_command
from .gems import gem_name, tokens_in_words
from .language import _, ngettext


def explain(refusal: Refusal) -> str:
    """Return the sentence that explains the refusal."""
    card = post = refusal.number
    count = refusal.count
    match refusal.cause:
        case Cause.NOT_A_MOVE:
            return _("That is not a move. A move takes tokens, or buys or reserves a card.")
        case Cause.TOO_LONG:
            return _("A move has at most {most} characters.", most=count)
        case Cause.UNKNOWN_WORD:
            return _("“{word}” is not a word of the game.", word=refusal.word[:30])
        case Cause.MUDDLED:
            return _("Those words do not make one move. A turn is one take, one purchase or one reserve.")
        case Cause.DOUBTFUL_WORD:
            return _("“{word}” could be blue or black. Write the colour out.", word=refusal.word)
        case Cause.QUESTION:
            return _("That reads as a question, so it was not played. Send it without the question mark.")
        case Cause.WHICH_TOKENS:
            return _("It is not clear which tokens you mean. Name each by its colour.")
        case Cause.WHICH_CARD:
            return _("Name one card, by the number that is printed on it.")
        case Cause.WHICH_DECK:
            return _("Name the deck by its level: 1, 2 or 3.")
        case Cause.WHICH_NOBLE:
            return _("Only one noble comes in a turn. Where several are due, name the one you want.")
        case Cause.MUST_RETURN:
            return ngettext(
                "A turn ends with at most {most} tokens, so name the {count} token that you give back.",
                "A turn ends with at most {most} tokens, so name the {count} tokens that you give back.",
                count,
                most=TOKEN_LIMIT,
            )
        case Cause.WHICH_EXTRA_TOKEN if post == PAIR_POST:
            return _(
                "With a pair, trading post {post} gives you a token of another colour. Name that colour.", post=post
            )
        case Cause.WHICH_EXTRA_TOKEN:
            return _("After a purchase, trading post {post} gives you one token. Name its colour.", post=post)
        case Cause.NEEDS_POST:
            return _(
                "That extra token needs trading post {post}, which you do not hold yet. "
                "A post's power begins in the turn after you open it.",
                post=post,
            )
        case Cause.GAME_OVER:
            return _("The game is over.")
        case Cause.GOLD_TAKEN:
            return _("Gold cannot be taken. It comes only with a reserved card.")
        case Cause.TAKE_SHAPE if post:
            return _(
                "A take is three tokens of different colours or, with your trading post {post}, "
                "two of one colour and one of another.",
                post=post,
            )
        case Cause.TAKE_SHAPE:
            return _("A take is three tokens of different colours, or two of one colour.")
        case Cause.TAKE_MORE:
            return _("That is too few. Take {count} different colours, or two of one colour.", count=count)
        case Cause.PILE_EMPTY:
            return _("The bank has no {gem} left.", gem=gem_name(refusal.gem))
        case Cause.PILE_LOW:
            return _(
                "Two of one colour need a pile of at least {least}, and the bank has {count} {gem}.",
                least=MIN_PILE_TO_TAKE_TWO,
                count=count,
                gem=gem_name(refusal.gem),
            )
        case Cause.RESERVE_LIMIT:
            return _("These rules allow {most} reserved cards in hand, and you have that many.", most=count)
        case Cause.NO_SUCH_CARD:
            return _("There is no card {card}. Cards are numbered 1 to {most}.", card=card, most=len(CARDS))
        case Cause.NOT_ON_TABLE:
            return _("Card {card} is not face up on the table, so it cannot be reserved.", card=card)
        case Cause.NOT_FOR_SALE:
            return _("Card {card} is neither on the table nor among your reserves.", card=card)
        case Cause.DECK_EMPTY:
            return _("Deck {level} is empty.", level=refusal.number)
        case Cause.CANNOT_AFFORD if count:
            return _(
                "Card {card} costs {lack} more than you have, and your gold covers only {count} of that.",
                card=card,
                lack=tokens_in_words(refusal.tokens),
                count=count,
            )
        case Cause.CANNOT_AFFORD:
            return _("Card {card} costs {lack} more than you have.", card=card, lack=tokens_in_words(refusal.tokens))
        case Cause.WRONG_PAYMENT if count:
            return _(
                "Card {card} costs you {price}. Pay exactly that; each of your gold may stand for up to {count} "
                "tokens of one colour.",
                card=card,
                price=tokens_in_words(refusal.tokens),
                count=count,
            )
        case Cause.WRONG_PAYMENT:
            return _(
                "Card {card} costs you {price}. Pay exactly that; gold may stand for any of it.",
                card=card,
                price=tokens_in_words(refusal.tokens),
            )
        case Cause.TOKENS_NOT_HELD:
            return _("That gives {lack} more than you hold.", lack=tokens_in_words(refusal.tokens))
        case Cause.NEEDLESS_RETURN:
            return _("Tokens go back only when a turn would end with more than {most}.", most=TOKEN_LIMIT)
        case Cause.WRONG_RETURN:
            return _("Give back exactly {count}, to end with {most} tokens.", count=count, most=TOKEN_LIMIT)
        case Cause.NOBLE_NOT_DUE if refusal.word:
            return _("This game has no nobles. Send the move without one.")
        case Cause.NOBLE_NOT_DUE:
            return _("Noble {noble} is not on the table, or your cards do not meet its demand.", noble=refusal.number)
        case Cause.MUST_MOVE:
            return _("You may pass only when you can neither take, buy nor reserve.")
        case Cause.SEAT_NOT_PLAYING:
            return _("That seat is not in the game.")
        case Cause.CANNOT_UNDO:
            return _("An undo must go back to an earlier position, and cannot bring back a player who has left.")


def offers(refusal: Refusal) -> list[str]:
    """Return the moves that the player probably meant, as commands that are ready to send."""
    return [move_command(move) for move in refusal.likely]


def explain_in_one_line(refusal: Refusal) -> str:
    """Return the explanation, followed by any suggested moves."""
    likely = " / ".join(offers(refusal))
    return _("{cause} Try: {commands}", cause=explain(refusal), commands=likely) if likely else explain(refusal)
