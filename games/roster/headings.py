"""The words that head a roster's columns or name a language in them.

They are English and Persian, with the few that German, French and Spanish address books export.
"""

import re
import unicodedata
from enum import Enum, auto

from django.conf import settings


class Heading(Enum):
    ADDRESS = auto()
    QUALIFIED_ADDRESS = auto()  # "Work email", "Manager's email"
    SPARE_ADDRESS = auto()  # "E-mail 2 - Value", in a contact export
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    NICKNAME = auto()
    LANGUAGE = auto()
    OTHER = auto()  # known to hold none of these


_MAIL = "(?:e?mails?|courriel|correo(?:electrónico)?|ایمیلها|ایمیل|رایانامه|پستالکترونیکی?)"
_ADDRESS = "(?:address|addresses|adresse|آدرس|نشانی)"
_WHOSE = "(?:your|player|member|participant|employee|student|contact|attendee|guest)s?"
# Each is matched against a whole heading in lower case, without its spaces and punctuation.
_PATTERNS = {
    Heading.ADDRESS: f"(?:{_WHOSE}|primary)?{_ADDRESS}?{_MAIL}1?(?:{_ADDRESS}|value|id)?",
    Heading.SPARE_ADDRESS: f"{_MAIL}[2-9](?:{_ADDRESS}|value)?|(?:second|secondary|other|alternate){_MAIL}{_ADDRESS}?",
    Heading.OTHER: f"{_MAIL}[1-9]?(?:type|label|displayname)|id|no|nr|number|row|dept|department|team|company|office"
    "|organi[sz]ation|organi[sz]ationname|city|country|role|title|jobtitle|group|labels|notes?|comments?|status|rating"
    "|phone|phonenumber|mobile|tel|date|timestamp|middlename|ردیف|شماره|تلفن|موبایل|بخش|واحد|تیم|شهر|سمت|توضیحات",
    Heading.NAME: f"(?:{_WHOSE})?(?:full|display|real)?names?|(?:player|member|participant|colleague|attendee)s?|person"
    "|who|nom|nombre|(?:نام|اسم)(?:کامل|بازیکن|عضو|و?نامخانوادگی|وفامیل)?|بازیکن|عضو|شرکتکننده",
    Heading.FIRST_NAME: "(?:first|given|fore|f)(?:names?)|first|vorname|prénom|(?:نام|اسم)کوچک",
    Heading.LAST_NAME: "(?:last|family|sur|l)(?:names?)|last|nachname|nomdefamille|apellidos?|نامخانوادگی|فامیلی?|شهرت",
    Heading.NICKNAME: "nickname|nick|username|alias|handle|ناممستعار|نامکاربری",
    Heading.LANGUAGE: "(?:preferred)?(?:language|lang|locale)|زبان",
    Heading.QUALIFIED_ADDRESS: rf"\w*(?:email|ایمیل|رایانامه)\w*|{_ADDRESS}",
}
_COMPILED = {heading: re.compile(pattern) for heading, pattern in _PATTERNS.items()}
_ARABIC_LETTERS = str.maketrans("يكى", "یکی")
_LANGUAGE_NAMES = {"english": "en", "انگلیسی": "en", "persian": "fa", "farsi": "fa", "پارسی": "fa"}
_MAX_HEADING_LENGTH = 60


def heading_of(cell: str) -> Heading | None:
    """Return what a column with this heading holds, or None if the cell is no known heading."""
    if len(cell) > _MAX_HEADING_LENGTH or "@" in cell:
        return None
    key = _key(re.sub(r"\([^()]*\)|\[[^][]*\]", "", cell))
    return next((heading for heading, pattern in _COMPILED.items() if pattern.fullmatch(key)), None)


def language_code(cell: str) -> str:
    """Return the code of the site's language that a cell names, as "fa" for "Persian" or "fa-IR", or else ""."""
    key = _key(re.sub(r"(?<=^\w\w)[-_]\w\w$|\([^()]*\)", "", cell[:_MAX_HEADING_LENGTH]))
    known = (code for code, name in settings.LANGUAGES if key in (code, _key(name)))
    return next(known, _LANGUAGE_NAMES.get(key, ""))


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold().translate(_ARABIC_LETTERS))
