"""A Hatch build hook that compiles the translations, so that no machine needs the gettext tools."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_translations(root: Path) -> None:
    for source in root.glob("games/locale/*/LC_MESSAGES/*.po"):
        with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
            write_mo(mo, read_po(po))


class CompileTranslations(BuildHookInterface[Any]):
    """Compiles the .po files and, unless the install is editable, adds the templates to the package."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_translations(Path(self.root))
        if version != "editable":
            build_data["force_include"]["templates"] = "splendor_site/templates"
