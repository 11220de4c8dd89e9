"""What the modules of the rules mean to the easy, medium and hard bots: a class and a network for each."""

from collections.abc import Mapping
from functools import lru_cache

from games.engine import RuleSet
from games.engine.modules import Module, module_of

from .base import ModuleModel
from .cities import CitiesModel
from .posts import PostsModel

__all__ = ["ModuleModel", "model_of"]

_MODELS: Mapping[str, type[ModuleModel]] = {"": ModuleModel, "cities": CitiesModel, "posts": PostsModel}


def model_of(rules: RuleSet) -> ModuleModel:
    """Return the model of a state's module, or the plain `ModuleModel` for a base game."""
    return _model(module_of(rules))


@lru_cache(maxsize=1024)
def _model(module: Module) -> ModuleModel:
    return _MODELS[module.name](module)
