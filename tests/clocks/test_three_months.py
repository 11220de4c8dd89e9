"""Simulates fifty games over three months, with a daylight saving change, failing mail, outages and a restore.

The simulation keeps its own record of which mail arrived, and judges each timeout by that alone.
"""

from collections import Counter
from datetime import UTC, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games import bots
from games.clocks import outages
from games.core.loaded_game import load_game
from games.engine import CLASSIC, HOUSE, Deal
from games.jobs.mail_watch import watch_mail
from games.mail.inbound.bounces import Verdict, apply_verdict
from games.mail.parse.failure_causes import cause_of
from games.mail.send import loop_mail
from games.mail.send.smtp_refusals import refusal
from games.models import Game, Heartbeat, Incident, Move, Player
from games.notices.channel import CHANNELS, Undeliverable
from games.play import imported_games, moves, timeouts, vacations
from games.play.game_start import make_seat
from games.play.stand_in import stand_in_plays
from tests.support.in_process import run_due_tasks
from tests.support.positions import random_game
from tests.support.restoring import go_back_to, make_backup

ZONES = ("Asia/Tehran", "Europe/Berlin", "America/Los_Angeles", "Australia/Sydney", "Asia/Kolkata")
WAITS = {"prompt": (1, 5), "slow": (10, 40), "holidaying": (2, 12), "absent": None}  # hours from a mail to a move
FIRST_DAY, STEP = datetime(2027, 3, 8, tzinfo=UTC), timedelta(hours=3)


def days(first, last):
    return FIRST_DAY + timedelta(first), FIRST_DAY + timedelta(last)


def during(period):
    return period[0] <= timezone.now() < period[1]


# Each lasts longer than any clock.
QUOTA, SERVICE_DOWN, REPLIES_LOST, RESTORE = days(3, 5.5), days(8, 10.5), days(13, 15.5), days(18, 20.5)
BLOCKED = "550 5.7.26 Unauthenticated mail"
BOUNCES = [  # the players by their numbers, when, and what their mail host answers
    (range(0, 40, 5), days(1, 8), BLOCKED),
    (range(1, 40, 5), days(6, 26), "552 5.2.2 Mailbox full"),
    ([2, 22], days(1, 99), "550 5.1.1 No such user"),
    ([3, 23], days(1, 99), "550 5.4.1 Recipient address rejected: Access denied"),
]
OVERLAPPING_VACATIONS = {38: (2.5, 21), 39: (2, 9)}  # a first day and a length; the two meet in several games


class Simulation:
    def __init__(self):
        self.rng, self.seen, self.errors = Random(2027), Counter(), []
        self.players, self.habits, self.holidays = [], {}, {}
        self.reports = []  # bounces on their way back
        self.forget_mail()

    def forget_mail(self):
        """Each of these maps a turn, which is a game's id and a position, to a time."""
        self.arrived, self.bounced, self.move_times = {}, {}, {}

    def make_players(self):
        for number in range(40):
            player = Player(email=f"p{number}@example.org", name=f"P{number}", time_zone=self.rng.choice(ZONES))
            if number % 3 == 0:
                player.quiet_from, player.quiet_until = time(22), time(7, 30)
            if number % 7 == 0:
                player.digest_at = time(6)
            player.save()
            self.players.append(player)
            self.habits[player] = self.rng.choices(list(WAITS), (5, 2, 2, 1))[0]
            if number in OVERLAPPING_VACATIONS:
                self.habits[player], self.holidays[player] = "prompt", (*OVERLAPPING_VACATIONS[number], True)
            elif self.habits[player] == "holidaying":
                self.holidays[player] = self.rng.randint(2, 7), self.rng.randint(4, 12), self.rng.random() < 0.5

    def begin_games(self):
        """Start fifty games 14 rounds in, as imported games start, so that slow players can finish in three months."""
        rng = self.rng
        for number in range(50):
            rules = rng.choice([HOUSE, CLASSIC])
            table = self.players[38:] if number < 3 else rng.sample(self.players, rng.choice([2, 2, 3, 4]))
            opening = random_game(number, rules, len(table), 14 * len(table))
            prepared = imported_games.PreparedGame.of(
                opening,
                Deal.shuffled(rules, len(table), Random(number)),
                ["import"] * opening.position,
                seconds_per_move=rng.choice([86400, 86400, 2 * 86400]),
                skip_weekends=number % 4 == 0,
                on_timeout="forfeit" if number % 5 == 0 else "stand-in",
            )
            imported_games.store_games([prepared], [[make_seat(player) for player in table]])
            imported_games.go_on(load_game(prepared.game.pk))

    def keeping_errors(self, function):
        """Save what `function` raises, since a task would only log a failed assertion and try again later."""

        def call(*args):
            try:
                return function(*args)
            except Undeliverable:
                raise
            except Exception as error:
                self.errors.append(error)
                raise

        return call

    def send(self, context):
        player, kind, now = context.player, context.row.kind, timezone.now()
        hour = now.astimezone(ZoneInfo(player.time_zone)).time()
        assert not player.quiet_from or time(7, 30) <= hour < time(22), "mail in quiet hours"
        if kind == "reminder":
            assert not Move.objects.filter(game=context.loaded.game, position=context.row.position).exists()
        if kind == "digest":
            assert not player.is_away(now), "a digest on vacation"
            if not context.digest_games:
                return None
        self.refuse_over_quota()
        self.seen[kind] += 1
        games = context.digest_games or ([context.loaded] if kind == "turn" else [])
        turns, number = [(each.game.pk, each.game.position) for each in games], self.players.index(player)
        answer = next((answer for who, when, answer in BOUNCES if number in who and during(when)), None)
        if answer:
            self.reports.append((context.row, answer))
        for turn in turns:
            if answer is None:
                self.arrived.setdefault(turn, now)
                if waits := WAITS[self.habits[player]]:
                    self.move_times.setdefault(turn, now + timedelta(hours=self.rng.uniform(*waits)))
            elif answer != BLOCKED:
                self.bounced.setdefault(turn, now)
        return ""

    def refuse_over_quota(self):
        if during(QUOTA):
            raise refusal("DATA", 550, "5.4.5 Daily user sending limit exceeded.")

    def send_loop_mail(self, _mail):
        self.refuse_over_quota()
        if not during(REPLIES_LOST):
            outages.record_loop_mail(timezone.now())

    def judge_timeout(self, loaded):
        game, player, now = loaded.game, loaded.mover.player, timezone.now()
        turn, allowed = (game.pk, game.position), timedelta(seconds=game.seconds_per_move)
        assert not player.is_away(now), "timed out on vacation"
        if turn in self.arrived:
            self.seen["timeout after a mail"] += 1
            since = self.arrived[turn]
            lost = [min(end, now) - max(start, since) for start, end in (SERVICE_DOWN, REPLIES_LOST)]
            assert now - since - sum((max(span, timedelta()) for span in lost), timedelta()) >= allowed
        else:
            self.seen["timeout after a wait"] += 1
            assert turn in self.bounced or not player.reachable, "its notice failed through the site's fault"
            assert now - self.bounced.get(turn, game.active_at) >= 3 * allowed, "within the wait of two moves"

    def play_due_moves(self):
        now = timezone.now()
        for game, position in [turn for turn, when in self.move_times.items() if when <= now]:
            loaded = load_game(game)
            if loaded.game.position == position and loaded.mover.player.is_away(now):
                continue
            del self.move_times[game, position]
            if loaded.game.position == position:
                move = bots.choose(loaded.history.view(loaded.game.mover), "medium", seed=position)
                moves.play_move(loaded.mover, str(move), position, "web")

    def step(self):
        now = timezone.now()
        if now != SERVICE_DOWN[1]:  # the sweep has run all along
            Heartbeat.objects.update_or_create(name=outages.SWEEP, defaults={"at": now})
        outages.record_sweep(now)
        for player, (day, length, stand_in) in self.holidays.items():
            if now == FIRST_DAY + timedelta(day):
                vacations.start_vacation(player, now + timedelta(length), stand_in)
        if not during(REPLIES_LOST):
            self.play_due_moves()
            while self.reports:
                row, answer = self.reports.pop(0)
                apply_verdict(Verdict.of_bounce(cause_of(answer), answer), row.player, row)
        watch_mail()
        run_due_tasks()
        assert not self.errors


