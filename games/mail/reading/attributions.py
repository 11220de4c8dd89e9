"""The line that introduces a quote ("On Monday, Robin wrote:"), known by its shape in any language."""

import re
from typing import NamedTuple

_LONGEST = 400
_VERB = re.compile(
    r"\b(?:wrote|writes|written|said|schrieb|schreibt|écrit|escribió|escribe|escreveu|escriure|scritto|scrive|schreef|"
    r"geschreven|skrev|skriver|skrifaði|kirjoitti|kirjutas|rakstīja|rašė|napisał|pisze|napsal|napísal|napisao|"
    r"napisal|írta|scris|yazdı|yazmış|menulis|viết|έγραψε|написа|писал|пишет|пише|כתב|نوشت|كتب|لکھا|लिखा)|"
    r"เขียน|写道|寫道|書きました|のメッセージ|のメール|작성|님이",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"\w@\w[\w-]{0,62}\.\w")
_TIME = re.compile(r"(?<!\d)\d\d?[:h]\d\d(?!\d)|(?<![\d.])\d\d?\.\d\d(?![\d.])")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20|25|۱۳|۱۴|14|۲۰|٢٠)\d\d(?!\d)|\d\d?[./-]\d\d?[./-]\d\d)")
_OPENER = re.compile(r"(?:On|Am|Le|El|Il|Em|Op|Den|Dne|Dnia|W dniu|På|در|في|在)\s")
_GLUED_OPENER = re.compile(
    r"(?:On|Am|Le|El|Em|Op|Il giorno) (?:[^\W\d]{2,10}\.?,? ){0,2}\d|در(?: تاریخ)? \w*\u200c?شنبه"
)
_ONESELF = re.compile(r"\b(?:i|you|we|ich|je|j'ai)\b", re.IGNORECASE)
_ENDS_IN_ADDRESS = re.compile(r"@[\w.-]{1,100} ?>$")
_ONLY_DATE = re.compile(r"(?:[^\W\d]{1,12}[.,]{0,2} ){0,2}\d[\d\s:./,-]{1,22}(?:[^\W\d]{1,12}[\d\s:./,-]{0,16}){0,4}")
_COMMAND = re.compile(
    r"[\"'`«“]?(?:take|get|buy|reserve|pass|help|board|plan|say|vacation|undo|resign|accept|new|bot|"
    r"بردار|بگ[یي]ر|بخر|خر[یي]د|رزرو|پاس|بگو|نقشه|برنامه|مرخص[یي]|تعط[یي]لات)\b",
    re.IGNORECASE,
)


class Attribution(NamedTuple):
    lines_above: int  # how many earlier lines belong to it, since it was wrapped
    certain: bool  # if not, it is one only when a marked quote follows
    own: str = ""  # the sender's words, where a mail program ran them into it


def attribution_ending_at(lines: list[str], at: int, *, in_chat: bool) -> Attribution | None:
    """The attribution whose last line is `lines[at]`, if there is one."""
    line = lines[at]
    if not (":" in line or "@" in line or line[-1] in "->") or len(line) > _LONGEST:
        return None
    if _COMMAND.match(line):
        return _glued_to_command(line)
    above = 0 if _has_when(line) else _wrapped_lines(lines, at)
    text = " ".join(lines[at - above : at + 1])
    colon = text.endswith(":")
    address, date, time = bool(_ADDRESS.search(text)), bool(_DATE.search(text)), bool(_TIME.search(text))
    if not (colon or address or date):
        return None
    verb = bool(_VERB.search(text))
    if colon and (address + (date or time) + verb >= 2):
        return Attribution(above, certain=address or (date and time) or not (in_chat or _ONESELF.search(text)))
    if colon and verb:
        return Attribution(above, certain=not in_chat and text.count(" ") < 6 and not _ONESELF.search(text))
    if colon:
        dated = date and time
        return Attribution(above, dated and not in_chat and bool(_OPENER.match(text))) if dated or address else None
    if address and date and (time or _ENDS_IN_ADDRESS.search(text)):
        return Attribution(above, certain=verb or "<" in text or text.endswith(">>>"))
    if verb and date and time:
        return Attribution(above, certain=not in_chat and bool(text.startswith("--") or _OPENER.match(text)))
    if at and date and time and _ENDS_IN_ADDRESS.search(lines[at - 1][-110:]) and _ONLY_DATE.fullmatch(line):
        return Attribution(1, certain=True)  # Lotus Notes and Postbox: the author on one line, the date on the next
    return None


def _has_when(line: str) -> bool:
    return bool(_DATE.search(line))


def _wrapped_lines(lines: list[str], at: int) -> int:
    """How far up the date is, if the lines above read as the start of this one."""
    for above in (1, 2, 3):
        line = lines[at - above] if above <= at else ""
        if not line or len(line) > 120 or line[0] in ">\0" or line[-1] in ":!?" or _COMMAND.match(line):
            break
        if _has_when(line) or (_TIME.search(line) and _OPENER.match(line)):
            return above if _TIME.search(line) or _OPENER.match(line) or "<" in line else 0
    return 0


def _glued_to_command(line: str) -> Attribution | None:
    if line.endswith(":") and "<" in line and _ADDRESS.search(line) and _DATE.search(line) and _TIME.search(line):
        opener = _GLUED_OPENER.search(line)
        return Attribution(0, certain=True, own=line[: opener.start()].strip() if opener else "")
    return None
