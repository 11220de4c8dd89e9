"""The job that makes a bot's move, and its retries when the bot fails."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.jobs import bot_moves
from games.models import Job
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply

OPENING = "take white blue green"


@pytest.fixture
def failing(monkeypatch):
    """Return a function that makes the named function of `bot_moves` raise, and returns a list of its calls' times."""

    def install(name):
        calls = []

        def fail(*_args, **_options):
            calls.append(timezone.now())
            raise ChildProcessError

        monkeypatch.setattr(bot_moves, name, fail)
        return calls

    return install


@pytest.mark.django_db
def test_after_three_failed_searches_a_simple_move_is_played_and_the_game_goes_on(failing, clock, caplog):
    loaded, searches = import_game(seats=[{}, {"bot": "hard"}]), failing("run_in_subprocess")
    reply(last_mail("ada"), OPENING)
    clock.live(minutes=1, step=5)
    assert (len(searches), len(moves_of(loaded)), len(mails("ada", "turn"))) == (3, 2, 2)
    assert not Job.objects.exists()
    assert sum(bool(record.exc_info) for record in caplog.records) == 3


@pytest.mark.django_db
def test_a_job_that_keeps_failing_is_tried_once_an_hour_until_it_works(failing, clock, monkeypatch):
    apply_bot_move = bot_moves.apply_bot_move
    loaded, tries = import_game(seats=[{}, {"bot": "easy"}]), failing("apply_bot_move")
    reply(last_mail("ada"), OPENING)
    clock.live(minutes=2, step=10)
    clock.live(hours=3, step=300)
    assert len(tries) == 8 and tries[-1] - tries[-2] == timedelta(hours=1)
    monkeypatch.setattr(bot_moves, "apply_bot_move", apply_bot_move)
    clock.live(hours=1)
    assert len(moves_of(loaded)) == 2
