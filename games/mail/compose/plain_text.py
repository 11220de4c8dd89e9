"""Lines that fit a text mail, and that never read as a command: some clients quote a mail with no marks at all."""

from functools import lru_cache

from games.commands.command_table import SYNTAX
from games.mail.parse.charsets import normalize_line
from games.mail.parse.markers import OUR_LAST_LINES
from games.reader.intent import read_intent

COLUMNS = 72
SPOKEN = "│"
_CHAT_COLUMNS = 56  # so short that no client wraps a line again, which would leave its end without the mark
_SIGN = "·"
# None of these is a word or punctuation of the grammar, so a line that opens with one is prose.
_SIGNS = frozenset("◆◇•→←✓│" + _SIGN)
_HANGING = frozenset("•✓→←")


@lru_cache(maxsize=2048)
def escape_command(line: str) -> str:
    """The line itself or, if it would read as a command or as the end of our mail, the line behind a sign."""
    seen = normalize_line(line)
    harmless = seen not in OUR_LAST_LINES and (seen[:1] in _SIGNS or not read_intent([seen], SYNTAX))
    return line if harmless else f"{_SIGN} {line}"


def wrap_text(text: str, right_to_left: bool) -> str:
    """Each line of `text` wrapped and made inert. A link stays whole."""
    return "\n".join([line and _fitted(line, right_to_left) for line in text.splitlines()])


def chat_lines(sentence: str) -> list[str]:
    """Chat as short lines, each with its own mark."""
    return [f"{SPOKEN} {line}" for line in _wrapped(sentence, _CHAT_COLUMNS)]


@lru_cache(maxsize=2048)
def _fitted(line: str, right_to_left: bool) -> str:
    if line.startswith(("https://", "http://", "mailto:", "[ref:")) and " " not in line:
        return line
    words = line.lstrip(" ")
    indent = line[: len(line) - len(words)]
    hanging = indent + "  " * (words[:1] in _HANGING)
    first, *rest = _wrapped(words, COLUMNS - len(hanging) - len(f"{_SIGN} "))
    start = "\u200f" * right_to_left  # a line that opens with a sign or a name has no direction of its own
    return "\n".join(
        [start + indent + escape_command(first), *(start + hanging + escape_command(each) for each in rest)]
    )


def _wrapped(text: str, columns: int) -> list[str]:
    """Several times quicker than textwrap. A word that is longer than a line is left whole."""
    lines = []
    while len(text) > columns:
        cut = text.rfind(" ", 1, columns + 1)
        if cut < 0 and (cut := text.find(" ", columns)) < 0:
            break
        lines.append(text[:cut])
        text = text[cut + 1 :]
    return [*lines, text]
