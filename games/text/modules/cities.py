"""The words of Cities."""

from collections.abc import Sequence

from games.engine import State
from games.engine.modules import CITIES
from games.engine.state import GOLD_IN_BANK, PILE_SIZES
from games.engine.threats import Gain

from ..commands import move_command
from ..language import _, join_list
from .base import ModuleWords, RuleSection


class CitiesWords(ModuleWords):
    def title(self) -> str:
        return _("Cities")

    def summary(self) -> str:
        return _("Three cities take the place of the nobles, and you must meet one to win.")

    def goal(self, players: int) -> str:
        return _(
            "Collect tokens, spend them on cards, and meet the demand of a city. The bank starts with {pile} tokens "
            "of each colour and {gold} gold. On your turn, take, buy or reserve.",
            pile=PILE_SIZES[players],
            gold=GOLD_IN_BANK,
        )

    def rule_sections(self) -> list[RuleSection]:
        text = _(
            "Three cities are dealt. You meet one as soon as you have its points and, in each colour, its number of "
            "bought cards. That needs no command: you buy as usual."
        )
        points = [
            _("“Of one other colour” asks for that many cards in any one colour that the city does not name."),
            _("A city gives no points and stays on the table, so several players can meet the same one."),
        ]
        return [RuleSection("cities", self.title(), text, [move_command("buy 17")], points)]

    def ending(self) -> str:
        return _(
            "Points alone end nothing. Once someone meets a city, the round is played out. Among those who meet one, "
            "most points wins; if nobody does, most points of all."
        )

    def name(self, objective: int) -> str:
        return _("City {city}", city=objective)

    def in_full(self, objective: int) -> str:
        demand = self.demand(CITIES[objective], any(CITIES[objective].bonuses))
        return _("{name} asks for {demand}.", name=self.name(objective), demand=demand)

    def in_words(self, objectives: Sequence[int]) -> str:
        if len(objectives) == 1:
            return _("city {city}", city=objectives[0])
        return _("cities {cities}", cities=join_list(objectives))

    def meets(self, objectives: Sequence[int]) -> str:
        return _("meets {cities}", cities=self.in_words(objectives))

    def met_briefly(self, objectives: Sequence[int]) -> str:
        return _("That met {cities}.", cities=self.in_words(objectives))

    def purchase_meets(self, card: int, objectives: Sequence[int]) -> str:
        return _("With #{card} you meet {cities}.", card=card, cities=self.in_words(objectives))

    def rival_meets(self, name: str, gain: Gain, cards: str) -> str:
        cities = self.in_words(gain.met)
        if gain.wins:
            return _("{name} can meet {cities} and win with {cards}.", name=name, cities=cities, cards=cards)
        return _("{name} can meet {cities} with {cards}.", name=name, cities=cities, cards=cards)

    def last_round(self, state: State) -> str:
        if any(map(state.met, state.playing)):
            return _("This is the last round. Without a city, no score can win.")
        return super().last_round(state)

    def why_won(self, state: State, won: Sequence[int], names: Sequence[str]) -> list[str]:
        if not state.met(won[0]):
            return [_("Nobody at the table met a city, so points decided.")]
        with_city = [seat for seat in state.playing if state.met(seat)]
        sentences = [
            _("{name} met {cities}.", name=names[seat], cities=self.in_words(state.met(seat)))
            for seat in sorted(with_city, key=lambda seat: seat not in won)
        ]
        best = state.points[won[0]]
        if ahead := [names[seat] for seat in state.playing if seat not in with_city and state.points[seat] >= best]:
            sentences.append(_("The points of {names} do not count without a city.", names=join_list(ahead)))
        return sentences
