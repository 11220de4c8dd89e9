"""A note as text and as HTML."""

from html import escape

from games import links

from .notes import Note, Occasion


def lay_out(note: Note, occasion: Occasion, token: str) -> tuple[str, str]:
    link = [links.seat(occasion.seat)] if occasion.seat else []
    lines = [
        "◆ Splendor",
        note.headline,
        *note.paragraphs,
        *(f"→ {offer}" for offer in note.offers),
        *(note.button or ()),
        *link,
    ]
    text = "\n\n".join(lines) + "\n\n◆ ◆ ◆\n"
    return text, f'<div id="splendor-mail" class="splendor-mail"><pre>{escape(text)}</pre></div>'
