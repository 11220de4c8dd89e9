"""Draws the icons of the installed app from games/static/icon.svg.

`python -m tools.app_icons` rewrites the PNG files in games/static/app/. It needs Chromium.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parent.parent / "games" / "static"
_GEM = "path { transform-origin: 16px 16px; transform: translateY(-1px) scale(%s) }"
_SQUARE = "rect { rx: 0 }"  # the system rounds the corners itself
# Android crops a maskable icon to as little as a circle of 80% of its width.
_MASKABLE = _SQUARE + _GEM % 0.8
# Android draws only the opacity of the icon in its status bar.
_BADGE = "rect { display: none } path { fill: #fff }" + _GEM % 1.25
# A file's name, its sizes in pixels, and the CSS that adapts the drawing
ICONS = (
    ("icon", (192, 512), ""),
    ("maskable", (192, 512), _MASKABLE),
    ("apple-touch", (180,), _SQUARE + _GEM % 0.95),
    ("badge", (96,), _BADGE),
)


def draw_icons() -> None:
    drawing = (STATIC / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        for name, sizes, style in ICONS:
            page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }} {style}</style>{drawing}")
            for size in sizes:
                page.set_viewport_size({"width": size, "height": size})
                page.screenshot(path=STATIC / "app" / f"{name}-{size}.png", omit_background=True)
        browser.close()


if __name__ == "__main__":
    draw_icons()
