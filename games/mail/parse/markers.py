"""The marks by which our own mail is known when it comes back, and those that HTML leaves among its lines."""

import re

OUR_ELEMENT = "splendor-mail"
# A charset that lacks the diamond turns it into a question mark or a character reference.
OUR_FIRST_LINE = re.compile(r"(?:◆\ufe0f?|\?|\ufffd|&#9670;) ?(?:Splendor|اسپلندور)(?!\w)|\? \?{8}(?!\?)")
OUR_LAST_LINES = ("◆ ◆ ◆", "? ? ?")

# No tidy line holds a control character, so no sender can write these.
QUOTED = ">\0"  # a whole quote, cut out
ATTRIBUTION = "\0attribution"  # an element that names the author of what follows
HEADER_BLOCK = "\0headers"  # an element after which all is quoted
OUR_MAIL = "\0ours"  # a whole mail of ours, cut out
