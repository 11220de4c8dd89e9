"""The words that open a command. They only tell a player's line from boilerplate; games.reader gives them meaning."""

import re

_WORDS = (
    r"(?:take|get|buy|reserve|pass|help|board|plan|say|vacation|undo|resign|accept|new|bot|"
    r"بردار|بگ[یي]ر|بخر|خر[یي]د|رزرو|پاس|بگو|نقشه|برنامه|مرخص[یي]|تعط[یي]لات)\b"
)
_FIRST_WORD = re.compile(rf"[\"'`«“]?{_WORDS}", re.IGNORECASE)
_ANY_WORD = re.compile(rf"\b{_WORDS}", re.IGNORECASE)
_CHAT = re.compile(r"(?:say|بگو)\b", re.IGNORECASE)


def starts_like_command(line: str) -> bool:
    return bool(_FIRST_WORD.match(line))


def has_command_word(line: str) -> bool:
    return bool(_ANY_WORD.search(line))


def starts_chat(line: str) -> bool:
    return bool(_CHAT.match(line))
