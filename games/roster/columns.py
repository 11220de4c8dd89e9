"""Decides which of a table's columns hold the addresses, the names and the language."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from games.core.declined import Declined
from games.text import _, join_list

from .cells import Row
from .entries import quote
from .headings import Heading, heading_of, language_code
from .mailboxes import read_mailbox

MAX_COLUMNS = 200  # Outlook exports 92
_MAX_COLUMNS_NAMED = 8


@dataclass(frozen=True)
class Columns:
    addresses: list[int]  # all of these must agree
    spare_addresses: list[int]  # the first that is filled serves a row without any of the above
    names: list[list[int]]  # the first group that is filled gives the name, joined with spaces
    language: int | None
    guessed_names: bool  # no heading said where the names are
    unheaded: list[int]  # an address in one of these may be the row's own, so it must agree too
    filled: list[int]  # every column that holds anything

    def name_columns(self) -> list[int]:
        return list(dict.fromkeys(column for group in self.names for column in group))


def choose_columns(header: Row | None, rows: list[Row]) -> Columns:
    """Choose by the headings where they are known, and otherwise by what the cells hold."""
    values: dict[int, list[str]] = defaultdict(list)
    for row in rows:
        for column in row.filled():
            values[column].append(row.cells[column])
    filled = sorted(values)
    if len(filled) > MAX_COLUMNS:
        raise Declined(_("A roster has at most {most} columns.", most=MAX_COLUMNS))
    headed: dict[Heading | None, list[int]] = defaultdict(list)
    for column in filled:
        headed[heading_of(header.cell(column)) if header else None].append(column)

    counts = Counter({column: sum("@" in cell for cell in values[column]) for column in filled})
    most = max(counts.values(), default=0)
    fullest = [column for column in filled if counts[column] == most > 0]
    qualified = [column for column in headed[Heading.QUALIFIED_ADDRESS] if counts[column]]
    addresses = headed[Heading.ADDRESS] or qualified or (fullest if header else fullest[:1])

    unknown = [column for column in headed[None] if 2 * counts[column] < len(values[column])]
    unknown = [column for column in unknown if column not in addresses]
    languages = headed[Heading.LANGUAGE] or [c for c in unknown if _mostly([language_code(v) for v in values[c]])]
    language = languages[0] if languages else None
    names = _headed_names(headed, rows)
    guessed = [] if names else _guess_names([c for c in unknown if c != language], values, rows, addresses)
    spare = [column for column in headed[Heading.SPARE_ADDRESS] if column not in addresses]
    unheaded = [column for column in filled if counts[column] and not (header and header.cell(column))]
    names = names or ([guessed] if guessed else [])
    return Columns(addresses, spare, names, language, bool(guessed), unheaded, filled)


def describe_columns(columns: Columns, header: Row | None) -> list[str]:
    """Say which columns were used, and which were not."""

    def listed(numbers: list[int]) -> str:
        labels = [_label(number, header) for number in numbers[:_MAX_COLUMNS_NAMED]]
        more = len(numbers) - len(labels)
        return join_list([*labels, _("{count} more", count=more)] if more else labels)

    used = {*columns.addresses, *columns.name_columns(), columns.language}
    ignored = [column for column in columns.filled if column not in used]
    notes = [_("Addresses were read from {columns}.", columns=listed(columns.addresses))] if columns.addresses else []
    if columns.names:
        notes.append(_("Names were read from {columns}.", columns=listed(columns.name_columns())))
    if columns.language is not None:
        notes.append(_("Languages were read from {columns}.", columns=listed([columns.language])))
    if ignored:
        notes.append(_("Ignored: {columns}.", columns=listed(ignored)))
    if ignored and columns.guessed_names:
        notes.append(_("The names' column is a guess. To choose it, head the columns “name” and “email”."))
    return notes


def _label(column: int, header: Row | None) -> str:
    heading = quote(header.cell(column)) if header else ""
    return _("the column “{heading}”", heading=heading) if heading else _("column {number}", number=column + 1)


def _mostly(values: Sequence[object]) -> bool:
    return 2 * sum(map(bool, values)) > len(values)


def _headed_names(headed: dict[Heading | None, list[int]], rows: list[Row]) -> list[list[int]]:
    name, first, last = (headed[heading][:1] for heading in (Heading.NAME, Heading.FIRST_NAME, Heading.LAST_NAME))
    groups, part = [name, first + last], first + last
    # Beside just one of the two parts, "Name" is the other part, unless it holds the whole name.
    if (
        name
        and len(part) == 1
        and not _mostly([row.cell(part[0]) in row.cell(name[0]) for row in rows if row.cell(part[0])])
    ):
        groups = [first + name + last]
    return [group for group in (*groups, headed[Heading.NICKNAME][:1]) if group]


def _guess_names(
    candidates: list[int], values: dict[int, list[str]], rows: list[Row], addresses: list[int]
) -> list[int]:
    """Return the columns whose words recur in the addresses, as first and last names do, or else the most varied."""
    worded = [c for c in candidates[:50] if _mostly([re.search(r"[^\W\d_]", value) for value in values[c]])]
    if not worded or not addresses:
        return []
    mailboxes = [read_mailbox(row.cell(addresses[0])) for row in rows]
    if _mostly([mailbox.bracketed and mailbox.before for mailbox in mailboxes]):
        return []
    local_parts = ["".join(mailbox.addresses[:1]).partition("@")[0].lower()[:64] for mailbox in mailboxes]

    def recurs(column: int) -> bool:
        words = (re.findall(r"[a-z]{3,}", row.cell(column)[:100].lower()) for row in rows)
        return _mostly([any(word in local for word in each) for each, local in zip(words, local_parts, strict=True)])

    def is_single_words(column: int) -> bool:
        return _mostly([" " not in value for value in values[column]])

    recurring = [column for column in worded if recurs(column)]
    if len(recurring) == 2 and all(map(is_single_words, recurring)):
        return recurring
    return [max(recurring or worded, key=lambda column: len(set(values[column])))]
