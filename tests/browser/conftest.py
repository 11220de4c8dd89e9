"""Fixtures that drive a real Chromium against a live server. Mail and tasks stay in the test's process."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import require
from tests.support.web_server import running_site

PHONE = {"width": 375, "height": 553}  # what Safari leaves of an iPhone SE's screen
DISABLED_FEATURES = (
    # The address bar's pop-ups load in every new window, at over a second of processor time.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    # These set up a new frame or process for each navigation.
    "RenderDocument,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess,"
    # Our list replaces Playwright's, so it repeats the entries that keep Chromium predictable and off the network.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning"
)

expect.set_options(timeout=30_000)  # the default of 5 seconds is too short on a busy machine


@pytest.fixture(scope="module")
def browser():
    """Launch Chromium for one test file only, because Playwright's running event loop would break other tests."""
    found = next(filter(None, map(shutil.which, ("chromium-browser", "google-chrome"))), None) or require("chromium")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=found, args=[f"--disable-features={DISABLED_FEATURES}"])
        yield chromium
        chromium.close()


@pytest.fixture
def site(transactional_db, settings):
    with running_site(settings) as url:
        yield url


def _hide_toolbar(page):
    """Go full screen, because even a headless Chromium spends time drawing its tabs. The viewport keeps its size."""
    session = page.context.new_cdp_session(page)
    window = session.send("Browser.getWindowForTarget")["windowId"]
    session.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": "fullscreen"}})
    session.detach()


@pytest.fixture
def new_page(site, browser):
    """Return a function that opens a page with its own cookies, at a phone's size unless given a `width`.

    The test fails if any page threw an error or broke the Content-Security-Policy.
    """
    contexts, errors = [], []

    def open_page(scripts=True, width=PHONE["width"], height=PHONE["height"], language="en", **options):
        # The service worker is blocked, since Playwright cannot route or throttle the pages that it loads.
        context = browser.new_context(
            base_url=site,
            java_script_enabled=scripts,
            viewport={"width": width, "height": height},
            locale=language,
            **{"reduced_motion": "reduce", "service_workers": "block"} | options,
        )
        contexts.append(context)
        page = context.new_page()
        _hide_toolbar(page)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
