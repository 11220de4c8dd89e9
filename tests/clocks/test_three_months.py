"""Tests clocks, reminders and digests by simulating fifty games over three months and a daylight saving change."""

from datetime import UTC, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.db.models import F
from django.utils import timezone

from games import bots
from games.core.loaded_game import load_game
from games.engine import CLASSIC, HOUSE, Deal
from games.models import Game, Move, Player
from games.notices.channel import CHANNELS
from games.play import moves, vacations
from games.play.game_start import create_game, make_seat, start_game
from tests.support.in_process import run_due_tasks
from tests.support.positions import random_game

ZONES = ("Asia/Tehran", "Europe/Berlin", "America/Los_Angeles", "Australia/Sydney", "Asia/Kolkata")
WAITS = {"prompt": (1, 5), "slow": (10, 40), "holidaying": (2, 12), "absent": None}  # hours from a mail to a move
STEP = timedelta(hours=3)


def make_players(rng):
    players = {}
    for number in range(40):
        player = Player(email=f"p{number}@example.org", name=f"P{number}", time_zone=rng.choice(ZONES))
        if number % 3 == 0:
            player.quiet_from, player.quiet_until = time(22), time(7, 30)
        if number % 7 == 0:
            player.digest_at = time(6)
        player.save()
        players[player] = rng.choices(list(WAITS), (5, 2, 2, 1))[0]
    return players


def begin_games(rng, players):
    """Start fifty games 14 rounds in, as imported games start, so that slow players can finish in three months."""
    for number in range(50):
        rules, size = rng.choice([HOUSE, CLASSIC]), rng.choice([2, 2, 3, 4])
        opening = random_game(number, rules, size, 14 * size)
        loaded = create_game(
            rules,
            [make_seat(player) for player in rng.sample(list(players), size)],
            seconds_per_move=rng.choice([86400, 86400, 2 * 86400]),
            skip_weekends=number % 4 == 0,
            on_timeout="forfeit" if number % 5 == 0 else "stand-in",
        )
        start_game(loaded, Deal.shuffled(rules, size, Random(number)), opening.entries, ["import"] * opening.position)


@pytest.mark.slow(seconds=20)
@pytest.mark.django_db(transaction=True)  # histories are cached on commit; without that, each load replays its game
def test_every_game_ends_and_nobody_is_mailed_or_timed_out_when_they_should_not_be(clock, monkeypatch):
    rng, move_times, seen = Random(2027), {}, {"reminder": 0, "digest": 0, "timeout": 0}
    players = make_players(rng)
    holidays = {p: (rng.randint(2, 12), rng.randint(4, 12)) for p, kind in players.items() if kind == "holidaying"}

    def deliver(context):
        player, kind, now = context.player, context.row.kind, timezone.now()
        hour = now.astimezone(ZoneInfo(player.time_zone)).time()
        assert not player.quiet_from or time(7, 30) <= hour < time(22), "mail in quiet hours"
        if kind == "reminder":
            assert not Move.objects.filter(game=context.loaded.game, position=context.row.position).exists()
        if kind == "timeout":
            at = context.row.created_at
            assert not player.vacations.filter(starts__lt=at, ends__gt=at).exists(), "timed out on vacation"
        if kind == "digest" and not context.digest_games:
            return None
        seen[kind] = seen.get(kind, 0) + 1
        for loaded in context.digest_games or ([context.loaded] if kind == "turn" else []):
            if waits := WAITS[players[player]]:
                move_times.setdefault(
                    (loaded.game.pk, loaded.game.position), now + timedelta(hours=rng.uniform(*waits))
                )
        return ""

    def deliver_and_keep_errors(context):
        """Save what `deliver` raises, since the outbox would only log a failed assertion and try again later."""
        try:
            return deliver(context)
        except Exception as error:
            errors.append(error)
            raise

    errors = []
    monkeypatch.setattr(CHANNELS["mail"], "send", deliver_and_keep_errors)
    clock.set(first := datetime(2027, 3, 8, tzinfo=UTC))
    begin_games(rng, players)
    while Game.objects.filter(status="running").exists() and timezone.now() < first + timedelta(days=92):
        now = timezone.now()
        for player, (day, days) in holidays.items():
            if now == first + timedelta(day):
                vacations.start_vacation(player, now + timedelta(days), stand_in=days % 2 == 0)
        for game, position in [turn for turn, when in move_times.items() if when <= now]:
            loaded = load_game(game)
            if loaded.game.position == position and loaded.mover.player.is_away(now):
                continue
            del move_times[game, position]
            if loaded.game.position == position:
                move = bots.choose(loaded.history.view(loaded.game.mover), "medium", seed=position)
                moves.play_move(loaded.mover, str(move), position, "web")
        run_due_tasks()
        assert not errors
        clock.skip(seconds=STEP.seconds)

    assert not Game.objects.filter(status="running").exists()
    assert all(seen.values()), seen
    assert Move.objects.filter(text__startswith="forfeit").exists()
    assert Player.objects.filter(vacations__ends__gt=F("vacations__starts")).exists()
