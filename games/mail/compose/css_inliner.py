"""Templates with their CSS put inline, once, as they are loaded. Many clients drop a style sheet."""

import re
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_RULE = re.compile(r"\.([\w-]+)\s*\{([^}]*)\}")
_LOOK = re.compile(r'\blook="([^"]*)"')
_NAME = re.compile(r"\{\{(.*?)\}\}|[\w-]+")
_LINE_BREAK = re.compile(r"\s*\n\s*")
_BLOCK = re.compile(r"<(?:table|p|h[1-3])\b")
# The default spacing of cells cannot be set by CSS in Outlook, and a screen reader should not announce a layout.
_FOR_LAYOUT = '<table role="presentation" width="100%" cellpadding="0" cellspacing="0"'


def read_styles(sheet: Path) -> dict[str, str]:
    """The declarations of each `.name { … }` in a style sheet, with no spare spaces."""
    rules = _RULE.findall(_COMMENT.sub("", sheet.read_text("utf-8")))
    return {name: re.sub(r"\s*([:;,])\s*", r"\1", body).strip(" \n;") for name, body in rules}


class InliningLoader(FileSystemLoader):
    """In an HTML template, `look="a {{ b }}"` becomes the `style` of the looks `a` and `b`.

    Line breaks and their indents go, and a bare `<table>` is one for layout. Right to left, each block gets its own
    `dir`, since clients drop it from the elements around.
    """

    def __init__(self, folder: Path, looks: dict[str, str], right_to_left: bool) -> None:
        super().__init__(folder)
        self.looks, self.right_to_left = looks, right_to_left

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        if template.endswith(".html"):
            source = re.sub(r"<table\b(?![^>]*\bwidth=)", _FOR_LAYOUT, _LINE_BREAK.sub("", source))
            source = _LOOK.sub(self._style, source)
            if self.right_to_left:
                source = _BLOCK.sub(r'\g<0> dir="rtl"', source)
        return source, path, is_current

    def _style(self, found: re.Match[str]) -> str:
        parts = (f"{{{{ looks[{name[1]}] }}}}" if name[1] else self.looks[name[0]] for name in _NAME.finditer(found[1]))
        return f'style="{";".join(parts)}"'
