"""Measures the time from a reply to the next turn mail in the real service, against a bare relay in the same run.

python -m benchmarks.service                 the embedded server
python -m benchmarks.service --workers 2     a process for each role, on PostgreSQL and Redis
python -m benchmarks.service --moves 20000   long enough to show whether memory stays level
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from uuid import uuid4

from tests.support.cases import lines_of
from tests.support.roles import Roles
from tests.support.servers import Postgres, Redis
from tests.support.service import Service, free_port

from .simulated_players import MailSink, Turn, play

CONCURRENT_GAMES, MOVES_PER_GAME = 16, 50
RECORDS = cycle([record for record in lines_of("games") if len(record["moves"]) > MOVES_PER_GAME])
Game = tuple[list[str], list[str]]  # addresses and moves


def import_games(service: Service, count: int) -> list[Game]:
    """Import `count` new games, and return each one's addresses and the moves to play."""
    records = [
        record | {"seats": [{"email": f"{uuid4().hex}@example.org"} for _ in range(record["players"])]}
        for record in islice(RECORDS, count)
    ]
    service.run("import", "-", stdin="\n".join(json.dumps(each | {"moves": []}) for each in records)).check_returncode()
    return [([seat["email"] for seat in each["seats"]], each["moves"][:MOVES_PER_GAME]) for each in records]


def measure(sink: MailSink, port: int, create_games: Callable[[int], list[Game]]) -> tuple[float, float]:
    """Return the median wait in seconds in a single game, and the moves a second of many games at once."""
    alone, *concurrent_games = create_games(1 + CONCURRENT_GAMES)
    while any(sink.mailbox(addresses[0]).empty() for addresses, _moves in concurrent_games):
        time.sleep(0.1)
    wait, began = statistics.median(play(sink, port, *alone)), time.perf_counter()
    with ThreadPoolExecutor(CONCURRENT_GAMES) as pool:
        moves = sum(map(len, pool.map(lambda game: play(sink, port, *game), concurrent_games)))
    return wait, moves / (time.perf_counter() - began)


def measure_relay(sink: MailSink, folder: str) -> tuple[float, float]:
    """Run `measure` against the baseline relay."""

    def create_games(count: int) -> list[Game]:
        addresses = [f"{uuid4().hex}@example.org" for _ in range(count)]
        for address in addresses:
            sink.mailbox(address).put(Turn(0, "0@relay.example"))
        return [([address], ["pass"] * MOVES_PER_GAME) for address in addresses]

    port = free_port()
    command = [sys.executable, "-m", "benchmarks.baseline_relay", f"{folder}/relay", str(sink.port), str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
        try:
            assert relay.stdout and relay.stdout.readline()
            return measure(sink, port, create_games)
        finally:
            relay.kill()


def resident_megabytes(service: Service) -> int:
    """Return the service's resident memory in megabytes. It needs Linux."""
    status = Path(f"/proc/{service.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1024


def main(workers: int, moves: int) -> None:
    with ExitStack() as running:
        folder, sink = running.enter_context(tempfile.TemporaryDirectory()), MailSink()
        out = {"EMAIL_URL": f"smtp://127.0.0.1:{sink.port}"}
        if workers:
            database, broker = running.enter_context(Postgres()).new_database(), running.enter_context(Redis()).url
            service = Roles(folder, database, broker, **out)
            service.roles |= {f"worker {number}": ["worker"] for number in range(1, workers)}
        else:
            service = Service(folder, **out)
        relay_wait, relay_rate = measure_relay(sink, folder)
        began = time.perf_counter()
        running.enter_context(service)
        if not workers:
            print(
                f"ready in {time.perf_counter() - began:.1f} s, with a new database; {resident_megabytes(service)} MB"
            )
        print(f"relay: {1000 * relay_wait:.1f} ms, {relay_rate:.0f} moves/s")
        for played in range(0, moves, each := (1 + CONCURRENT_GAMES) * MOVES_PER_GAME):
            wait, rate = measure(sink, service.smtp, lambda count: import_games(service, count))
            print(
                f"after {played + each} moves: {1000 * wait:.1f} ms ({wait / relay_wait:.1f}x), "
                f"{rate:.0f} moves/s ({rate / relay_rate:.0%})"
                f"{'' if workers else f', {resident_megabytes(service)} MB'}",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--workers", type=int, default=0)
    parser.add_argument("--moves", type=int, default=1700)
    main(**vars(parser.parse_args()))
