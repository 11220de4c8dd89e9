"""Compares the time of a move, a sweep and the "My games" page at 100,000 stored games and at 1,000.

    python -m benchmarks.scale

Each stored game has two players, 10 moves, 10 mails out and 10 in, and one in ten is running. The player who is
measured has 30 games. The two sites take turns, so that a busy machine slows both alike.
"""

import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from multiprocessing.connection import Connection

SIZES, ROUNDS = (1_000, 100_000), 150
_BATCH_SIZE = 1_000


def fill_database(games: int) -> None:
    """Store `games` synthetic games, with their players, moves and mails."""
    from django.db import connection
    from django.utils import timezone
    from tqdm import trange

    from games.core.transactions import atomic_write
    from games.engine import HOUSE
    from games.models import Game, Player, Seat
    from tests.support.cases import recorded

    now, deal = timezone.now(), recorded()["deal"]
    running = {"status": "running", "mover": 0, "due_at": now + timedelta(days=1)}
    for start in trange(0, games, _BATCH_SIZE, desc=f"storing {games:,} games", leave=False):
        with atomic_write():
            people = Player.objects.bulk_create(Player(email=f"{start + n}@example.org") for n in range(_BATCH_SIZE))
            stored = Game.objects.bulk_create(
                Game(rules=HOUSE.to_data(), size=2, deal=deal, **({"status": "finished"} if n % 10 else running))
                for n in range(_BATCH_SIZE)
            )
            Seat.objects.bulk_create(
                Seat(game=game, number=seat, player=people[n - seat])
                for n, game in enumerate(stored)
                for seat in (0, 1)
            )
    each = "FROM games_seat, (SELECT value AS n FROM json_each('[0,2,4,6,8]'))"
    with atomic_write(), connection.cursor() as cursor:
        for statement in (
            f"games_move (game_id, position, text, source, at) SELECT game_id, n + number, 'pass', 'mail', %s {each}",
            "games_outgoingmail (occasion, kind, channel, player_id, address, seat_id, position, details, emptied, "
            "asked_for, state, attempts, outcome, provider_id, created_at) SELECT 'old ' || id || ' ' || n, 'turn', "
            f"'mail', player_id, '', id, n, '{{}}', 1, 0, 'sent', 0, '', '', %s {each}",
            "games_incomingmail (fingerprint, raw, emptied, way, sender, seat_id, position, state, outcome, "
            f"received_at) SELECT hex(randomblob(32)), x'', 1, 'smtp', '', id, n, 'done', 'played', %s {each}",
        ):
            cursor.execute(f"INSERT INTO {statement}", [now])


def run_site(games: int, folder: str, pipe: Connection) -> None:
    """Run a site with `games` stored games, and time one move, sweep and page for each message on `pipe`."""
    os.environ.update(SPLENDOR_DATA=folder, SPLENDOR_LOG_LEVEL="error", DJANGO_SETTINGS_MODULE="splendor_site.settings")
    import django

    django.setup()
    from games.core.migrate import migrate_database
    from games.jobs.sweep import sweep
    from tests.support import in_process
    from tests.support.cases import recorded
    from tests.support.sign_in import client_of

    migrate_database()
    fill_database(games)
    stored = [in_process.import_game() for _ in range(30)]
    browser = client_of(stored[0].seats[0].player, headers={"Host": "localhost"})
    turns = in_process.mails("ada", "turn")
    for number in range(ROUNDS):
        turn, move = turns[number], recorded()["moves"][number // len(stored)]
        pipe.recv()
        work = (lambda: in_process.reply(turn, move), sweep, lambda: browser.get("/my-games/"))  # noqa: B023
        times = [time_call(each) for each in work]
        turns.append(in_process.Mail(*in_process.MailboxMail.objects.values_list("address", "raw").latest("pk")))
        assert turns[-1].kind == "turn"
        pipe.send(times)


def time_call(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        pipes = []
        for games in SIZES:
            ours, theirs = multiprocessing.Pipe()
            multiprocessing.Process(target=run_site, args=(games, f"{folder}/{games}", theirs), daemon=True).start()
            theirs.close()
            pipes.append(ours)
        rounds = [[pipe.send("go") or pipe.recv() for pipe in pipes] for _ in range(ROUNDS)]
    for column, name in enumerate(("a move", "a sweep", "my games")):
        small, large = (statistics.median(each[size][column] for each in rounds) for size in (0, 1))
        print(f"{name}: {1000 * small:.1f} ms, then {1000 * large:.1f} ms: {large / small:.2f}x")


if __name__ == "__main__":
    main()
