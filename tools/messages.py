"""The sentences that players read. `python -m tools.messages LANGUAGE` brings that language's .po file up to date."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).parent.parent
_CALLS = {"_": 1, "lazy": 1, "ngettext": 2}  # and how many of their arguments are sentences


def catalog_path(language: str) -> Path:
    return ROOT / "games" / "locale" / language / "LC_MESSAGES" / "django.po"


def in_the_source() -> Catalog:
    found = Catalog()
    for path in sorted([*(ROOT / "games").rglob("*.py"), *(ROOT / "templates").rglob("*.*")]):
        for texts in _in_python(path) if path.suffix == ".py" else _in_template(path):
            found.add(texts if len(texts) > 1 else texts[0], locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return found


def translated(language: str) -> Catalog:
    with catalog_path(language).open("rb") as file:
        return read_po(file, language, abort_invalid=True)


def update(language: str) -> None:
    path = catalog_path(language)
    catalog = translated(language) if path.exists() else Catalog(language, header_comment="", fuzzy=False)
    catalog.update(in_the_source(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False)
    print(f"{path.relative_to(ROOT)}: {sum(not all(forms_of(m.string)) for m in catalog if m.id)} left to translate")


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _in_python(path: Path) -> Iterator[tuple[str, ...]]:
    """Babel's own reader misses the calls inside an f-string."""
    calls = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        if isinstance(call.func, ast.Name) and call.func.id in _CALLS:
            yield tuple(map(ast.literal_eval, call.args[: _CALLS[call.func.id]]))


def _in_template(path: Path) -> Iterator[tuple[str, ...]]:
    for call in Environment().parse(path.read_text("utf-8") if path.suffix != ".css" else "").find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in _CALLS:
            yield tuple(argument.as_const() for argument in call.args[: _CALLS[call.node.name]])


if __name__ == "__main__":
    update(sys.argv[1])
