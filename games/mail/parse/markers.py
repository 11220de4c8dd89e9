"""Markers that identify our own mail when it is quoted back, and placeholders for quotes removed from HTML."""

import re

OUR_NAME = "(?:Splendor|اسپلندور)"
OUR_ELEMENT = "splendor-mail"  # the id or class of the element that wraps our HTML mail
OUR_COLUMNS = 70  # where compose/plain_text.py wraps the sentences of our text part
# A charset that lacks the diamond turns it into a question mark or a character reference. The HTML shows capitals.
OUR_FIRST_LINE = re.compile(rf"(?:◆\ufe0f?|\?|\ufffd|&#9670;) ?(?:{OUR_NAME}|SPLENDOR)(?!\w)|\? \?{{8}}(?!\?)")
OUR_LAST_LINES = ("◆ ◆ ◆", "? ? ?")
OUR_LAST_LINE = re.compile(r"(?:\[ref:\w+\][\d ]*)?◆ ◆ ◆|\? \? \?$")  # also with text before or after it
OUR_HEADING = "◇"  # opens each section of our text part
# The mark that ends the body of a tap. A phone may leave the line breaks before it encoded, or wrap it at the colon.
REFERENCE = re.compile(
    r"(?:%0[AD]|\\[rn]|<br ?/?>){0,4}(?:\[|%5B)ref(?::|%3A) ?\w{0,60}(?:\]|%5D)?|^[a-z2-7]{24,39}\]", re.I
)

# Placeholders that `html_text` leaves for `quotes`. A normalised line has no control character, so none can be forged.
QUOTED = ">\0"  # a whole quote, removed
ATTRIBUTION = "\0attribution"  # an element that names the author of what follows
HEADER_BLOCK = "\0headers"  # an element after which everything is quoted
OUR_MAIL = "\0ours"  # a whole mail of ours, removed


def is_from_our_html(first_line: str) -> bool:
    """Return whether a quote's first line comes from our HTML, which has a second diamond after the name."""
    mark = OUR_FIRST_LINE.search(first_line)
    return mark is not None and first_line[mark.end() :].lstrip()[:1] in ("◆", "?", "\ufffd", "&")
