"""The sentences that every module provides. The plain `ModuleWords` is the base game's."""

from games.engine import Demand

from ..gems import tokens_in_words
from ..language import _, join_list, ngettext


class ModuleWords:
    """Words one module. An objective is one of its cities or trading posts."""

    def title(self) -> str:
        return _("Base game")

    def summary(self) -> str:
        """Say in a sentence what the module changes, for a form or an invitation."""
        return ""

    def name(self, objective: int) -> str:
        """Return an objective's name, to stand alone: "City 3"."""
        raise NotImplementedError

    def gives(self, objective: int) -> str:
        """Say in a few words what meeting an objective brings, if that differs among them."""
        return ""

    def met_sentence(self, objective: int) -> str:
        """Tell of a move that met an objective, after that move's headline."""
        raise NotImplementedError

    def demand(self, demand: Demand, named_colours: bool) -> str:
        """Word a demand, or what a player lacks of it. `named_colours` says whether the whole demand names any."""
        parts = [tokens_in_words(demand.bonuses)] if any(demand.bonuses) else []
        if demand.other and named_colours:
            parts.append(_("{count} of one other colour", count=demand.other))
        elif demand.other:
            parts.append(_("{count} of one colour", count=demand.other))
        if demand.nobles:
            parts.append(ngettext("{count} noble", "{count} nobles", demand.nobles))
        if demand.points:
            parts.append(ngettext("{count} point", "{count} points", demand.points))
        return join_list(parts) if parts else _("nothing")
