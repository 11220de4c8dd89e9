"""Spells moves and commands in the active language, as a player would send them."""

from games.engine import Move, parse, spell
from games.engine.vocabulary import VOCABULARIES

from .language import language


def move_command(move: Move | str) -> str:
    """Spell a move, which is given as a `Move` or in canonical notation."""
    return spell(parse(move) if isinstance(move, str) else move, language())


def command_word(name: str) -> str:
    """Return the usual spelling of a command or keyword, given its English name, such as "confirm resign"."""
    return VOCABULARIES[language()].commands[name][0]


def plan_command(turns: list[list[str]]) -> str:
    """Spell a whole `plan` command, given the choices of each turn in canonical notation."""
    choices = (f" {command_word('else')} ".join(map(move_command, turn)) for turn in turns)
    return f"{command_word('plan')} " + f" {command_word('then')} ".join(choices)
