"""Tests that clocks and waiting work go on after the system clock has jumped, and that a jump times nobody out."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from games.clocks import outages, turn_clock
from games.core.loaded_game import load_game
from games.core.rate_limits import RateLimit
from games.jobs.time_jumps import repair_after_time_jump
from games.models import Fault, Heartbeat, Incident, OutgoingMail, Player
from games.notices import kinds, outbox
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks

pytestmark = pytest.mark.django_db


@pytest.fixture
def jump(clock):
    """Return a function that moves the system clock and sweeps. The first sweep has run."""

    def move(**span):
        clock.skip(**span)
        repair_after_time_jump(timezone.now())
        outages.record_sweep(timezone.now())
        run_due_tasks()

    move()
    return move


def jumps_reported():
    return Incident.objects.filter(kind=Incident.Kind.TIME_JUMP).count()


def assert_forfeits_after(game, clock, **span):
    before = moves_of(game)
    clock.live(step=12 * 3600, seconds=timedelta(**span).total_seconds() - 300)
    assert moves_of(game) == before
    clock.live(minutes=10)
    assert moves_of(game)[-1].startswith("forfeit")


def test_a_clock_keeps_its_time_through_a_jump_ahead_and_back(clock, jump):
    game = import_game(on_timeout="forfeit")
    jump(days=10)
    jump(days=-10)
    jump(seconds=1)
    assert jumps_reported() == 1 and len(mails("ada", "turn")) == 1
    assert_forfeits_after(game, clock, days=3)


def test_a_turn_that_began_in_the_future_is_mailed_again_with_its_true_deadline(clock, jump):
    game = import_game(on_timeout="forfeit")
    jump(days=10)
    reply(last_mail("ada", "turn"), "reserve 31")
    jump(days=-10)
    assert ["17 Jan" in mail.words for mail in mails("ben", "turn")] == [True, False]
    assert_forfeits_after(game, clock, days=3)


def test_a_jump_into_the_past_and_back_times_nobody_out_and_keeps_the_records(clock, jump):
    game = import_game(on_timeout="forfeit")
    reply(last_mail("ben", "start"), "vacation 5 days")
    away_until = Player.objects.get(name="Ben").away_until
    jump(days=-400)
    jump(days=400)
    assert not moves_of(game) and load_game(game.game.pk).game.started_at == game.game.started_at
    assert Player.objects.get(name="Ben").away_until == away_until
    assert_forfeits_after(game, clock, days=3, hours=4)


def test_a_vacation_that_began_in_the_future_pauses_the_clock_at_once(clock, jump):
    game = import_game(on_timeout="forfeit")
    jump(days=10)
    reply(last_mail("ada", "turn"), "vacation 5 days")
    length = Player.objects.get(name="Ada").away_until - timezone.now()
    jump(days=-10)
    assert_forfeits_after(game, clock, days=3, seconds=length.total_seconds())


def test_a_clock_that_waits_for_its_player_goes_on_waiting(clock, jump):
    game = import_game(on_timeout="forfeit")
    turn_clock.notice_failed(game.game, game.mover, timezone.now(), Fault.PLAYER, game.game.told_by)
    jump(days=10)
    jump(days=-10)
    assert_forfeits_after(game, clock, days=9)


def test_mail_heartbeats_and_rate_limits_of_the_future_come_back(clock, jump):
    game, limit = import_game(), RateLimit("test", 1, timedelta(hours=1))
    jump(days=10)
    outages.record_heartbeat("any other")
    outbox.notify(game.seats[1], kinds.Receipt(["Queued in the future."]), 0)
    assert limit.consume("ada")
    jump(days=-10)
    assert not limit.consume("ada")
    clock.live(hours=1)
    assert mails("ben", "receipt") and limit.consume("ada")
    assert not Heartbeat.objects.filter(at__gt=timezone.now()).exists()


def test_the_digest_comes_on_each_day_that_it_came_for_in_the_future(clock, jump):
    import_game(seconds_per_move=30 * 24 * 3600)
    Player.objects.filter(name="Ada").update(digest_at=time(9))
    outbox.schedule_digest(Player.objects.get(name="Ada"), timezone.now())
    jump(days=10)
    jump(days=-10)
    early = len(mails("ada", "digest"))
    clock.live(step=12 * 3600, days=2)
    assert len(mails("ada", "digest")) == early + 2


def test_a_small_step_or_a_slow_sweep_changes_nothing_and_costs_one_query(clock, jump, django_assert_num_queries):
    import_game()
    rows = list(OutgoingMail.objects.order_by("pk").values())
    clock.skip(seconds=-30)
    with django_assert_num_queries(1):
        repair_after_time_jump(timezone.now())
    repair_after_time_jump(timezone.now() - timedelta(hours=1))
    assert not jumps_reported() and list(OutgoingMail.objects.order_by("pk").values()) == rows


def test_one_machine_with_a_wrong_clock_is_reported_once_and_times_nobody_out(jump):
    game = import_game(on_timeout="forfeit")
    for _ in range(3):
        jump(days=10)
        jump(days=-10)
    assert jumps_reported() == 1 and not moves_of(game)
