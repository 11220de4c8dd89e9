"""Measures how long others wait while one player has 50 master moves waiting, and a crawler 20 reviews.

python -m benchmarks.thinking

Each wait is timed on the idle site first, in the same run. It takes about two minutes, and needs Linux.
"""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from uuid import uuid4

from tests.support.cases import recorded
from tests.support.service import WEB, Service

from .service import resident_megabytes
from .simulated_players import MailSink, Turn, send_reply
from .watched_site import WatchedSite

MASTER_MOVES, REVIEWS = 50, 20
_PLAYED = 20  # moves before the one that is timed
_TIMEOUT_SECONDS = 300
_GREEDY = {"email": "greedy@load.example"}
Probe = Callable[[], float]


def _import(service: Service, played: int | None, tables: list[list[dict[str, Any]]]) -> list[str]:
    record = recorded() | {"moves": recorded()["moves"][:played]}
    done = service.run("import", "-", stdin="\n".join(json.dumps(record | {"seats": seats}) for seats in tables))
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def _new_players(count: int) -> list[dict[str, str]]:
    return [{"email": f"{uuid4().hex}@bystander.example"} for _ in range(count)]


def _turn_of(site: WatchedSite, player: dict[str, str]) -> Turn:
    return site.sink.mailbox(player["email"]).get(timeout=_TIMEOUT_SECONDS)


def move_probes(site: WatchedSite, bot: str, count: int) -> Iterator[Probe]:
    """Deal games against this bot, or else a person. Each probe times a reply until the next turn mail."""

    def probe(player: dict[str, str], turn: Turn, next_player: dict[str, str]) -> float:
        began = time.perf_counter()
        send_reply(site.service.smtp, player["email"], turn, recorded()["moves"][_PLAYED])
        _turn_of(site, next_player)
        return time.perf_counter() - began

    tables = [[player, {"bot": bot} if bot else _new_players(1)[0]] for player in _new_players(count)]
    _import(site.service, _PLAYED, tables)
    return iter([partial(probe, first, _turn_of(site, first), first if bot else second) for first, second in tables])


def review_probes(site: WatchedSite, count: int) -> Iterator[Probe]:
    """Deal games that lack one move. Each probe times that move until the review is ready."""

    def probe(url: str, player: dict[str, str], turn: Turn) -> float:
        began = time.perf_counter()
        send_reply(site.service.smtp, player["email"], turn, recorded()["moves"][-1])
        while not json.load(WEB.open(f"{url}record.json"))["winners"] or not _is_reviewed(url):
            time.sleep(0.1)
        return time.perf_counter() - began

    tables = [_new_players(2) for _ in range(count)]
    games = zip(_import(site.service, -1, tables), tables, strict=True)
    return iter([partial(probe, url, last, _turn_of(site, last)) for url, (_first, last) in games])


def _is_reviewed(url: str) -> bool:
    return bool(WEB.open(f"{url}review/?pulse").read() == b"100")


def queue_load(site: WatchedSite) -> list[str]:
    """Queue the reviews and the master's moves, and return the URLs of the games to review."""
    finished = _import(site.service, None, [_new_players(2) for _ in range(REVIEWS)])
    _import(site.service, _PLAYED, [[{"bot": "master"}, _GREEDY]] * MASTER_MOVES)
    for url in finished:
        WEB.open(f"{url}review/").close()
    return finished


def measure(site: WatchedSite) -> None:
    at_rest = resident_megabytes(site.service)
    samples = {"a person": 15, "the easy bot": 5, "the master": 5, "a review": 1}
    probes = {
        "a person": move_probes(site, "", 2 * samples["a person"] + 1),
        "the easy bot": move_probes(site, "easy", 2 * samples["the easy bot"] + 1),
        "the master": move_probes(site, "master", 2 * samples["the master"] + 1),
        "a review": review_probes(site, 2 * samples["a review"] + 1),
    }
    first = {name: next(each)() for name, each in probes.items()}  # these start the children
    idle = {name: [next(probes[name])() for _ in range(count)] for name, count in samples.items()}
    finished = queue_load(site)
    with site.watching() as watch:
        loaded = {name: [next(probes[name])() for _ in range(count)] for name, count in samples.items()}
    print("| Waiting for | The first time | Idle | Under load | Against idle | Worst |\n|---|---|---|---|---|---|")
    for name, waits in loaded.items():
        before, during = statistics.median(idle[name]), statistics.median(waits)
        times = " | ".join(f"{seconds:.3f} s" for seconds in (first[name], before, during))
        print(f"| {name} | {times} | {during / before:.1f}× | {max(waits):.3f} s |")
    moves_left = MASTER_MOVES - site.sink.mailbox(_GREEDY["email"]).qsize()
    print(f"still waiting: {moves_left} master moves, {REVIEWS - sum(map(_is_reviewed, finished))} reviews")
    print(f"worst /healthz: {max(watch.health_seconds):.3f} s")
    print(f"the server: {at_rest} MB at rest, {resident_megabytes(site.service)} MB now")
    print(f"with its children: {max(watch.megabytes)} MB at most")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, MailSink() as sink:
        with Service(folder, EMAIL_URL=f"smtp://127.0.0.1:{sink.port}") as service:
            measure(WatchedSite(service, sink, _TIMEOUT_SECONDS))
        sink.shutdown()


if __name__ == "__main__":
    main()
