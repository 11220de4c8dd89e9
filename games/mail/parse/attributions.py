"""Recognises an attribution, the line that introduces a quote ("On Monday, Robin wrote:"), in many languages."""

import re
from typing import NamedTuple

from .command_words import starts_chat, starts_like_command

_MAX_LENGTH = 400
_VERB = re.compile(
    r"(?:wrote|writes|written| said|schrieb|schreibt|écrit|escribió|escribe|escreveu|escriure|scritto|scrive|schreef|"
    r"geschreven|skrev|skriver|skrifaði|kirjoitti|kirjutas|rakstīja|rašė|napisał| pisze|napsal|napísal|napisao|"
    r"napisal|írta| scris|yazdı|yazmış|menulis|viết|έγραψε|написа|писал|пишет|пише|כתב|نوشت|كتب|لکھا|लिखा)|"
    r"เขียน|写道|寫道|書きました|のメッセージ|のメール|작성|님이"
)
_ADDRESS = re.compile(r"\w@\w[\w-]{0,62}\.\w")
_TIME = re.compile(r"(?<!\d)\d\d?[:h]\d\d(?!\d)|(?<![\d.])\d\d?\.\d\d(?![\d.])")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20|25|۱۳|۱۴|14|۲۰|٢٠)\d\d(?!\d)|\d\d?[./-]\d\d?[./-]\d\d)")
_OPENER = re.compile(r"(?:On|Am|Le|El|Il|Em|Op|Den|Dne|Dnia|W dniu|På|در|في|在) \D{0,25}\d")
_INLINE_OPENER = re.compile(
    r"(?:On|Am|Le|El|Em|Op|Il giorno) (?:[^\W\d]{2,10}\.?,? ){0,2}\d|در(?: تاریخ)? \w*\u200c?شنبه"
)
_FIRST_PERSON = re.compile(r"\b(?:i|we|ich|je|j'ai)\b", re.IGNORECASE)
_ZONE_AND_NAME = re.compile(r"\d (?:GMT|UTC)[+-]\d\d:\d\d \w")
_ENDS_IN_ADDRESS = re.compile(r"@[\w.-]{1,100} ?>$")
_ADDRESS_THEN_VERB = re.compile(r"@[\w.-]{1,100} ?>[^:]{0,20}:")
_ONLY_DATE = re.compile(r"(?:[^\W\d]{1,12}[.,]{0,2} ){0,2}\d[\d\s:./,-]{1,22}(?:[^\W\d]{1,12}[\d\s:./,-]{0,16}){0,4}")


class Attribution(NamedTuple):
    """An attribution that was found in a mail."""

    lines_above: int  # how many earlier lines belong to it, if it was wrapped
    certain: bool  # if False, it counts as an attribution only when a marked quote follows
    own_text: str = ""  # the sender's own text, if a mail program joined that to the start of the line


def attribution_ending_at(lines: list[str], at: int, *, in_chat: bool) -> Attribution | None:
    """Return the attribution whose last line is `lines[at]`, if there is one.

    Inside a chat message (`in_chat`) more evidence is needed, because a player may be quoting someone.
    """
    line = lines[at]
    if not (":" in line or "@" in line or line[-1] in "->"):
        return None
    if len(line) > _MAX_LENGTH:  # Yahoo joins the quote's first paragraph to the attribution
        start = line[: _MAX_LENGTH // 2]
        return Attribution(0, certain=True) if _OPENER.match(start) and _ADDRESS_THEN_VERB.search(start) else None
    if starts_like_command(line):
        return _attribution_in_command_line(line)
    above = _count_wrapped_lines(lines, at)
    text = " ".join(lines[at - above : at + 1])
    colon = text.endswith(":")
    address, date = "@" in text and bool(_ADDRESS.search(text)), bool(_DATE.search(text))
    if not (date or (colon and (address or len(text) < 100))):
        return None
    time, verb = bool(_TIME.search(text)), bool(_VERB.search(text))
    if colon:
        if address and (date or time or verb):
            return Attribution(above, certain=True)
        if date and time:
            return Attribution(above, certain=verb or not in_chat)
        if verb:
            brief = text.count(" ") < 6 and not _FIRST_PERSON.search(text)
            return Attribution(above, certain=not in_chat and (date or time or brief))
        return Attribution(above, certain=not in_chat and text.endswith(">:")) if address else None
    if address and (time or _ENDS_IN_ADDRESS.search(text)):
        return Attribution(above, certain=verb or "<" in text)
    if time and (verb or _ZONE_AND_NAME.search(text)):
        return Attribution(above, certain=not in_chat and text[-1] not in ".?!")
    if at and time and _ENDS_IN_ADDRESS.search(lines[at - 1][-110:]) and _ONLY_DATE.fullmatch(line):
        return Attribution(1, certain=True)  # Lotus Notes and Postbox: the author on one line, the date on the next
    return None


def is_groupwise_attribution(line: str) -> bool:
    """Recognise GroupWise's ">>> Robin 01/04/27 10:15 AM >>>", which looks quoted but introduces an unmarked quote."""
    return line.startswith(">>> ") and line.endswith(" >>>") and line[4] != ">" and bool(_TIME.search(line))


def is_wrapped_verb(line: str) -> bool:
    """Return whether `line` is the "wrote:" of the attribution above it, perhaps after the address's closing ">"."""
    return len(line) < 20 and line.endswith(":") and bool(_VERB.search(line))


def _count_wrapped_lines(lines: list[str], at: int) -> int:
    """Return how many lines above `lines[at]` belong to it, because they hold the date or the address that it lacks."""
    dated = _DATE.search(lines[at])
    if dated and "@" in lines[at]:
        return 0
    for above in (1,) if dated else (1, 2, 3):
        line = lines[at - above] if above <= at else ""
        if not 0 < len(line) < 120 or line[0] in ">\0" or line[-1] in ":!?" or starts_like_command(line):
            break
        if dated:
            return int("<" in line and "@" in line and line[-1] != ">" and bool(_VERB.search(line)))
        if _OPENER.match(line) or (_DATE.search(line) and (_TIME.search(line) or "<" in line)):
            return above
    return 0


def _attribution_in_command_line(line: str) -> Attribution | None:
    """Return the attribution in a line that starts like a command, as in "buy 17 On Monday, … wrote:"."""
    if line.endswith(":") and "<" in line and _ADDRESS.search(line) and _DATE.search(line) and _TIME.search(line):
        opener = _INLINE_OPENER.search(line)
        return Attribution(0, certain=True, own_text=line[: opener.start()].strip() if opener else "")
    if line.endswith(":") and not starts_chat(line) and is_wrapped_verb(line[-12:]):
        return Attribution(0, certain=True)  # "Help Desk wrote:"
    return None
