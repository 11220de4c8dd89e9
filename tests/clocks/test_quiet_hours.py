"""Quiet hours and the daily digest: when they fall, and how they delay mail and clocks."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from games.clocks.quiet_hours import end_of_quiet, next_digest
from games.core.loaded_game import load_game
from games.models import Player
from tests.support.in_process import import_game, last_mail, mails, reply

OPENING = "take white blue green"
BERLIN = ZoneInfo("Europe/Berlin")


def utc(*when):
    return datetime(2027, *when, tzinfo=UTC)


@pytest.mark.parametrize(
    ("until", "now", "ends"),
    [
        (time(8), utc(3, 27, 22), utc(3, 28, 6)),  # the night is an hour shorter
        (time(8), utc(10, 30, 21), utc(10, 31, 7)),  # and an hour longer
        (time(2, 30), utc(3, 27, 22), utc(3, 28, 1)),  # 02:30 never comes
        (time(2, 30), utc(10, 31, 1, 10), utc(10, 31, 1, 30)),  # 02:10 for the second time
    ],
)
def test_quiet_hours_follow_the_wall_clock_across_daylight_saving(until, now, ends):
    assert end_of_quiet(Player(time_zone=BERLIN.key, quiet_from=time(22), quiet_until=until), now) == ends


@pytest.mark.parametrize("start", [utc(3, 26, 12), utc(10, 29, 12)])
def test_a_digest_comes_once_a_day_across_daylight_saving(start):
    player, times = Player(time_zone=BERLIN.key), [start]
    for _ in range(4):
        times.append(next_digest(player, time(2, 30), times[-1]))
    assert [(when.astimezone(BERLIN).date() - start.date()).days for when in times[1:]] == [1, 2, 3, 4]


@pytest.mark.django_db
def test_quiet_hours_hold_mail_at_no_cost_to_the_clock(clock):
    loaded = import_game()
    reply(last_mail("ben"), "time zone Berlin\nquiet 10pm to 8am")
    clock.skip(hours=10)
    reply(last_mail("ada"), OPENING)
    clock.live(hours=8)
    assert not mails("ben", "turn")
    clock.live(hours=1)
    assert mails("ben", "turn")
    assert load_game(loaded.game.pk).game.deadline == timezone.now() + timedelta(days=3)


@pytest.mark.django_db
def test_an_answer_is_not_held_and_ending_quiet_hours_lets_the_rest_go(clock):
    import_game()
    reply(last_mail("ben"), "سکوت ۱۱ تا ۱۴")
    reply(last_mail("ada"), OPENING)
    assert [mail.kind for mail in mails("ben")] == ["start", "receipt"]
    reply(last_mail("ben"), "quiet off")
    assert len(mails("ben", "turn")) == 1


@pytest.mark.django_db
def test_a_digest_replaces_turn_mails_and_starts_their_clocks(clock):
    games = [import_game(), import_game()]
    reply(last_mail("ben"), "digest 09:00")
    for turn in mails("ada", "turn"):
        reply(turn, OPENING)
    clock.live(hours=21)
    [digest] = mails("ben", "digest")
    assert digest.text.count("/play/") == 2
    assert {load_game(loaded.game.pk).game.deadline for loaded in games} == {utc(1, 8, 9)}
    clock.live(hours=48)
    assert len(mails("ben", "digest")) == 3 and not mails("ben", "turn") + mails("ben", "reminder")


@pytest.mark.django_db
def test_turning_the_digest_off_sends_the_turn_that_it_held(clock):
    import_game()
    reply(last_mail("ben"), "digest on")
    reply(last_mail("ada"), OPENING)
    reply(last_mail("ben"), "digest off")
    clock.live(hours=24)
    assert len(mails("ben", "turn")) == 1 and not mails("ben", "digest")
