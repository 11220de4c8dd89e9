"""Reads a command's roster, and words how it was read."""

from collections.abc import Iterator

from django.core.management.base import CommandError

from games.roster.reading import MAX_ROSTER_BYTES, decode_roster, read_roster
from games.roster.rows import Person, Roster

from .base import open_input


def read_roster_file(path: str) -> Roster:
    """Read a FILE argument. Raises CommandError if it cannot be opened, and Declined if it is no roster."""
    try:
        with open_input(path) as file:
            data = file.read(MAX_ROSTER_BYTES + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None
    return read_roster(decode_roster(data))


def describe_roster(roster: Roster) -> Iterator[str]:
    """Yield the notes, the people, and last the bad rows, so that those stay on the screen."""
    yield from roster.notes
    for person in roster.people:
        yield f"  line {person.line}: {describe_person(person)}"
    for row in roster.bad_rows:
        yield f"Bad row on line {row.line}, “{row.text}”: {row.cause}"


def describe_person(person: Person) -> str:
    return " ".join(filter(None, [person.name, f"<{person.address}>", person.language and f"({person.language})"]))


def parse_person(text: str, option: str) -> Person:
    """Return the one person whom an option names, by address or as "Name <address>". Raises CommandError."""
    roster = read_roster(text)
    if roster.bad_rows:
        raise CommandError(f"{option}: {roster.bad_rows[0].cause}")
    if len(roster.people) != 1:
        raise CommandError(f'{option} takes one address, or "Name <address>". Repeat it for each person')
    return roster.people[0]
