"""Reads a roster that has columns: CSV, a spreadsheet's cells or a Markdown table."""

import re
from collections import Counter

from games.core.declined import Declined
from games.text import _

from .cells import Line, Row, split_rows
from .columns import Columns, choose_columns, describe_columns
from .entries import RosterBuilder, no_address, quote
from .lists import is_remark, read_line
from .mailboxes import bare_name, read_mailbox


def read_table(lines: list[Line], separator: str, header: Row | None, builder: RosterBuilder) -> None:
    """Read the lines below the header, or all lines of a table that has none."""
    rows = list(split_rows(lines, separator))
    with_address = [row for row in rows if any("@" in cell for cell in row.cells)]
    columns = choose_columns(header, with_address or rows)
    for note in describe_columns(columns, header):
        builder.note(note)
    widths = Counter(len(row.cells) for row in with_address)
    width = len(header.cells) if header else max(widths, key=widths.__getitem__, default=0)
    headings = [cell.casefold() for cell in header.cells] if header else []
    for row in rows:
        if [cell.casefold() for cell in row.cells] == headings:
            builder.note_header(row.line)
        elif len(row.filled()) == 1 and is_remark(row.line.text):
            builder.note_title(row.line)
        elif _is_written_as_a_list(row, columns, width, header):
            read_line(row.line, builder)
        else:
            _read_row(row, columns, width, separator, builder)


def _is_written_as_a_list(row: Row, columns: Columns, width: int, header: Row | None) -> bool:
    """Return whether a row ignores the table's columns, as when `Ben <ben@example.org>` is added below them."""
    if row.open_quote or "@" not in row.line.text:
        return False
    if len(row.cells) == 1 < width:
        return True
    in_place = all("@" in row.cell(column) for column in columns.addresses[:1]) and row.filled()[-1] < width
    return not header and not in_place and (width == 2 or len(row.filled()) <= 2)


def _read_row(row: Row, columns: Columns, width: int, separator: str, builder: RosterBuilder) -> None:
    try:
        _check_shape(row, columns, width, separator)
        name, addresses = _name_and_addresses(_with_first_values(row, columns, builder), columns)
    except Declined as declined:
        builder.refuse(row.line, declined.message)
        return
    builder.add(row.line, name, addresses, "" if columns.language is None else row.cell(columns.language))


def _with_first_values(row: Row, columns: Columns, builder: RosterBuilder) -> Row:
    """Keep the first of the addresses that Google Contacts joins in one cell with `:::`."""
    cells = list(row.cells)
    for column in columns.addresses:
        if " ::: " in row.cell(column):
            cells[column] = cells[column].partition(" ::: ")[0]
            builder.note(_("Line {line} has several addresses, and the first counts.", line=row.line.number))
    return Row(row.line, cells)


def _check_shape(row: Row, columns: Columns, width: int, separator: str) -> None:
    """Raise Declined if a quote or a separator has moved the row's cells, or has hidden another row in one."""
    hidden = (line.split(separator) for cell in row.cells for line in cell.split("\n")[1:])
    if row.open_quote or any(len(cells) >= width and "@" in "".join(cells) for cells in hidden):
        raise Declined(_("A quotation mark is opened here and not closed on the same line. Close it, or delete it."))
    if row.line.text.lstrip().startswith("# "):
        raise Declined(_("It starts with #. Delete the # to keep this person, or else the line."))
    beyond = [cell for cell in row.cells[width:] if cell]
    is_shifted = width - 1 in columns.name_columns() or not any("@" in row.cell(c) for c in columns.addresses)
    if beyond and is_shifted:
        raise Declined(_("It has more cells than the table has columns. Put a name with a comma in quotation marks."))


def _name_and_addresses(row: Row, columns: Columns) -> tuple[str, list[str]]:
    names = (" ".join(filter(None, map(row.cell, group))) for group in columns.names)
    name = next(filter(None, names), "")
    cells = [cell for cell in map(row.cell, columns.addresses) if cell]
    cells = cells or [cell for cell in map(row.cell, columns.spare_addresses) if cell][:1]
    if "@" in name and not any("@" in cell for cell in cells):  # the two are swapped in this row
        name, cells = " ".join(cells), [name]
    if not cells:
        raise Declined(_misplaced_address() if any("@" in cell for cell in row.cells) else no_address())
    cells += [row.cells[column] for column in columns.unheaded if "@" in row.cell(column)]
    mailboxes = [read_mailbox(cell) for cell in cells]
    for cell, mailbox in zip(cells, mailboxes, strict=True):
        has_stray_words = mailbox.after or (mailbox.before and not mailbox.bracketed)
        if not mailbox.addresses or (has_stray_words and len(mailbox.addresses) == 1):
            raise Declined(_("“{text}” is not a mail address.", text=quote(cell)))
    addresses = [address for mailbox in mailboxes for address in mailbox.addresses]
    if "@" in name and (named := read_mailbox(name)).addresses[0].lower() == addresses[0].lower():
        name = named.before or named.after  # address books show the address where they have no name
    return _as_typed(name) or mailboxes[0].before, addresses


def _misplaced_address() -> str:
    return _("Its address is not in the column of the others. Move it there.")


def _as_typed(name: str) -> str:
    """Remove what a spreadsheet or Markdown puts around a name: `="007"`, `'=1+1` or `**Ada**`."""
    if re.fullmatch(r'="[^"]*"', name):
        return name[2:-1]
    if re.fullmatch(r"'[^a-z'][^']*", name):
        return name[1:]
    return bare_name(name) if name.startswith(("**", "'", "“")) and name[-1] in "*'”" else name
