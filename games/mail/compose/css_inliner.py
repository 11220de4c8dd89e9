"""Inlines CSS into the HTML mail templates as they are loaded, because many mail clients drop style sheets."""

import re
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_RULE = re.compile(r"\.([\w-]+)\s*\{([^}]*)\}")
_STYLES_ATTRIBUTE = re.compile(r'\bstyles="([^"]*)"')
_STYLE_NAME = re.compile(r"\{\{(.*?)\}\}|[\w-]+")
_FIXED_SENTENCE = re.compile(r'\b_\(("[^"]*")\)')
_LINE_BREAK = re.compile(r"\s*\n\s*")
_BLOCK_TAG = re.compile(r"<(?:table|p|h[1-3])\b")
_LAYOUT_TABLE = '<table role="presentation" width="100%"'  # the role stops a screen reader from announcing a table


def read_styles(path: Path) -> dict[str, str]:
    """Return the minified declarations of each `.name { … }` rule in a style sheet, by name."""
    rules = _RULE.findall(_COMMENT.sub("", path.read_text("utf-8")))
    return {name: re.sub(r"\s*([:;,])\s*", r"\1", body).strip(" \n;") for name, body in rules}


def minify(path: Path, right_to_left: bool) -> str:
    """Return a style sheet without comments and needless spaces, and mirrored for a right-to-left language."""
    css = re.sub(r"\s*([:;,{}])\s*", r"\1", _COMMENT.sub("", path.read_text("utf-8"))).strip()
    mirrored = {"left": "right", "right": "left"}
    return re.sub(r"\b(?:left|right)\b", lambda side: mirrored[side[0]], css) if right_to_left else css


class InliningLoader(FileSystemLoader):
    """Loads templates, replacing `styles="a {{ b }}"` in HTML with a `style` attribute that holds those rules.

    It also removes line breaks with their indents, and makes each `<table>` that has no width a layout table. In a
    right-to-left language each block gets its own `dir`, because clients drop that of the enclosing elements.

    In every template, `_("…")` without values becomes a filter, which Jinja applies once, as it compiles.
    """

    def __init__(self, folder: Path, styles: dict[str, str], right_to_left: bool) -> None:
        super().__init__(folder)
        self.styles, self.right_to_left = styles, right_to_left

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        source = _FIXED_SENTENCE.sub(r"(\1 | translate)", source)
        if template.endswith(".html"):
            source = re.sub(r"<table\b(?![^>]*\bwidth=)", _LAYOUT_TABLE, _LINE_BREAK.sub("", source))
            source = _STYLES_ATTRIBUTE.sub(self._style_attribute, source)
            if self.right_to_left:
                source = _BLOCK_TAG.sub(r'\g<0> dir="rtl"', source)
        return source, path, is_current

    def _style_attribute(self, attribute: re.Match[str]) -> str:
        names = _STYLE_NAME.finditer(attribute[1])
        parts = (f"{{{{ styles[{name[1]}] }}}}" if name[1] else self.styles[name[0]] for name in names)
        return f'style="{";".join(parts)}"'
