"""Extracts translatable strings from the source.

`python -m tools.messages LANGUAGE` updates that language's .po file.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).parent.parent
_GETTEXT_FUNCTIONS = {"_": 1, "lazy": 1, "ngettext": 2}  # each with its number of translatable arguments


def catalog_path(language: str) -> Path:
    return ROOT / "games" / "locale" / language / "LC_MESSAGES" / "django.po"


def extract_messages() -> Catalog:
    """Return a catalog of every translatable string in the Python files and templates."""
    found = Catalog()
    for path in sorted([*(ROOT / "games").rglob("*.py"), *(ROOT / "templates").rglob("*.*")]):
        for texts in _extract_from_python(path) if path.suffix == ".py" else _extract_from_template(path):
            found.add(texts if len(texts) > 1 else texts[0], locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return found


def read_catalog(language: str) -> Catalog:
    """Read a language's .po file."""
    with catalog_path(language).open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def update(language: str) -> None:
    """Add new strings to a language's .po file, drop obsolete ones, and print how many are untranslated."""
    path = catalog_path(language)
    catalog = read_catalog(language) if path.exists() else Catalog(language, header_comment="", fuzzy=False)
    catalog.update(extract_messages(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False)
    print(f"{path.relative_to(ROOT)}: {sum(not all(forms_of(m.string)) for m in catalog if m.id)} left to translate")


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Return a message's singular and plural forms as a tuple, even if it has only one."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _extract_from_python(path: Path) -> Iterator[tuple[str, ...]]:
    """Yield the translatable strings of a Python file. Babel's own extractor misses calls inside an f-string."""
    calls = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        if isinstance(call.func, ast.Name) and call.func.id in _GETTEXT_FUNCTIONS:
            yield tuple(map(ast.literal_eval, call.args[: _GETTEXT_FUNCTIONS[call.func.id]]))


def _extract_from_template(path: Path) -> Iterator[tuple[str, ...]]:
    for call in Environment().parse(path.read_text("utf-8") if path.suffix != ".css" else "").find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in _GETTEXT_FUNCTIONS:
            yield tuple(argument.as_const() for argument in call.args[: _GETTEXT_FUNCTIONS[call.node.name]])


if __name__ == "__main__":
    update(sys.argv[1])
