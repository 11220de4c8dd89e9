"""What mail, pages and the guide sheet say of each module of the rules."""

from collections.abc import Mapping

from games.engine import RuleSet

from .base import ModuleWords, RuleSection
from .cities import CitiesWords
from .posts import PostsWords

MODULE_WORDS: Mapping[str | None, ModuleWords] = {None: ModuleWords(), "cities": CitiesWords(), "posts": PostsWords()}

__all__ = ["MODULE_WORDS", "ModuleWords", "RuleSection", "words_for"]


def words_for(rules: RuleSet) -> ModuleWords:
    return MODULE_WORDS[rules.module]
