"""Measures what open tables cost the real service, and how soon a browser shows a rival's move.

The baseline, in the same run, is the same tables without their WebSocket: they then poll every two seconds.

python -m benchmarks.live_tables [--tables 500] [--postgres]
"""

import argparse
import os
import re
import selectors
import shutil
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, sync_playwright

from tests.support.cases import recorded
from tests.support.live_client import LiveClient
from tests.support.servers import Postgres
from tests.support.service import WEB, Service

from .service import resident_megabytes

POLL_SECONDS, IDLE_SECONDS, MOVES = 2, 15, 20
_NOTE_WHEN_SHOWN = """document.addEventListener("table:shown", ({detail}) =>
    detail.moved && (window.shownAt = Date.now()))"""


def seat_link(service: Service, address: str) -> str:
    found = re.search(r"/play/\w+/", service.sink.wait(address, "turn").text)
    assert found
    return found[0]


def processor_seconds(service: Service) -> float:
    fields = Path(f"/proc/{service.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def share_of_a_core(service: Service) -> float:
    before = processor_seconds(service)
    time.sleep(IDLE_SECONDS)
    return (processor_seconds(service) - before) / IDLE_SECONDS


@contextmanager
def repeating(work: Callable[[], object]) -> Iterator[None]:
    ended = threading.Event()

    def repeat() -> None:
        while not ended.is_set():
            work()

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


@contextmanager
def connected(service: Service, live_paths: list[str]) -> Iterator[None]:
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        for path in live_paths:
            client = LiveClient(service.url, path)
            assert client.accepted
            stack.callback(client.close)
            selector.register(client.socket, selectors.EVENT_READ, client)
        stack.enter_context(repeating(lambda: [key.data.read_waiting() for key, _events in selector.select(0.2)]))
        yield


@contextmanager
def polling(service: Service, links: list[str]) -> Iterator[None]:
    connection, pages = HTTPConnection("127.0.0.1", service.http), cycle(links)

    def poll() -> None:
        began = time.perf_counter()
        connection.request("GET", f"{next(pages)}?pulse")
        connection.getresponse().read()
        time.sleep(max(POLL_SECONDS / len(links) - (time.perf_counter() - began), 0))

    with repeating(poll):
        yield


def waits_in_browser(service: Service, browser: Browser, has_socket: bool) -> list[float]:
    """Return the seconds from the start of each reply by SMTP until the first seat's page shows its move."""
    _url, addresses = service.open_game()
    page, pause, waits = browser.new_page(), Random(1), []
    if not has_socket:
        page.route_web_socket("**/live/**", lambda socket: socket.close())
    page.goto(service.url + seat_link(service, addresses[0]))
    page.evaluate(_NOTE_WHEN_SHOWN)
    for position, move in enumerate(recorded()["moves"][:MOVES]):
        mail = service.sink.wait(addresses[position % 2], "turn", position)
        page.wait_for_timeout(300 + 700 * pause.random())
        began = time.time()
        service.reply(mail, move)
        page.wait_for_selector(f"#status[data-position='{position + 1}']")
        waits.append(page.evaluate("shownAt") / 1000 - began)
    page.close()
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        database = stack.enter_context(Postgres()).new_database() if options.postgres else None
        service = stack.enter_context(
            Service(stack.enter_context(tempfile.TemporaryDirectory()), DATABASE_URL=database)
        )
        games = service.open_games([recorded()] * options.tables)
        links = [seat_link(service, addresses[0]) for _url, addresses in games]
        live_paths = [re.findall(r"/live/seat/\w+/", WEB.open(service.url + link).read().decode())[0] for link in links]
        service.sink.mails.clear()
        print(f"no table open: {share_of_a_core(service):.1%} of a core, {resident_megabytes(service)} MB")
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        for name, tables in (("live", connected(service, live_paths)), ("polling", polling(service, links))):
            with tables:
                cost = f"{share_of_a_core(service):.1%} of a core, {resident_megabytes(service)} MB"
                waits = waits_in_browser(service, browser, has_socket=name == "live")
            shown = f"a move shows after {statistics.median(waits):.2f} s, at worst {max(waits):.2f} s"
            print(f"{options.tables} tables, {name}: {cost}; {shown}")


if __name__ == "__main__":
    main()
