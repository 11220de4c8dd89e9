"""Markers that identify our own mail when it is quoted back, and placeholders for quotes removed from HTML."""

import re

OUR_ELEMENT = "splendor-mail"  # the id or class of the element that wraps our HTML mail
# A charset that lacks the diamond turns it into a question mark or a character reference.
OUR_FIRST_LINE = re.compile(r"(?:◆\ufe0f?|\?|\ufffd|&#9670;) ?(?:Splendor|اسپلندور)(?!\w)|\? \?{8}(?!\?)")
OUR_LAST_LINES = ("◆ ◆ ◆", "? ? ?")

# Placeholders that `html_text` leaves for `quotes`. A normalised line has no control character, so none can be forged.
QUOTED = ">\0"  # a whole quote, removed
ATTRIBUTION = "\0attribution"  # an element that names the author of what follows
HEADER_BLOCK = "\0headers"  # an element after which everything is quoted
OUR_MAIL = "\0ours"  # a whole mail of ours, removed
