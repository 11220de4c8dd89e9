"""Suggests the command that some prose comes close to, such as "Undo?" or "I am away until Monday"."""

from games.reader.commands.command_lines import CommandSyntax
from games.reader.commands.command_sentences import MAX_CLAUSE_LENGTH, read_sentences
from games.reader.commands.sentence_grammar import grammar
from games.text import command_word

from .command_table import COMMANDS

_MAX_LINES = 3


def suggest_commands(prose: list[str], syntax: CommandSyntax) -> list[str]:
    """Return commands that are ready to send, in the active language."""
    offers = []
    for line in (each[:MAX_CLAUSE_LENGTH] for each in prose[:_MAX_LINES]):
        command = syntax.match(line.rstrip("?؟"))
        if command and not command.argument and COMMANDS[command.name].handler and command.name not in ("say", "name"):
            offers.append(command_word(command.name))
        for part in read_sentences(line, grammar(in_lobby=False)):
            if part.match and part.match.name == "away":
                offers.append(f"{command_word('vacation')} {part.match.argument}")
    return [offer for offer in dict.fromkeys(offers) if syntax.match(offer)]
