"""The job that makes a bot's move, and its retries when the bot fails."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots import analysis
from games.bots.greedy import greedy_move
from games.core.loaded_game import load_game
from games.jobs import bot_moves
from games.models import Job
from games.records.bot_versions import read_bot_versions
from games.records.export import full_record
from games.records.json_stream import BadRecord
from tests.support.cases import recorded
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


@pytest.mark.django_db
def test_each_bots_move_stores_its_version_which_export_and_import_keep(monkeypatch):
    asked = []

    def choose(_function, view, level, _seed, timeout):
        asked.append((level, Job.objects.get().kind))
        return greedy_move(view)

    monkeypatch.setattr(bot_moves, "run_in_subprocess", choose)
    loaded = import_game(recorded(3), seats=[{}, {"bot": "master"}, {"bot": "easy"}])
    reply(last_mail("ada"), OPENING)
    assert asked == [("master", "master"), ("easy", "move")] and "Master bot" in last_mail("ada", "turn").words
    record = full_record(load_game(loaded.game.pk))
    assert record["bot_versions"] == {analysis.VERSION: [2], "easy 1": [3]}
    again = import_game(record, None, record["seats"])
    for game in (loaded.game, again.game):
        assert [move.bot_version for move in game.moves.order_by("position")] == [None, analysis.VERSION, "easy 1"]


@pytest.mark.parametrize("given", [[], {"a": 1}, {"a": [0]}, {"a": [3]}, {"a": [True]}, {"a" * 33: [1]}, {"\0": [1]}])
def test_a_record_with_bad_versions_is_refused(given):
    with pytest.raises(BadRecord, match="bot_versions"):
        read_bot_versions({"bot_versions": given}, 2)
