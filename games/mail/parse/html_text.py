"""A text/html part as the lines that its reader would see, with a mark in the place of each quote.

One pass and no tree, so that neither nesting nor broken tags cost more than their length.
"""

import html
import re

from . import markers
from .charsets import normalize_line
from .limits import MAX_TEXT

# Every branch matches once it has begun, if need be to the end of the text, as in a browser. So nothing backtracks.
_TOKEN = re.compile(
    r"""<(?:
        !--.*?(?:-->|\Z)
      | (?P<raw>style|script|title|xml|textarea)(?![^\s>])[^>]*+(?<!/).*?(?:</(?P=raw)\s*>|\Z)
      | (?P<close>/?)(?P<tag>[a-z][^\s/>]*)(?P<attributes>(?:[^>=]+|=\s*(?:"[^"]*"?|'[^']*'?)?)*)>?
      | [!?][^>]*>?
    )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_PICTURE = re.compile(r";base64,[A-Za-z0-9+/=\s]{1000,}(?=[\"')])")
_NAMES = re.compile(r"""(?:^|\s)(?:id|class|name)\s?=\s?(?:"([^"]*)|'([^']*)|(\S*))""")
_QUOTE_NAME = re.compile(
    r"yahoo_quoted|olk_src_body_section|mail-editor-reference-message-container|ms-outlook-mobile-reference-message|"
    r"moz-forward-container|tutanota_quote|quoted-content|airmail_ext_on|ntes-mailmaster-quote"
)
_HEADER_BLOCK_NAME = re.compile(r"divrplyfwdmsg|outlookmessageheader")
_HIDDEN = re.compile(r"[\s;\"']display\s?:\s?none")
_KEEPS_LINES = re.compile(r"white-space\s?:\s?pre")
_INDENT_ONLY = re.compile(r"margin: ?0(?:px)? 0(?:px)? 0(?:px)? 40px; ?border: ?none")
_QUOTE_BAR = re.compile(r"border-(?:left|right) ?: ?(?:[1-9]|solid|#)")
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{20,}")
_SPACES = re.compile(r"\s{2,}|[^\S ]")

_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "pre", "table", "blockquote"})
_BLOCKS = _PARAGRAPHS | {
    *("div", "li", "ul", "ol", "dl", "dt", "dd", "tr", "td", "th", "caption", "center", "address", "form", "body"),
    *("section", "article", "header", "footer", "main", "aside", "figure", "fieldset", "details", "summary"),
}
_NEVER_CLOSED = frozenset({"br", "hr", "img", "meta", "link", "input", "col", "area", "base", "wbr", "source"})
_UNSEEN = frozenset({"s", "del", "strike", "template"})


def html_lines(source: str) -> list[str]:
    """The tidy lines of `source`, among them the stand-ins of `marks`."""
    if len(source) > MAX_TEXT:
        source = _PICTURE.sub("", source)
    if len(source) > MAX_TEXT:
        source = source[: max(source.rfind("<", 0, MAX_TEXT), 0)]
    page = _Page()
    position = 0
    skipped, depth = "", 0
    for token in _TOKEN.finditer(source):
        _, close, tag, attributes = token.groups("")
        tag = tag.lower()
        if depth:
            if tag == skipped:
                depth += -1 if close else 1
        else:
            if token.start() > position:
                page.write(source[position : token.start()])
            if close:
                page.close(tag)
            elif tag and not page.open(tag, attributes.lower()):
                skipped, depth = tag, 1
        position = token.end()
    if not depth:
        page.write(source[position:])
    page.end_line()
    return page.lines


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._pieces: list[str] = []
        self._keeping_lines = ""  # the tag of the element in which a line feed ends a line

    def open(self, tag: str, attributes: str) -> bool:
        """Begin an element. False if its content is to be left out."""
        if tag == "br":
            self.end_line(even_empty=True)
        elif tag in _BLOCKS:
            self._end_block(tag)
        if tag in _NEVER_CLOSED:
            return True
        if tag == "blockquote" and (not _INDENT_ONLY.search(attributes) or _QUOTE_BAR.search(attributes)):
            return self._cut(markers.QUOTED)
        if tag == "pre":
            self._keeping_lines = tag
        if not attributes:
            return tag not in _UNSEEN
        names = " ".join("".join(groups) for groups in _NAMES.findall(attributes))
        if markers.OUR_ELEMENT in names:
            # Word turns an id into an empty anchor, which does not show where our mail ends.
            return self._cut(markers.HEADER_BLOCK if tag == "a" else markers.OUR_MAIL)
        if _QUOTE_NAME.search(names):
            return self._cut(markers.QUOTED)
        if _HEADER_BLOCK_NAME.search(names):
            return self._cut(markers.HEADER_BLOCK)
        if "gmail_attr" in names:
            return self._cut(markers.ATTRIBUTION)
        if _KEEPS_LINES.search(attributes):
            self._keeping_lines = self._keeping_lines or tag
        barred = tag == "div" and _QUOTE_BAR.search(attributes)  # a quote in all but name, or a banner
        return not (tag in _UNSEEN or barred or "gmail_signature" in names.split() or _HIDDEN.search(attributes))

    def close(self, tag: str) -> None:
        if tag == self._keeping_lines:
            self._keeping_lines = ""
        if tag in _BLOCKS:
            self._end_block(tag)

    def write(self, text: str) -> None:
        if self._keeping_lines:
            *whole, text = text.split("\n")
            for line in whole:
                self._pieces.append(line)
                self.end_line(even_empty=True)
        self._pieces.append(text)

    def end_line(self, *, even_empty: bool = False) -> None:
        line = "".join(self._pieces).strip(" \t\r\n")
        self._pieces.clear()
        if line:
            if "&" in line:
                line = html.unescape(_ENDLESS_NUMBER.sub("", line))
            self.lines.append(normalize_line(_SPACES.sub(" ", line)))
        elif even_empty:
            self.lines.append("")

    def _end_block(self, tag: str) -> None:
        if self._pieces:
            self.end_line()
        if tag in _PARAGRAPHS and self.lines and self.lines[-1]:
            self.lines.append("")

    def _cut(self, mark: str) -> bool:
        self.end_line()
        self.lines.append(mark)
        return False
