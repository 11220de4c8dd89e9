"""Checks each entry of a roster, whatever its layout, and collects the people, the bad rows and the notes."""

import re
from dataclasses import replace

from games.core.declined import Declined
from games.core.player_identity import clean_address, clean_line, clean_name
from games.text import _, join_list

from .cells import Line
from .headings import language_code
from .rows import BadRow, Person, Roster

MAX_PEOPLE = 1000
_MAX_NOTES = 30
_MAX_QUOTE_LENGTH = 100
_DIGITS = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 2)  # as a Persian keyboard types them
_NO_NAME = ("", "-", "–", "—", "?", "n/a")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_LOST_LETTERS = re.compile(r"\ufffd|^[? ]+$|[ÃØÙÚÛ][\x80-\xbf…†‡ˆŒ„]")  # saved or opened in the wrong encoding


def quote(text: str) -> str:
    """Return some of the roster's text as one short line, to show in a message."""
    shown = clean_line(text[: _MAX_QUOTE_LENGTH * 10])
    return shown if len(shown) <= _MAX_QUOTE_LENGTH else f"{shown[:_MAX_QUOTE_LENGTH]}…"


def too_many_people() -> str:
    return _("A roster has at most {most} people.", most=MAX_PEOPLE)


def no_address() -> str:
    return _("It has no mail address. Add one, or delete it if it names nobody.")


def several_addresses(addresses: list[str]) -> str:
    return _(
        "It has more than one address: {addresses}. Keep one, or give each person a line.",
        addresses=join_list(map(quote, addresses[:3])),
    )


class RosterBuilder:
    def __init__(self) -> None:
        self._people: dict[str, Person] = {}  # by address
        self._line_of_name: dict[str, int] = {}
        self._bad_rows: list[BadRow] = []
        self._notes: list[str] = []

    def add(self, line: Line, name: str, addresses: list[str], language: str = "") -> None:
        """Add one entry, as it was typed: as a person, or else as a bad row. Raises Declined past `MAX_PEOPLE`."""
        try:
            address = _only_address(addresses)
            self._merge(Person(_checked_name(name, address), address, language_code(language), line.number))
        except Declined as declined:
            self.refuse(line, declined.message)
            return
        if len(self._people) > MAX_PEOPLE:
            raise Declined(too_many_people())
        if language and not language_code(language):
            self.note(
                _(
                    "Line {line}: “{language}” is not a language of this site, and was ignored.",
                    line=line.number,
                    language=quote(language),
                )
            )

    def refuse(self, line: Line, cause: str) -> None:
        self._bad_rows.append(BadRow(line.number, quote(line.text), cause))
        if len(self._bad_rows) > MAX_PEOPLE:
            first = self._bad_rows[0]
            raise Declined(
                _(
                    "More than {most} rows cannot be read. The first is on line {line}: {cause}",
                    most=MAX_PEOPLE,
                    line=first.line,
                    cause=first.cause,
                )
            )

    def note(self, sentence: str) -> None:
        self._notes.append(sentence)

    def note_title(self, line: Line) -> None:
        text = quote(line.text).strip(",;| ")
        self.note(_("Line {line}, “{text}”, was skipped as a title or remark.", line=line.number, text=text))

    def note_header(self, line: Line) -> None:
        self.note(_("Line {line} was read as the header.", line=line.number))

    def roster(self) -> Roster:
        notes = list(dict.fromkeys(self._notes))
        if len(notes) > _MAX_NOTES + 1:
            notes[_MAX_NOTES:] = [_("There are {count} more notes like these.", count=len(notes) - _MAX_NOTES)]
        return Roster(list(self._people.values()), sorted(self._bad_rows, key=lambda row: row.line), notes)

    def _merge(self, person: Person) -> None:
        earlier = self._people.get(person.address)
        if earlier is None:
            self._people[person.address] = person
            self._note_namesake(person)
            return
        if person.name and earlier.name and person.name.casefold() != earlier.name.casefold():
            raise Declined(
                _(
                    "Line {line} gives this address to {name}. Each person needs an address of their own.",
                    line=earlier.line,
                    name=earlier.name,
                )
            )
        self._people[person.address] = replace(
            earlier, name=earlier.name or person.name, language=earlier.language or person.language
        )
        self.note(
            _(
                "{address} is listed again on line {line}, and counts once.",
                address=person.address,
                line=person.line,
            )
        )

    def _note_namesake(self, person: Person) -> None:
        key = person.name.casefold()
        if key and key in self._line_of_name:
            self.note(
                _(
                    "{name} on line {line} has the same name as someone on line {first}, and counts as another person.",
                    name=person.name,
                    line=person.line,
                    first=self._line_of_name[key],
                )
            )
        self._line_of_name.setdefault(key, person.line)


def _only_address(addresses: list[str]) -> str:
    different = list(dict.fromkeys(clean_address(each.translate(_DIGITS)) for each in addresses[:10]))
    if len(different) != 1 or len(addresses) > 10:
        raise Declined(several_addresses(different) if different else no_address())
    return different[0]


def _checked_name(typed: str, address: str) -> str:
    if typed.lower() == address.partition("@")[0]:  # address books make up "ada.byron", which would read as a link
        typed = typed.replace(".", " ")
    name = quote(typed)
    if name.casefold() in _NO_NAME:
        return ""
    if _LOST_LETTERS.search(name):
        raise Declined(_("The name's letters were lost when the file was saved. Save the original as “CSV UTF-8”."))
    if _SPREADSHEET_ERROR.fullmatch(name) or "\x1b" in typed or re.search(r'[<>{}]|^=|"\s*[,;:]', name):
        raise Declined(_("“{text}” does not read as a name. Write the name alone.", text=name))
    return clean_name(typed)
