"""Master moves and reviews take turns by player and by network, on threads that the quick bots do not use."""

from contextlib import contextmanager

import pytest

from games.core import queue, thinking_shares
from games.core.thinking_jobs import queue_job
from games.core.thinking_shares import RecentUse, caused_by
from games.jobs import bot_moves
from games.jobs.fair_order import FairOrder
from games.models import Game, Job, Player, Seat
from splendor_site.server import workers
from splendor_site.server.task_pool import TaskPool
from tests.support.in_process import import_game
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


class FiveSecondsEach(RecentUse):
    @contextmanager
    def counting(self, shares):
        yield
        self.add(shares, 5)


def wait_in_line(name, network="", *, confirmed=True, bulk=False, times=1):
    """Queue reviews of games of the player with this name, or of bots alone if it is blank."""
    player = Player.objects.get_or_create(name=name, confirmed=confirmed)[0] if name else None
    for _ in range(times):
        game = Game.objects.create(rules={}, size=2, title=name or "bots")
        Seat.objects.create(game=game, number=0, player=player)
        with caused_by(network):
            queue_job(Job.Kind.REVIEW, game, bulk=bulk)
    return game


@pytest.fixture
def serve():
    """Return a function that runs so many jobs, and returns whose they were."""
    served = []

    def run(job_id):
        job = Job.objects.get(pk=job_id)
        served.append(job.game.title)
        job.delete()

    order = FairOrder(Job.Kind.REVIEW, run, FiveSecondsEach())

    def serve(count):
        served.clear()
        for _ in range(count):
            order(0)
        return served

    return serve


def test_a_player_with_many_games_gets_every_other_turn_and_then_all(serve):
    wait_in_line("greedy", times=6)
    wait_in_line("ada", times=2)
    assert serve(9) == ["greedy", "ada", "greedy", "ada", *["greedy"] * 4]


def test_many_accounts_on_one_network_count_as_one(serve):
    for number in range(5):
        wait_in_line(f"account {number}", "one network")
    wait_in_line("ada", "another")
    assert serve(2) == ["account 0", "ada"]


def test_many_accounts_of_one_mailbox_count_as_one(serve):
    for number in range(5):
        Player.objects.create(name=f"account {number}", email=f"one+{number}@example.org", confirmed=True)
        wait_in_line(f"account {number}")
    wait_in_line("ada")
    assert serve(2) == ["account 0", "ada"]


def test_one_account_on_many_networks_counts_as_one(serve):
    for number in range(5):
        wait_in_line("greedy", f"network {number}")
    wait_in_line("ada", "another")
    assert serve(2) == ["greedy", "ada"]


def test_all_strangers_together_count_as_one_and_take_turns_among_themselves(serve):
    wait_in_line("greedy", "first", confirmed=False, times=3)
    wait_in_line("", times=2)
    wait_in_line("guest", "second", confirmed=False)
    wait_in_line("ada")
    assert serve(6) == ["greedy", "ada", "bots", "bots", "guest", "greedy"]


def test_a_persons_review_goes_before_bulk_ones_which_cost_their_players_nothing(serve):
    wait_in_line("ada", "crawler", bulk=True, times=5)
    assert serve(2) == ["ada", "ada"]
    Game.objects.update(title="bulk")
    wait_in_line("ada")
    wait_in_line("ben", "crawler", confirmed=False)
    assert serve(3) == ["ada", "ben", "bulk"]


def test_a_bulk_review_is_not_put_off_for_ever(serve):
    wait_in_line("old", bulk=True)
    wait_in_line("greedy", times=10)
    assert "old" in serve(8)


def test_a_bulk_review_moves_up_when_its_player_asks(serve):
    wait_in_line("first", bulk=True)
    queue_job(Job.Kind.REVIEW, wait_in_line("ada", bulk=True))
    assert serve(3) == ["ada", "first"]


def test_use_is_halved_each_minute_and_then_forgotten(monkeypatch):
    now = [0]
    monkeypatch.setattr(thinking_shares, "time", type("Time", (), {"monotonic": lambda: now[0]}))
    use = RecentUse()
    use.add(["ada"], 8)
    now[0] = 120
    assert use.seconds() == {"ada": 2}
    now[0] = 3600
    assert use.seconds() == {}


def test_a_move_on_a_page_counts_against_its_network_through_a_row_of_bots(monkeypatch):
    loaded = import_game(played=0, seats=[{}, {"bot": "easy"}])
    form = {"move": "take white blue green", "position": 0}
    client_of(loaded.seats[0].player).post(f"/games/{loaded.game.pk}/", form, REMOTE_ADDR="2001:db8::1")
    job, networks = Job.objects.get(), []
    assert job.network == thinking_shares.network_hash("2001:db8::/64")
    monkeypatch.setattr(bot_moves, "apply_bot_move", lambda *_: networks.append(thinking_shares.causing_network()))
    bot_moves.make_bot_move(job.pk)
    assert networks == [job.network]


def test_the_worker_for_thinking_keeps_master_moves_apart_from_the_quick_bots(settings, monkeypatch):
    pools = []
    settings.BROKER_URL = ""
    monkeypatch.setattr(queue.Broker, "send", None)  # so that it is restored
    monkeypatch.setattr(TaskPool, "submit", lambda pool, *_work: pools.append(pool))
    running = workers.Workers(["thinking"])
    queue.Broker.send("make_bot_move", 1)
    queue.Broker.send("make_master_move", 2)
    assert pools == [running.pools["thinking"], running.pools["master"]]
