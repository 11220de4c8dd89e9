"""Validates the title that a host gives a game. Like a name, it is shown to strangers and stands in mail subjects."""

import re

from games.models.games import MAX_TITLE_LENGTH
from games.text import _

from .declined import Declined
from .player_identity import clean_line, holds_link

# These mark the parts of our own mail, and its reply token, when a player quotes it.
_OUR_MARKS = re.compile(r"[◆◇]\ufe0f?|[\[［][\[［\s◆◇]*(?=ref\s*:)", re.IGNORECASE)
_LIKE_A_CODE = re.compile(r"[(（](\w{4})[)）]")  # in a subject, the game's code ends our own words


def clean_title(text: str) -> str:
    """Return a game's title, normalized, or "" for none. Raises Declined if it is too long or holds a link."""
    title = clean_line(_OUR_MARKS.sub(" ", clean_line(text[: MAX_TITLE_LENGTH * 10])))
    title = _LIKE_A_CODE.sub(r"[\1]", title)
    if len(title) > MAX_TITLE_LENGTH:
        raise Declined(_("A title has at most {most} characters.", most=MAX_TITLE_LENGTH), code="bad_title")
    if holds_link(title):
        message = _("A title cannot hold a link or an address. If it has a dot, put a space after it.")
        raise Declined(message, code="bad_title")
    return title
