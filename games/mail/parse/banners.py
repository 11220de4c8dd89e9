"""Removes the warnings and notes that a mail gateway adds to a mail, such as "This mail comes from outside"."""

import re

from .command_words import starts_chat, starts_like_command
from .plain_text import was_wrapped
from .subjects import GATEWAY_TAG

_MAX_LENGTH = 1000  # of a line that is searched
_MAX_WRAPPED_LINES = 10
_MAIL = r"(?:e-?mail|mail|message)"
_LABEL = r"(?:caution|warning|notice|attention|alert|note|external|external e-?mail|هشدار|توجه|احتیاط|اخطار)"
_WARNING = re.compile(
    rf"(?:[\[*⚠\ufe0f]{{1,3}} ?)?(?:\b{_LABEL}\W{{1,5}}){{0,2}}\b(?:"
    rf"(?:this|the) {_MAIL} (?:\w+ ){{0,3}}(?:from (?:an? )?(?:outside|external|untrusted|unknown|someone outside)|"
    r"outside (?:of )?(?:the|your|our)|(?:scanned|checked) (?:for|by))|"
    rf"this is an external {_MAIL}|"
    r"(?:please )?(?:do not|don['’]t|never) (?:click|open)\b[^.]{0,40}(?:link|attachment)|"
    r"(?:please )?(?:use|exercise) (?:\w+ )?caution (?:when|before|with|while)\b[^.]{0,40}(?:link|attachment)|"
    r"(?:you|some people who received this message) don['’]t often get e-?mail from|"
    r"you have not previously corresponded with this sender|this sender (?:has not been|could not be) verified|"
    r"این (?:ایمیل|نامه|پیام|رایانامه) (?:\S+ ){0,3}(?:خارج|بیرون|خارجی) (?:از )?(?:سازمان|شرکت|دانشگاه|شبکه|ارسال)|"
    r"(?:لطفا\S? )?(?:روی|بر روی|از باز کردن|از کلیک) (?:\S+ ){0,2}(?:لینک|پیوند|پیوست)[^.]{0,80}(?:نکنید|خودداری))",
    re.IGNORECASE,
)
_HEADING = re.compile(
    rf"\W{{0,12}}(?:{_LABEL}\W{{1,5}})?(?:external(?: (?:{_MAIL}|sender))?(?:\W{{1,4}}(?:use caution|warning))?|"
    r"(?:ایمیل|فرستنده) خارجی|report suspicious|virus-free\.? ?www\.\S{1,200}(?: <\S{1,300})?|"
    r"ZjQcmQRYFpfptBanner(?:Start|End))\W{0,12}",  # the last is Proofpoint's
    re.IGNORECASE,
)
_ADVICE = re.compile(
    r"\b(?:links?|attachments?|sender|phish\w*|suspicious|safe|caution|vigilant|help ?desk|service desk|passwords?|"
    r"credentials|security|learn why|more information|organi[sz]ation|https?)\b|لینک|پیوند|پیوست|فرستنده|مشکوک|احتیاط",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!\]>])\s+(?![<\]])")


def without_banners(lines: list[str]) -> list[str]:
    """Return `lines` without banners. A line that held nothing else becomes "", and the sender's words on it stay."""
    kept = []
    at = 0
    in_banner = False
    while at < len(lines):
        line, at = lines[at], at + 1
        if not line or len(line) > _MAX_LENGTH or starts_chat(line):
            kept.append(line)
            in_banner = False
        elif _HEADING.fullmatch(line):
            kept.append("")
            in_banner = True
        elif (warning := _WARNING.search(line)) or (in_banner and _ADVICE.search(line)):
            start, end = warning.start() if warning else 0, _end_of_wrapped_lines(lines, at)
            sentences = _SENTENCE_END.split(" ".join([line[start:], *lines[at:end]]))
            own = [each for each in sentences if not (_WARNING.match(each) or _ADVICE.search(each))]
            kept.append(_without_tags(" ".join([line[:start].rstrip(), *own])))
            at, in_banner = end, True
        else:
            kept.append(_without_tags(line))
            in_banner = False
    return kept


def _end_of_wrapped_lines(lines: list[str], at: int) -> int:
    """Return the index after the lines from `at` on that continue the sentence above them."""
    for index in range(at, min(at + _MAX_WRAPPED_LINES, len(lines))):
        line = lines[index]
        if not was_wrapped(lines[index - 1], line) or starts_like_command(line) or len(line) > _MAX_LENGTH:
            return index
    return min(at + _MAX_WRAPPED_LINES, len(lines))


def _without_tags(line: str) -> str:
    """Remove tags in brackets. In a body, "Warning:" with no brackets may well be the player's."""
    return GATEWAY_TAG.sub(lambda tag: tag[0] if tag[0][0].isalpha() else "", line).lstrip("> ").rstrip()
