"""Drives WebKit, the engine of Safari, through Debian's WebKitWebDriver on a virtual screen."""

import base64
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from .servers import require
from .service import eventually, free_port


class WebKit:
    """The few commands of the W3C WebDriver protocol that the tests need."""

    def __init__(self, driver_url):
        self.http = requests.Session()
        self.http.trust_env = False
        self.url = f"{driver_url}/session"
        self.url += "/" + eventually(self._start_session, "WebKit's start")["sessionId"]

    def _start_session(self):
        with suppress(requests.ConnectionError):
            return self.send("", {"capabilities": {}})

    def send(self, command, body=None, method="POST"):
        response = self.http.request(method, self.url + command, json=body, timeout=60)
        assert response.ok, response.text
        return response.json()["value"]

    def open(self, url):
        self.send("/url", {"url": url})

    def evaluate(self, expression):
        return self.send("/execute/sync", {"script": f"return {expression}", "args": []})

    def wait_for(self, expression):
        """Wait until the expression is true. It may fail meanwhile, while a page is being left."""

        def is_true():
            with suppress(AssertionError):
                return self.evaluate(expression)

        eventually(is_true, expression, 30)

    def resize(self, width, height):
        """Give the page this size, without the window's toolbar."""
        self.send("/window/rect", {"width": width, "height": height})
        toolbar = self.evaluate("outerHeight - innerHeight")
        self.send("/window/rect", {"width": width, "height": height + toolbar})
        self.wait_for(f"innerHeight === {height}")

    def click(self, *selectors):
        """Click where the elements are now, one straight after the other, and without scrolling."""
        actions = []
        for selector in selectors:
            box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
            x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
            actions += [{"type": "pointerMove", "x": x, "y": y}]
            actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send("/actions", {"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]})

    def save_screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            (Path(folder) / f"{name}.png").write_bytes(base64.b64decode(self.send("/screenshot", method="GET")))


@contextmanager
def running_webkit(home):
    port = free_port()
    command = [require("xvfb-run"), "--auto-servernum", require("WebKitWebDriver"), f"--port={port}"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    driver = subprocess.Popen(command, env=environment, start_new_session=True, **quiet)
    try:
        yield WebKit(f"http://127.0.0.1:{port}")
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
