"""What a `new` asks for beside the game itself."""

from games.bots import LEVELS
from games.engine.lexer import phrase_key
from games.engine.ruleset import PRESETS
from games.engine.vocabulary import VOCABULARIES
from games.reader.command_lines import FILLER_WORDS
from games.reader.intent import Intent

from .command_table import SYNTAX


def new_game_options(intent: Intent) -> tuple[str, list[str]]:
    """The rules, and the level of each bot. A level that there is none of comes back as "?"."""
    rules, bots = "house", []
    for name, rest in intent.commands:
        words = (word for word in rest.split() if phrase_key(word) not in FILLER_WORDS)
        said = [name, *(found.name if (found := SYNTAX.match(word)) else "?" for word in words)]
        for before, word, after in zip(["", *said], said, [*said[1:], ""], strict=False):
            if word in PRESETS:
                rules = word
            elif word == "bot" and name in ("new", "bot"):
                bots.append(after if after in (*LEVELS, "?") else before if before in LEVELS else "medium")
    return rules, bots


def language_of(lines: list[str], declared: str) -> str:
    """The language in which `new` was written. English is the tongue of commands too, so there the header decides."""
    for line in lines:
        found = SYNTAX.match(line)
        for code, words in VOCABULARIES.items() if found and found.name == "new" else ():
            if code != "en" and phrase_key(line).startswith(tuple(map(phrase_key, words.commands["new"]))):
                return code
    return declared if declared in VOCABULARIES else "en"
