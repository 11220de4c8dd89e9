"""The modules of the expansion. A game has at most one; to add one, write its class and list it here."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Protocol

from .base import Module, Powers
from .cities import CITIES, Cities
from .demand import Demand
from .posts import POSTS, TradingPosts

MODULES: Mapping[str, type[Module]] = {module.name: module for module in (Cities, TradingPosts)}
_BASE_GAME = Module()

__all__ = ["CITIES", "MODULES", "POSTS", "Cities", "Demand", "Module", "Powers", "TradingPosts", "module_of"]


class _Rules(Protocol):
    """The part of a `RuleSet` that picks a module. `RuleSet` itself imports this package."""

    @property
    def module(self) -> str | None: ...

    @property
    def laid_out(self) -> tuple[int, ...] | None: ...


def module_of(rules: _Rules) -> Module:
    """Return the rules' module, or the plain `Module` for a base game. Only a state's rules know what was dealt."""
    return _BASE_GAME if rules.module is None else _module(rules.module, rules.laid_out or ())


@lru_cache(maxsize=1024)
def _module(name: str, laid_out: tuple[int, ...]) -> Module:
    return MODULES[name](laid_out)
