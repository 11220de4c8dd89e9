from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.clocks import outages
from games.core.loaded_game import load_game
from games.mail.inbound import inbox
from games.models import Heartbeat, Player
from games.play.timeouts import check_clock
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks

pytestmark = pytest.mark.django_db
OPENING = "take white blue green"
DAY = 86400


def now(loaded):
    return load_game(loaded.game.pk)


def keep_playing(loaded, name):
    if now(loaded).mover and now(loaded).mover.player.name.lower() == name:
        reply(last_mail(name), "plan reserve deck 1 else reserve deck 2 else take white blue green")


def test_a_slow_player_is_reminded_twice_and_then_played_for(clock):
    loaded = import_game()
    assert "Thu 7 Jan, 12:00" in last_mail("ada").words
    for hours, reminders in ((35, 0), (1, 1), (28, 1), (7, 2)):
        clock.live(hours=hours)
        assert (len(mails("ada", "reminder")), moves_of(loaded)) == (reminders, [])
    clock.live(hours=1)
    assert now(loaded).sources == ("stand-in",)
    assert "stand-in" in last_mail("ben", "turn").words and last_mail("ada").kind == "timeout"


def test_a_reminder_can_be_answered_and_none_follows_a_move(clock):
    loaded = import_game()
    clock.live(hours=36)
    reply(last_mail("ada", "reminder"), OPENING)
    clock.live(hours=40)
    assert (moves_of(loaded), len(mails("ada", "reminder"))) == ([OPENING], 1)


def test_the_deadline_is_told_in_the_players_zone_and_calendar(clock):
    Player.objects.create(email="ada@example.org", name="Ada", language="fa", time_zone="Asia/Tehran")
    import_game()
    assert "۱۷ دی" in last_mail("ada").words and "۱۵:۳۰" in last_mail("ada").words


def test_the_policy_may_be_to_forfeit(clock):
    loaded = import_game(recorded(3), on_timeout="forfeit")
    clock.live(days=3, step=DAY)
    assert (moves_of(loaded), last_mail("ben").kind) == (["forfeit seat 0"], "turn")


@pytest.mark.parametrize(("options", "reminders"), [({"on_timeout": "nothing"}, 2), ({"seconds_per_move": None}, 5)])
def test_where_no_clock_acts_the_table_waits_until_everybody_has_left(clock, options, reminders):
    loaded = import_game(**options)
    clock.live(days=55, step=DAY / 4)
    reply(last_mail("ben"), "say still here")
    clock.live(days=55, step=DAY)
    assert (moves_of(loaded), len(mails("ada", "reminder"))) == ([], reminders)
    clock.live(days=6, step=DAY)
    assert moves_of(loaded) == ["close"]


def test_three_timeouts_hand_the_seat_to_the_stand_in_until_its_owner_is_back(clock):
    loaded = import_game(recorded(2, "house"))
    for _ in range(3):
        clock.live(days=3, step=DAY)
        keep_playing(loaded, "ben")
    assert now(loaded).game.position == 7 and len(mails("ada", "turn")) == 3
    reply(last_mail("ada", "timeout"), "back")
    keep_playing(loaded, "ben")
    assert (now(loaded).game.position, last_mail("ada").kind) == (8, "turn")


def test_a_game_that_everybody_has_left_is_closed_and_not_played_out(clock):
    loaded = import_game()
    clock.live(days=19, step=DAY)
    assert moves_of(loaded)[6:] == ["close"]
    assert [seat.place for seat in now(loaded).seats] == [None, None]


@pytest.mark.parametrize(("language", "weekend", "day"), [("en", "", 8), ("fa", "", 10), ("fa", "4", 9)])
def test_weekends_left_out_are_the_players_own(clock, language, weekend, day):
    Player.objects.create(email="ada@example.org", name="Ada", language=language, weekend=weekend)
    clock.skip(days=2)  # Wednesday
    loaded = import_game(skip_weekends=True, seconds_per_move=2 * DAY)
    assert now(loaded).game.deadline == datetime(2027, 1, day, 12, tzinfo=UTC)


def test_an_outage_costs_nobody_a_turn(clock):
    loaded = import_game(seconds_per_move=DAY)
    outages.record_sweep(timezone.now())
    clock.skip(days=5)
    outages.record_sweep(timezone.now())
    clock.live(hours=27)
    assert moves_of(loaded) == []
    clock.live(hours=1)
    assert len(moves_of(loaded)) == 1


def sweep_for(clock, hours, open_doors=()):
    for _ in range(hours):
        clock.skip(hours=1)
        for door in open_doors:
            outages.record_heartbeat(door)
        Heartbeat.objects.update_or_create(name=outages.SWEEP, defaults={"at": timezone.now()})  # it ran all along
        outages.record_sweep(timezone.now())
        run_due_tasks()


@pytest.mark.parametrize("door", outages.INBOUND_SOURCES)
@pytest.mark.parametrize(("shut", "left"), [(0, 24), (48, 28), (80, 20)])
def test_clocks_stop_while_no_mail_can_come_in_but_for_three_days_at_most(clock, door, shut, left):
    loaded = import_game(seconds_per_move=DAY)
    outages.record_heartbeat(door)
    sweep_for(clock, shut)
    sweep_for(clock, left - 1, open_doors=[door])
    assert moves_of(loaded) == []
    sweep_for(clock, 1, open_doors=[door])
    assert len(moves_of(loaded)) == 1


@pytest.mark.parametrize("policy", ["stand-in", "forfeit"])
def test_a_reply_stored_before_its_deadline_beats_the_timeout(clock, policy):
    loaded, turn = import_game(on_timeout=policy), last_mail("ada")
    inbox.accept(turn.answer(OPENING), way="test", recipient=turn.reply_to)
    clock.skip(days=4)
    check_clock(loaded.game.pk)
    assert moves_of(loaded) == [] and not loaded.game.jobs.exists()
    run_due_tasks()
    assert now(loaded).sources == ("mail",)


def test_a_second_look_sends_no_second_reminder(clock):
    loaded = import_game()
    clock.skip(hours=36)
    check_clock(loaded.game.pk)
    check_clock(loaded.game.pk)
    run_due_tasks()
    assert len(mails("ada", "reminder")) == 1


def test_a_vacation_pauses_the_clock_and_the_table_is_told(clock):
    loaded = import_game()
    clock.live(days=1, step=DAY)
    reply(last_mail("ada"), "vacation 10 days")
    assert now(loaded).game.deadline == timezone.now() + timedelta(days=12)
    assert "Ada is away until" in last_mail("ben", "away").words
    clock.live(days=5, step=DAY)
    reply(last_mail("ada"), "back")
    assert now(loaded).game.deadline == timezone.now() + timedelta(days=2)
    assert not mails("ada", "reminder")


def test_paused_days_come_from_a_yearly_allowance(clock):
    import_game(seconds_per_move=None)
    reply(last_mail("ben"), "vacation 25 days")
    clock.skip(days=26)
    reply(last_mail("ben"), "vacation 1 week")
    assert "5 days of paused clocks left" in last_mail("ben", "refusal").words
    reply(last_mail("ben"), "vacation 1 week stand-in")
    assert last_mail("ben").kind == "receipt"


def test_the_stand_in_plays_a_vacation_but_only_while_someone_is_there(clock):
    loaded = import_game()
    reply(last_mail("ada"), "vacation 20 days with stand-in")
    assert now(loaded).sources == ("stand-in",)
    reply(last_mail("ben"), "vacation 10 days stand-in")
    clock.live(days=9, step=DAY)
    assert len(moves_of(loaded)) == 1 and now(loaded).seats[0].timeouts == 0
