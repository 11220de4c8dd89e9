"""Words the lesson: at each turn one rule, and what it means at this table. Mail and pages share these sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.lesson import script
from games.bots.lesson.advice import Advice, Idea, advise
from games.engine import CARDS, GOLD, HOUSE, NOBLES, Buy, Hand, Move, Reserve, Take, View, winners
from games.engine.gems import minus
from games.engine.prices import price, usual_payment
from games.engine.rules import gold_for_reserving
from games.engine.state import TOKEN_LIMIT, WINNING_POINTS

from .events import card_in_words, points_in_words
from .gems import tokens_in_words
from .language import _, ngettext
from .purposes import reasons


class Tip(NamedTuple):
    title: str
    step: str  # "Step 2 of 9"; empty once play has left the prepared game
    news: str  # about the lesson itself; mostly empty
    rule: str
    here: str  # what the suggested move does at this table
    move: Move
    card: int  # the one that the tip is about, or 0

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.news, self.rule, self.here]))


def tip_for(view: View, names: Sequence[str]) -> Tip:
    """Return the tip for the learner, who is to move."""
    advice, step = advise(view), script.step_at(view)
    title, rule = _rule(advice.idea)
    if advice.idea is Idea.RESERVING and not any(gold_for_reserving(view)):
        rule = _("Reserving keeps a card for you alone. Just now it brings no gold.")
    if isinstance(advice.move, Take) and advice.idea is Idea.TAKING and sum(advice.move.tokens) < 3:
        rule = _("You may take fewer than three tokens if the bank has no more colours, or if you then hold ten.")
    progress = _("Step {step} of {steps}", step=step, steps=script.STEPS) if step else ""
    move, target = advice.move, advice.purpose.target
    card = move.card if isinstance(move, Buy | Reserve) else target.card if target else 0
    return Tip(title, progress, _news(view), rule, _at_this_table(view.hands[view.mover], advice, names), move, card)


def closing_words(view: View) -> str:
    """Sum the rules up, once the lesson is over."""
    summary = _(
        "Tokens buy cards, cards make later cards cheaper and bring nobles, and {points} points start the last round.",
        points=WINNING_POINTS,
    )
    return f"{_('That is the whole game.')} {summary}" if script.LEARNER in winners(view) else summary


def _news(view: View) -> str:
    if view.round == 1:
        return _("Race to {points} points. Cards bring points, and tokens buy cards.", points=WINNING_POINTS)
    if view.round == script.OPENING_ROUNDS:
        return _("Last turn before we skip ahead.")
    if script.prepared_position(view) == script.ENDING_STARTS_AT:
        return _("We have skipped to round {round} of a prepared game.", round=view.round)
    return ""


def _rule(idea: Idea) -> tuple[str, str]:
    """Return the idea's title and its rule."""
    return {
        Idea.TAKING: (_("Take tokens"), _("In a turn you may take three tokens of different colours.")),
        Idea.TAKING_TWO: (
            _("Two of a kind"),
            _("You may take two tokens of one colour, if its pile has at least four."),
        ),
        Idea.BUYING: (_("Buy a card"), _("In place of taking tokens, you may buy a card at the price that it shows.")),
        Idea.DISCOUNT: (_("Discounts"), _("Each card that you own takes one token of its colour off every price.")),
        Idea.RESERVING: (_("Reserve a card"), _("Reserving keeps a card for you alone, and brings a gold token.")),
        Idea.TOKEN_LIMIT: (_("Ten tokens"), _("You may end a turn with at most {most} tokens.", most=TOKEN_LIMIT)),
        Idea.GOLD: (_("Pay with gold"), _("A gold token stands for any colour.")),
        Idea.NOBLE: (_("Nobles"), _("A noble comes by itself to whoever owns the cards that it shows.")),
        Idea.GOAL: (
            _("The goal"),
            _("Once someone has {points} points, the round is played out. Most points wins.", points=WINNING_POINTS),
        ),
        Idea.PASSING: (_("You must pass"), _("Passing is allowed only when nothing else is.")),
    }[idea]


def _at_this_table(hand: Hand, advice: Advice, names: Sequence[str]) -> str:
    move, idea, purpose = advice
    reason = next(iter(reasons(move, purpose, names)), "")
    if isinstance(move, Buy):
        assert purpose.gain
        points = points_in_words(purpose.gain.points)
        if idea is Idea.GOAL:
            return f"{_price_sentence(hand, move.card)} {_('It takes you to {points}.', points=points)}"
        if idea is Idea.NOBLE:
            sentence = _noble_sentence(move.card, purpose.gain.nobles[0], points)
            return f"{sentence} {_('The game ends with this round.')}" if purpose.gain.ends_game else sentence
        if idea is Idea.DISCOUNT and not CARDS[move.card].points:
            return _price_sentence(hand, move.card)
        return f"{_price_sentence(hand, move.card)} {reason}"
    if isinstance(move, Take) and idea is Idea.TOKEN_LIMIT:
        facts = {"held": sum(hand.tokens), "taken": sum(move.tokens), "tokens": tokens_in_words(move.returned)}
        return f"{_('You hold {held} and take {taken}, so you give back {tokens}.', **facts)} {reason}".strip()
    if isinstance(move, Take) and purpose.target:
        return _tokens_sentence(hand, *purpose.target)
    return reason


def _tokens_sentence(hand: Hand, card: int, shortfall: int) -> str:
    cost = _cost_sentence(hand, card)
    if not shortfall:
        return f"{cost} {_('After this move you can afford it.')}"
    lack = ngettext("After this move you lack {count} token.", "After this move you lack {count} tokens.", shortfall)
    return f"{cost} {lack}"


def _price_sentence(hand: Hand, card: int) -> str:
    cost, owed, payment = CARDS[card].cost, price(hand, card), usual_payment(hand, card, HOUSE)
    if payment[GOLD]:
        return f"{_cost_sentence(hand, card)} {_('You pay {tokens}.', tokens=tokens_in_words(payment))}"
    if owed == cost:
        return _cost_sentence(hand, card)
    if not any(owed):
        return _("Card {card} is free for you, because your cards cover its whole price.", card=card)
    return _(
        "Card {card} costs you {price}, not {cost}, because your cards save you {saved}.",
        card=card,
        price=tokens_in_words(owed),
        cost=tokens_in_words(cost),
        saved=tokens_in_words(minus(cost, owed)),
    )


def _cost_sentence(hand: Hand, card: int) -> str:
    owed = price(hand, card)
    if owed == CARDS[card].cost:
        return _("Card {card} costs {price}.", card=card, price=tokens_in_words(owed))
    return _("After your discounts, card {card} costs {price}.", card=card, price=tokens_in_words(owed))


def _noble_sentence(card: int, noble: int, points: str) -> str:
    return _(
        "Noble {noble} gives 3 points for {demand} cards. Buy {card} to complete them, and you have {points}.",
        noble=noble,
        demand=tokens_in_words(NOBLES[noble].demand),
        card=card_in_words(card),
        points=points,
    )
