"""A real Chromium on a live server. Mail stays in this process: see tests/support/in_process.py."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from tests.support.servers import require

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright keeps an event loop running that other tests must not meet."""
    found = next(filter(None, map(shutil.which, ("chromium-browser", "google-chrome"))), None) or require("chromium")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=found)
        yield chromium
        chromium.close()


@pytest.fixture
def site(live_server, transactional_db, settings):
    """The site's address, which mailed links now spell too."""
    settings.SITE_URL = live_server.url
    return live_server.url


@pytest.fixture
def new_page(site, browser):
    """`new_page(scripts=False, width=1280, language="fa")`: another person's browser, a phone unless told otherwise.

    The test fails if any page threw an error or broke the Content-Security-Policy.
    """
    contexts, problems = [], []

    def opened(scripts=True, width=PHONE["width"], language="en", **options):
        context = browser.new_context(
            base_url=site,
            java_script_enabled=scripts,
            viewport=PHONE | {"width": width},
            locale=language,
            **{"reduced_motion": "reduce"} | options,
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def accessible():
    """`accessible(page)` fails if axe-core finds anything in either theme, or if the page scrolls sideways."""
    axe = Axe()

    def check(page):
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            found = axe.run(page, options={"resultTypes": ["violations"], "preload": False})
            assert not found.violations_count, f"{page.url} ({theme})\n{found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"

    return check
