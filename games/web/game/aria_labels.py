"""Screen reader labels for the cards, nobles, cities, posts and decks on the table."""

from games.engine import Noble
from games.play.board import Board, ShownCard, ShownObjective, ShownSeat
from games.text import _, gem_name, ngettext, tokens_in_words
from games.text.events import points_in_words
from games.text.modules import words_for


def card_label(card: ShownCard, new: bool = False) -> str:
    if not card.number:
        return _("A hidden card of level {level}.", level=card.level)
    sentences = [
        _(
            "Card {card}: {gem}, {points}, costs {cost}.",
            card=card.number,
            gem=gem_name(card.bonus),
            points=points_in_words(card.points),
            cost=tokens_in_words(card.cost),
        ),
        affordability(card),
        _("Newly turned up.") if new else "",
    ]
    return " ".join(filter(None, sentences))


def affordability(card: ShownCard) -> str:
    """Say whether the viewer can afford the card, or which tokens they lack. Return "" if that does not apply."""
    if card.shortfall is None:
        return ""
    if card.affordable:
        return _("You can afford it.")
    if covered := sum(card.lack) - card.shortfall:
        return _("You lack {tokens}; your gold covers {count}.", tokens=tokens_in_words(card.lack), count=covered)
    return _("You lack {tokens}.", tokens=tokens_in_words(card.lack))


def noble_label(noble: Noble) -> str:
    return _(
        "Noble {noble}: {points}, for these cards: {demand}.",
        noble=noble.number,
        points=points_in_words(noble.points),
        demand=tokens_in_words(noble.demand),
    )


def demand_in_words(board: Board, objective: ShownObjective) -> str:
    return words_for(board.view.rules).demand(objective.demand, any(objective.demand.bonuses))


def lack_label(board: Board, objective: ShownObjective, seat: ShownSeat) -> str:
    """Say what a seat still lacks for a city or a post, and in which colour it is nearest to "one other colour"."""
    lack, nearest = objective.lacks[seat.number], objective.nearest_colour(seat.hand)
    words = words_for(board.view.rules).demand(lack, any(objective.demand.bonuses))
    sentence = (
        _("You lack {tokens}.", tokens=words)
        if seat.is_viewer
        else _("{name} lacks {things}.", name=seat.name, things=words)
    )
    if lack.other and nearest is not None:
        return " ".join([sentence, _("The nearest colour is {gem}.", gem=gem_name(nearest))])
    return sentence


def deck_label(level: int, cards: int) -> str:
    return ngettext("Deck {level}: {count} card left.", "Deck {level}: {count} cards left.", cards, level=level)
