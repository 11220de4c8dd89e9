"""Rewrites tests/cases/caniemail.json from a checkout of https://github.com/hteumeuleu/caniemail.

    python -m tools.caniemail CHECKOUT [FEATURE…]

It refreshes the features that the file has, and adds those named, such as `css-padding`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

EXTRACT = Path(__file__).parent.parent / "tests" / "cases" / "caniemail.json"
FAMILIES = ("apple-mail", "gmail", "outlook", "protonmail", "samsung-email", "thunderbird", "yahoo")
CREDIT = "Test results from Can I email (caniemail.com), copyright 2019 Rémi Parmentier, MIT License"


def shortcomings(page: str) -> dict[str, str]:
    """Return the newest result for each client that lacks full support: "n", or "a" with the numbers of its notes."""
    found = re.search(r"^stats:\s*(\{.*?^\})", page, re.DOTALL | re.MULTILINE)
    assert found, "the page has no table of results"
    quoted = re.sub(r"([{,]\s*)([\w-]+)\s*:", r'\1"\2":', found[1])
    stats = json.loads(re.sub(r",(\s*\})", r"\1", quoted))
    newest = {
        f"{family}/{platform}": list(versions.values())[-1]
        for family in FAMILIES
        for platform, versions in stats.get(family, {}).items()
    }
    return {client: result for client, result in newest.items() if result[0] in "na"}


def main(checkout: str, *added: str) -> None:
    known = json.loads(EXTRACT.read_text("utf-8"))["features"] if EXTRACT.exists() else {}

    def git(*arguments: str) -> str:
        return subprocess.run(["git", "-C", checkout, *arguments], check=True, capture_output=True).stdout.decode()

    rows = [
        f"  {json.dumps(name)}: {json.dumps(shortcomings(git('show', f'HEAD:_features/{name}.md')))}"
        for name in sorted({*known, *added})
    ]
    head = f'"credit": "{CREDIT}",\n"commit": "{git("rev-parse", "HEAD").strip()}"'
    EXTRACT.write_text("{\n" + head + ',\n"features": {\n' + ",\n".join(rows) + "\n}}\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
