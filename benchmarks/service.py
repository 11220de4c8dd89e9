"""From a reply to the next turn mail, in the real service, beside a bare relay in the same run.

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

from .players import PostOffice, Turn, play

AT_ONCE, MOVES_A_GAME = 16, 50
RECORDS = cycle([record for record in lines_of("games") if len(record["moves"]) > MOVES_A_GAME])
Game = tuple[list[str], list[str]]  # addresses and moves


def dealt(service: Service, count: int) -> list[Game]:
    records = [
        record | {"seats": [{"email": f"{uuid4().hex}@example.org"} for _ in range(record["players"])]}
        for record in islice(RECORDS, count)
    ]
    service.run("import", "-", stdin="\n".join(json.dumps(each | {"moves": []}) for each in records)).check_returncode()
    return [([seat["email"] for seat in each["seats"]], each["moves"][:MOVES_A_GAME]) for each in records]


def pace(office: PostOffice, port: int, deal: Callable[[int], list[Game]]) -> tuple[float, float]:
    """The median wait in one game alone, and the moves a second of many games at once."""
    alone, *crowd = deal(1 + AT_ONCE)
    while any(office.box(addresses[0]).empty() for addresses, _moves in crowd):
        time.sleep(0.1)
    wait, began = statistics.median(play(office, port, *alone)), time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        moves = sum(map(len, pool.map(lambda game: play(office, port, *game), crowd)))
    return wait, moves / (time.perf_counter() - began)


def relays_pace(office: PostOffice, folder: str) -> tuple[float, float]:
    def deal(count: int) -> list[Game]:
        addresses = [f"{uuid4().hex}@example.org" for _ in range(count)]
        for address in addresses:
            office.box(address).put(Turn(0, "0@relay.example"))
        return [([address], ["pass"] * MOVES_A_GAME) for address in addresses]

    port = free_port()
    command = [sys.executable, "-m", "benchmarks.relay", f"{folder}/relay", str(office.port), str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
        try:
            assert relay.stdout and relay.stdout.readline()
            return pace(office, port, deal)
        finally:
            relay.kill()


def megabytes(service: Service) -> int:
    """Resident, by Linux's count."""
    status = Path(f"/proc/{service.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1024


def main(workers: int, moves: int) -> None:
    with ExitStack() as running:
        folder, office = running.enter_context(tempfile.TemporaryDirectory()), PostOffice()
        out = {"EMAIL_URL": f"smtp://127.0.0.1:{office.port}"}
        if workers:
            database, broker = running.enter_context(Postgres()).new_database(), running.enter_context(Redis()).url
            service = Roles(folder, database, broker, **out)
            service.roles |= {f"worker {number}": ["worker"] for number in range(1, workers)}
        else:
            service = Service(folder, **out)
        floor_wait, floor_rate = relays_pace(office, folder)
        began = time.perf_counter()
        running.enter_context(service)
        if not workers:
            print(f"ready in {time.perf_counter() - began:.1f} s, with a new database; {megabytes(service)} MB")
        print(f"relay: {1000 * floor_wait:.1f} ms, {floor_rate:.0f} moves/s")
        for played in range(0, moves, each := (1 + AT_ONCE) * MOVES_A_GAME):
            wait, rate = pace(office, service.smtp, lambda count: dealt(service, count))
            print(
                f"after {played + each} moves: {1000 * wait:.1f} ms ({wait / floor_wait:.1f}x), "
                f"{rate:.0f} moves/s ({rate / floor_rate:.0%}){'' if workers else f', {megabytes(service)} MB'}",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--workers", type=int, default=0)
    parser.add_argument("--moves", type=int, default=1700)
    main(**vars(parser.parse_args()))
