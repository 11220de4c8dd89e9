"""Reads the options of a `new` command: the rules, the bots, and the language in which it was written."""

from games.bots import LEVELS
from games.engine.lexer import phrase_key
from games.engine.ruleset import PRESETS
from games.engine.vocabulary import VOCABULARIES
from games.reader.command_lines import FILLER_WORDS
from games.reader.intent import Intent

from .command_table import SYNTAX


def new_game_options(intent: Intent) -> tuple[str, list[str]]:
    """Return the name of the preset rules and the level of each bot. An unknown level is returned as "?"."""
    rules, bots = "house", []
    for name, argument in intent.commands:
        words = (word for word in argument.split() if phrase_key(word) not in FILLER_WORDS)
        names = [name, *(command.name if (command := SYNTAX.match(word)) else "?" for word in words)]
        for before, word, after in zip(["", *names], names, [*names[1:], ""], strict=False):
            if word in PRESETS:
                rules = word
            elif word == "bot" and name in ("new", "bot"):
                bots.append(after if after in (*LEVELS, "?") else before if before in LEVELS else "medium")
    return rules, bots


def language_of(lines: list[str], declared: str) -> str:
    """Return the language in which `new` was written.

    Speakers of any language may use the English commands, so for those the language that the mail `declared` decides.
    """
    for line in lines:
        command = SYNTAX.match(line)
        for code, vocabulary in VOCABULARIES.items() if command and command.name == "new" else ():
            if code != "en" and phrase_key(line).startswith(tuple(map(phrase_key, vocabulary.commands["new"]))):
                return code
    return declared if declared in VOCABULARIES else "en"
