"""The symbols with which the lines of our own mail begin.

Some mail programs quote without any mark, so no move or command is read from a line that begins with one.
"""

OUR_PREFIXES = frozenset("◆◇•→←✓│·")