@pytest.fixture
def simulation(clock, settings, monkeypatch, first_era_afterwards):
    world, apply_entry = Simulation(), timeouts.apply_entry

    def judge_and_apply(loaded, entry, source, *bot_version):
        if source == Move.Source.CLOCK or not stand_in_plays(loaded, loaded.mover, timezone.now()) or is_third(loaded):
            world.judge_timeout(loaded)
        apply_entry(loaded, entry, source, *bot_version)

    def is_third(loaded):
        """The third timeout gives the seat to the stand-in before its move is played."""
        return loaded.mover.mails.filter(kind="timeout", position=loaded.game.position).exists()

    settings.EMAIL_URL = "smtp://"  # a site with the local mailbox sends no loop mail
    monkeypatch.setattr(CHANNELS["mail"], "send", world.keeping_errors(world.send))
    monkeypatch.setattr(loop_mail, "transmit", world.send_loop_mail)
    monkeypatch.setattr(timeouts, "apply_entry", world.keeping_errors(judge_and_apply))
    clock.set(FIRST_DAY)
    world.make_players()
    world.begin_games()
    return world


@pytest.mark.slow(seconds=40)
@pytest.mark.django_db(transaction=True)  # histories are cached on commit; without that, each load replays its game
@pytest.mark.sqlite_only
def test_every_game_ends_and_nobody_is_mailed_or_timed_out_when_they_should_not_be(simulation, clock):
    running = Game.objects.filter(status="running")
    while running.exists() and (now := timezone.now()) < FIRST_DAY + timedelta(days=92):
        if now == RESTORE[0]:
            backup = make_backup()
        if now == RESTORE[1]:
            simulation.forget_mail()
            simulation.reports.clear()
            go_back_to(backup)
        if not during(SERVICE_DOWN):
            simulation.step()
        if now == FIRST_DAY + timedelta(days=12):  # the shorter of the two vacations is over
            shared = running.filter(seats__player=simulation.players[38]).filter(seats__player=simulation.players[39])
            assert shared and all(game.active_at > FIRST_DAY + timedelta(days=11) for game in shared)
        clock.skip(seconds=STEP.seconds)

    assert not running.exists()
    wanted = {"reminder", "digest", "timeout", "restored", "timeout after a mail", "timeout after a wait"}
    assert wanted <= set(simulation.seen), simulation.seen
    assert Move.objects.filter(text__startswith="forfeit").exists()
    assert set(Incident.objects.values_list("kind", flat=True)) == {"mail-out", "blocked", "down", "mail-in"}
    assert not Incident.objects.filter(ended_at=None).exists()
