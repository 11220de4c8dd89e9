"""A note as text and as HTML."""

from typing import Any

from games import links, tokens
from games.tokens import Purpose
from games.wording import _, direction, language

from .lines import fitted
from .notes import Note, Occasion
from .press import template
from .sheets import guide_of, seal_of
from .sight import Sight, sight_of
from .taps import mailto

MOST_BYTES = 78_000  # of HTML; Gmail clips a mail at about 102 KB
MOST_DIGESTED = 30  # games that a digest names
MOST_TABLES = 4  # games that a digest draws
LAST_LINE = "◆ ◆ ◆"


def lay_out(note: Note, occasion: Occasion, token: str) -> tuple[str, str]:
    """In the language that is spoken. The HTML is empty for a player who wants text alone."""
    contents, code = _contents(note, occasion, token), language()
    html = "" if occasion.player.text_only else _html_that_fits(contents, code)
    body = fitted(template("mail.txt", code).render(contents), direction() == "rtl")
    _note_chat_left_out(occasion, contents["tables"])
    return f"◆ {_('Splendor')}\n{body}\n{LAST_LINE}\n", html


def _contents(note: Note, occasion: Occasion, token: str) -> dict[str, Any]:
    mail, table, seat = occasion.mail, occasion.table, occasion.seat
    sight = sight_of(occasion, table, seat, mail.position, token) if table and seat and note.shows_table else None
    digest = _digest(occasion)
    paragraphs = [line for paragraph in note.paragraphs for line in paragraph.splitlines() if line.strip()]
    return {
        "note": note,
        "paragraphs": paragraphs,
        "preview": _preview(paragraphs, sight or next(iter(digest), None)) or note.headline,
        "number": mail.pk,
        "sight": sight,
        "where": sight and _("{game} · round {round}", game=sight.title, round=sight.board.view.round),
        "digest": digest,
        "tables": min(len(digest), MOST_TABLES),
        "left_out": len(occasion.digested) - len(digest),
        "guide": guide_of(table.game) if table and note.shows_guide else None,
        "seal": seal_of(table.game) if table and (note.shows_guide or mail.kind == "result") else None,
        "mailto": sight.mailto if sight else token and mailto(token, _("Splendor")),
        "mark": token and links.body_mark(token),
        "unsubscribe": "" if mail.address else links.unsubscribe(occasion.player),
        "compact": False,
        "lean": False,
    }


def _digest(occasion: Occasion) -> list[Sight]:
    sights = []
    for table in occasion.digested[:MOST_DIGESTED]:
        if seat := table.mover:
            token = tokens.for_seat(seat, Purpose.REPLY, table.game.position)
            sights.append(sight_of(occasion, table, seat, table.game.position, token))
    return sights


def _preview(paragraphs: list[str], sight: Sight | None) -> str:
    """What an inbox shows beside the subject."""
    return " ".join(filter(None, [*paragraphs[:1], *([sight.latest, *sight.alerts[:1]] if sight else [])]))


def _html_that_fits(contents: dict[str, Any], code: str) -> str:
    """Too large a mail gives up a digest's last tables; else what the site also has; then the drawing of cards."""
    while True:
        html = template("mail.html", code).render(contents)
        if len(html.encode()) <= MOST_BYTES:
            return html
        if contents["tables"]:
            contents["tables"] -= 1
        elif not contents["lean"]:
            contents["lean"] = True
        elif not contents["compact"]:
            contents["compact"] = True
        else:
            return html


def _note_chat_left_out(occasion: Occasion, tables: int) -> None:
    """A game that a digest only names keeps its chat for a later mail."""
    for table in occasion.digested[tables:]:
        if table.mover:
            occasion.remarks_shown.pop(table.mover.pk, None)
