"""The words of Cities."""

from ..language import _
from .base import ModuleWords


class CitiesWords(ModuleWords):
    def title(self) -> str:
        return _("Cities")

    def summary(self) -> str:
        return _("Three cities take the place of the nobles, and you must meet one to win.")

    def name(self, objective: int) -> str:
        return _("City {city}", city=objective)

    def met_sentence(self, objective: int) -> str:
        return _("That meets city {city}.", city=objective)
