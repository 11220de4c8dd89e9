"""Checks a page in the browser with axe-core, in both colour themes, and takes screenshots on request."""

import os
import re
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

ENGLISH_PHRASE = re.compile(r"\b[A-Za-z]{2,} [a-z]{2,} [a-z]{2,}\b")  # finds untranslated text on a Persian page
# Only the violations are returned, because copying the whole result out of the browser is slow.
_RUN_AXE = """options => axe.run({resultTypes: ["violations"], preload: false, ...options})
    .then(({violations}) => ({violations}))"""
_LAYOUT = """JSON.stringify([...document.querySelectorAll("*")].map(
    element => [element.checkVisibility({visibilityProperty: true}), element.getBoundingClientRect()]))"""
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}


def assert_accessible(page):
    """Fail if axe-core finds a violation in the dark or the light theme, or if the page scrolls sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    checked_layout = None
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        layout = page.evaluate(_LAYOUT)
        # If the second theme shows the same elements in the same places, only the rules about colour can differ.
        results = AxeResults(page.evaluate(_RUN_AXE, _COLOUR_RULES if layout == checked_layout else {}))
        assert not results.violations_count, f"{page.url} ({theme})\n{results.generate_report()}"
        checked_layout = layout
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"


def save_screenshot(page, name):
    """Save a picture of the page in the folder that SCREENSHOTS names, if it is set."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
