"""Measures in Chromium how tall turn mails are on a phone, and where their threats end.

    python -m benchmarks.mail_layout [cities | posts]

It takes each recorded game halfway and three quarters through, with names of about 40 letters.
"""

import logging
import os
import shutil
import sys
from statistics import median

import django
from playwright.sync_api import Page, sync_playwright

os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a temporary database, and the local mailbox
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Playwright runs an event loop
django.setup()

from django.core.management import call_command  # noqa: E402

from tests.support.cases import lines_of  # noqa: E402
from tests.support.received_mail import Mail  # noqa: E402
from tests.support.turn_mails import LONG_NAMES, turn_mail  # noqa: E402

# Without chat or alerts, the deadline directly follows the threats. It has a wider margin.
_GLANCE_END = """[...document.querySelectorAll(".seats ~ p")].find(each => each.style.marginTop == "4px")
    .previousElementSibling.getBoundingClientRect().bottom"""


def measure(page: Page, mail: Mail) -> tuple[int, int, int]:
    """Return the mail's height, and the pixel and the line of text at which its threats end."""
    page.set_content(mail.html)
    lines = mail.text.splitlines()
    scores = next(at for at, line in enumerate(lines) if "• Points:" in line or "• امتیازها:" in line)
    height = page.evaluate("document.documentElement.scrollHeight")
    return height, round(page.evaluate(_GLANCE_END)), lines.index("", scores)


def main() -> None:
    logging.disable(logging.INFO)
    call_command("migrate", verbosity=0)
    module = sys.argv[1] if sys.argv[1:] else ""
    recorded = [game for game in lines_of("expansions/games" if module else "games") if module in game["rules"]]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 375, "height": 600})
        for players in (2, 3, 4):
            for language, names in LONG_NAMES.items():
                games = [game for game in recorded if game["players"] == players]
                turns = [(game, len(game["moves"]) * quarters // 4) for game in games for quarters in (2, 3)]
                figures = [measure(page, turn_mail(game, played, language, names)) for game, played in turns]
                heights, ends, lines = zip(*figures, strict=True)
                print(
                    f"{players} players, {language}, {len(turns)} mails: median {median(heights):.0f} px,"
                    f" most {max(heights)} px, {sum(height >= 1700 for height in heights)} of 1,700 or more;"
                    f" threats end by {max(ends)} px and line {max(lines)}"
                )


if __name__ == "__main__":
    main()
