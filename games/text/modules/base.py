"""The sentences that every module provides. The plain `ModuleWords` is the base game's."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Demand, State
from games.engine.state import GOLD_IN_BANK, PILE_SIZES, WINNING_POINTS
from games.engine.threats import Gain

from ..gems import gem_name
from ..language import _, digits, join_list, ngettext


class RuleSection(NamedTuple):
    """One section of the guide sheet, with example commands."""

    key: str  # selects the section's illustration
    title: str
    text: str
    examples: list[str]
    points: Sequence[str] = ()  # a list, which goes between the text and the examples


class ModuleWords:
    """Words one module. An objective is one of its cities or trading posts."""

    def title(self) -> str:
        return _("Base game")

    def summary(self) -> str:
        """Say in a sentence what the module changes, for a form or an invitation."""
        return ""

    # The guide sheet

    def goal(self, players: int) -> str:
        return _(
            "Collect tokens, spend them on cards, and reach {points} points. The bank starts with {pile} tokens of "
            "each colour and {gold} gold. On your turn, take, buy or reserve.",
            points=WINNING_POINTS,
            pile=PILE_SIZES[players],
            gold=GOLD_IN_BANK,
        )

    def rule_sections(self) -> list[RuleSection]:
        """Return the sections that teach the module."""
        return []

    def ending(self) -> str:
        return _("Once someone has {points} points, the round is played out. Most points wins.", points=WINNING_POINTS)

    # The objectives

    def name(self, objective: int) -> str:
        """Return an objective's name, to stand alone: "City 3"."""
        raise NotImplementedError

    def gives(self, objective: int) -> str:
        """Say in a few words what meeting an objective brings, if that differs among them."""
        return ""

    def in_full(self, objective: int) -> str:
        """Say in a sentence what an objective demands and gives."""
        raise NotImplementedError

    def in_words(self, objectives: Sequence[int]) -> str:
        """Name objectives inside a sentence: "cities 3 and 8"."""
        raise NotImplementedError

    def meets(self, objectives: Sequence[int]) -> str:
        """Say what a card or a move does, to follow its subject: "meets city 3"."""
        raise NotImplementedError

    def met_sentences(self, objectives: Sequence[int]) -> list[str]:
        """Tell of the objectives that a move met, after that move's headline."""
        return [self.met_briefly(objectives)]

    def met_briefly(self, objectives: Sequence[int]) -> str:
        """Do the same in one sentence, with as few words as possible."""
        raise NotImplementedError

    def purchase_meets(self, card: int, objectives: Sequence[int]) -> str:
        """Tell the mover what a card that they can buy would meet."""
        raise NotImplementedError

    def rival_meets(self, name: str, gain: Gain, cards: str) -> str:
        """Warn that a rival can meet the objectives of `gain` on their next turn, with any of `cards`."""
        raise NotImplementedError

    def demand(self, demand: Demand, named_colours: bool) -> str:
        """Word a demand, or what a player lacks of it. `named_colours` says whether the whole demand names any."""
        parts = [f"{digits(count)} {gem_name(gem)}" for gem, count in enumerate(demand.bonuses) if count]
        if demand.other and named_colours:
            parts.append(_("{count} of one other colour", count=demand.other))
        elif demand.other:
            parts.append(_("{count} of one colour", count=demand.other))
        if demand.nobles:
            parts.append(ngettext("{count} noble", "{count} nobles", demand.nobles))
        if demand.points:
            parts.append(ngettext("{count} point", "{count} points", demand.points))
        return join_list(parts) if parts else _("nothing")

    # The ending

    def last_round(self, state: State) -> str:
        return _("This is the last round.")

    def why_won(self, state: State, won: Sequence[int], names: Sequence[str]) -> list[str]:
        """Return the sentences that follow the winners' score, where points alone did not decide."""
        return []
