"""Commands in the reader's own words, ready to send."""

from games.engine import Move, parse, spell
from games.engine.vocabulary import VOCABULARIES

from .language import language


def move_command(move: Move | str) -> str:
    """A move, given as such or in canonical spelling."""
    return spell(parse(move) if isinstance(move, str) else move, language())


def command_word(request: str) -> str:
    """A command that is no move, by its English name: `words("confirm resign")`."""
    return VOCABULARIES[language()].commands[request][0]


def plan_command(turns: list[list[str]]) -> str:
    choices = (f" {command_word('else')} ".join(map(move_command, turn)) for turn in turns)
    return f"{command_word('plan')} " + f" {command_word('then')} ".join(choices)
