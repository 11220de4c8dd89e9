"""Converts a text/html part to the lines that a reader would see, with a marker in place of each quote.

It takes one pass and builds no tree, so deep nesting and broken tags cost only linear time.
"""

import html
import re

from . import markers
from .charsets import normalize_line
from .limits import MAX_TEXT_LENGTH

# As in a browser, a branch that has begun always matches, if need be to the end of the text. So nothing backtracks.
_TOKEN = re.compile(
    r"""<(?:
        !--.*?(?:-->|\Z)
      | (?P<raw>style|script|title|xml|textarea)(?![^\s>])[^>]*+(?<!/).*?(?:</(?P=raw)\s*>|\Z)
      | (?P<close>/?)(?P<tag>[a-z][^\s/>]*)(?P<attributes>(?:[^>=]+|=\s*(?:"[^"]*"?|'[^']*'?)?)*)>?
      | [!?][^>]*>?
    )""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)
_INLINE_IMAGE = re.compile(r";base64,[A-Za-z0-9+/=\s]{1000,}(?=[\"')])")
_NAMES = re.compile(r"""(?:^|\s)(?:id|class|name)\s?=\s?(?:"([^"]*)|'([^']*)|(\S*))""")
_QUOTE_NAME = re.compile(
    r"yahoo_quoted|olk_src_body_section|mail-editor-reference-message-container|ms-outlook-mobile-reference-message|"
    r"moz-forward-container|tutanota_quote|quoted-content|airmail_ext_on|ntes-mailmaster-quote"
)
_HEADER_BLOCK_NAME = re.compile(r"divrplyfwdmsg|outlookmessageheader")
_HIDDEN = re.compile(r"[\s;\"'](?:display\s?:\s?none|mso-list\s?:\s?ignore)")  # the second is a list's bullet
_PREFORMATTED = re.compile(r"white-space\s?:\s?pre")
_INDENT_ONLY = re.compile(r"margin: ?0(?:px)? 0(?:px)? 0(?:px)? 40px; ?border: ?none")
_SIDE_BORDER = re.compile(r"border-(?:left|right) ?: ?(?:[1-9]|solid|#)")
_OVERLONG_CHARACTER_REFERENCE = re.compile(r"&#[0-9]{20,}")
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_OUR_FIRST_LINE = "◆ Splendor"

_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "pre", "table", "blockquote"})
_BLOCKS = _PARAGRAPHS | {
    *("div", "li", "ul", "ol", "dl", "dt", "dd", "tr", "td", "th", "caption", "center", "address", "form", "body"),
    *("section", "article", "header", "footer", "main", "aside", "figure", "fieldset", "details", "summary"),
}
_LISTS = ("ul", "ol")
_VOID_ELEMENTS = frozenset({"br", "hr", "img", "meta", "link", "input", "col", "area", "base", "wbr", "source"})
_IGNORED_ELEMENTS = frozenset({"s", "del", "strike", "template"})


def html_lines(source: str, *, with_quotes: bool = False) -> list[str]:
    """Return the normalised lines of `source`, with the placeholders of `markers` among them.

    `with_quotes` keeps the text of quotes and of our own mail.
    """
    if len(source) > MAX_TEXT_LENGTH:
        source = _INLINE_IMAGE.sub("", source)
    if len(source) > MAX_TEXT_LENGTH:
        source = source[: max(source.rfind("<", 0, MAX_TEXT_LENGTH), 0)]
    collector = _LineCollector(with_quotes)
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
                collector.write(source[position : token.start()])
            if close:
                collector.close(tag)
            elif tag and not collector.open(tag, attributes.lower()):
                skipped, depth = tag, 1
        position = token.end()
    if not depth:
        collector.write(source[position:])
    collector.end_line()
    return collector.lines


class _LineCollector:
    """Builds lines of text from a stream of opening tags, closing tags and text."""

    def __init__(self, with_quotes: bool) -> None:
        self.lines: list[str] = []
        self._with_quotes = with_quotes
        self._open_lists = 0
        self._list_paragraph = False  # Word writes each item of a list as a paragraph
        self._pieces: list[str] = []
        self._preformatted_tag = ""  # the tag of the open element, if any, in which a line feed ends a line

    def open(self, tag: str, attributes: str) -> bool:
        """Handle an opening tag. Return False if the element's content must be skipped."""
        if tag == "p":
            self._list_paragraph = "mso-list:" in attributes
        if tag == "br":
            self.end_line(even_empty=True)
        elif tag in _BLOCKS:
            self._end_block(tag)
        self._open_lists += tag in _LISTS
        if tag in _VOID_ELEMENTS:
            return True
        if tag == "blockquote" and (not _INDENT_ONLY.search(attributes) or _SIDE_BORDER.search(attributes)):
            return self._replace_with_marker(markers.QUOTED)
        if tag == "pre":
            self._preformatted_tag = tag
        if not attributes:
            return tag not in _IGNORED_ELEMENTS
        names = " ".join("".join(groups) for groups in _NAMES.findall(attributes))
        if markers.OUR_ELEMENT in names and not self._with_quotes:
            # Word turns an id into an empty anchor, so our mail must be skipped line by line, as in plain text.
            return self._replace_with_marker(_OUR_FIRST_LINE if tag == "a" else markers.OUR_MAIL)
        if _QUOTE_NAME.search(names):
            return self._replace_with_marker(markers.QUOTED)
        if _HEADER_BLOCK_NAME.search(names):
            return self._replace_with_marker(markers.HEADER_BLOCK)
        if "gmail_attr" in names:
            return self._replace_with_marker(markers.ATTRIBUTION)
        if _PREFORMATTED.search(attributes):
            self._preformatted_tag = self._preformatted_tag or tag
        has_side_border = (
            tag == "div" and not self._with_quotes and _SIDE_BORDER.search(attributes)
        )  # a quote or a banner
        return not (
            tag in _IGNORED_ELEMENTS
            or has_side_border
            or "gmail_signature" in names.split()
            or _HIDDEN.search(attributes)
        )

    def close(self, tag: str) -> None:
        if tag == self._preformatted_tag:
            self._preformatted_tag = ""
        if tag in _LISTS:
            self._open_lists = max(self._open_lists - 1, 0)
        if tag in _BLOCKS:
            self._end_block(tag)

    def write(self, text: str) -> None:
        if self._preformatted_tag:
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
                line = html.unescape(_OVERLONG_CHARACTER_REFERENCE.sub("", line))
            self.lines.append(normalize_line(_SPACES.sub(" ", line)))
        elif even_empty:
            self.lines.append("")

    def _end_block(self, tag: str) -> None:
        if self._pieces:
            self.end_line()
        in_list = self._open_lists or (tag == "p" and self._list_paragraph)
        if tag in _PARAGRAPHS and not in_list and self.lines and self.lines[-1]:
            self.lines.append("")

    def _replace_with_marker(self, marker: str) -> bool:
        self.end_line()
        if self._with_quotes and marker == markers.QUOTED:
            self.lines.append(markers.ATTRIBUTION)
            return True
        self.lines.append(marker)
        return False
