"""Tests of the review that begins as a game ends, and of the result mail that waits for it."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.analysis import VERSION
from games.commands.command_table import SYNTAX
from games.core.locks import lock_game
from games.engine import Close, Resign
from games.jobs import reviews
from games.jobs.tasks import TASKS
from games.mail.parse.charsets import normalize_line
from games.models import Job, Move, Review, Seat
from games.play.turns import apply_entry
from games.reader.intent import read_intent
from games.study.reviews import ask_for_review
from tests.support import quick_review
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, run_due_tasks
from tests.support.positions import WITH_CITIES
from tests.support.reviewed_games import throw_game, thrown_record

pytestmark = pytest.mark.django_db
NOT_READY = "had not finished its review"


def review_last_round(history, progress, **options):
    return quick_review.review(history, progress, copied=history.position - 2)


@pytest.fixture(autouse=True)
def reviews_at_the_end(settings, monkeypatch):
    settings.REVIEW_AT_END = True
    monkeypatch.setattr(reviews, "review", review_last_round)
    monkeypatch.setattr(reviews, "run_in_subprocess", lambda run, history, timeout, progress: run(history, progress))


@pytest.fixture
def busy_worker(monkeypatch, clock):
    """Have the worker take each review and never finish it."""

    def postpone(job_id):
        Job.objects.filter(pk=job_id).update(due_at=timezone.now() + timedelta(hours=1))

    monkeypatch.setitem(TASKS, "write_review", TASKS["write_review"]._replace(run=postpone))


def end_by(entry, source):
    loaded = import_game(played=4)
    with lock_game(loaded.game.pk) as locked:
        apply_entry(locked, entry, source)
    return loaded


def test_each_result_mail_waits_for_the_review_and_tells_its_readers_turning_point(clock):
    loaded = throw_game()
    assert Review.objects.get(game=loaded.game).version == VERSION and not mails("ben", "result")
    clock.live(step=1, seconds=15)
    [ada], [ben] = mails("ada", "result"), mails("ben", "result")
    story = ben.words.replace("· ", "")
    assert f"Your turning point was move {loaded.game.position + 1}," in story
    assert "It missed a move that wins by force in this very round. The better move was buying card" in story
    assert "0% after it, 100% after the better move" in story and "Your turning point" in ben.html
    assert "Your accuracy" in ada.words and f"Your turning point was move {loaded.game.position + 1}," not in ada.words


@pytest.mark.sqlite_only
def test_the_turning_point_of_a_game_of_cities_names_the_city_that_was_missed(clock):
    throw_game(rules=WITH_CITIES)
    clock.live(seconds=1)
    story = last_mail("ben", "result").words.replace("· ", "")
    assert "It missed a move that meets city" in story and "0% after it, 100% after the better move" in story


def test_a_seat_without_a_mistake_is_told_so_and_where_its_rival_went_wrong(clock):
    loaded = throw_game()
    review = Review.objects.get(game=loaded.game)
    review.findings["turns"] = [turn | {"loss": turn["loss"] * turn["seat"]} for turn in review.findings["turns"]]
    review.save()
    clock.live(seconds=1)
    told = f"no mistake in your moves. The turning point was move {loaded.game.position + 1},"
    assert told in last_mail("ada", "result").words


@pytest.mark.sqlite_only
@pytest.mark.parametrize("language", ["en", "fa"])
def test_a_result_mail_that_is_quoted_without_marks_is_no_command(clock, language):
    throw_game([{}, {"language": language}])
    clock.live(seconds=1)
    lines = last_mail("ben", "result").text.splitlines()
    assert not [line for line in lines if read_intent([normalize_line(line)], SYNTAX)]


def test_the_mail_goes_once_and_says_so_if_the_review_is_late(busy_worker, clock):
    throw_game()
    clock.live(step=1, seconds=14)
    assert not mails("ben", "result")
    clock.live(step=1, seconds=1)
    assert NOT_READY in last_mail("ben", "result").words
    clock.live(step=1, seconds=15)
    assert len(mails("ben", "result")) == 1


def test_the_mail_does_not_wait_behind_a_queue_of_reviews(busy_worker):
    record = recorded()
    for _ in range(2):
        ask_for_review(import_game(record, len(record["moves"])).game)
    throw_game()
    assert NOT_READY in last_mail("ben", "result").words


def test_the_mail_goes_if_the_review_fails(monkeypatch, clock):
    def fail(history, progress, **options):
        raise ChildProcessError

    monkeypatch.setattr(reviews, "review", fail)
    with pytest.raises(ChildProcessError):
        throw_game()
    for _ in range(4):
        clock.skip(seconds=16)
        with suppress(ChildProcessError):
            run_due_tasks()
    assert len(mails("ben", "result")) == 1 and Review.objects.get().failed and not Job.objects.exists()


def test_a_game_that_the_clock_ends_is_reviewed_last_and_its_mail_does_not_wait(busy_worker):
    end_by(Resign(0, forfeit=True), Move.Source.CLOCK)
    run_due_tasks()
    assert Job.objects.get().bulk and NOT_READY in last_mail("ben", "result").words


def test_no_review_begins_for_a_closed_game_or_one_that_is_imported_finished():
    record = thrown_record()
    import_game(record, len(record["moves"]))
    end_by(Close(), Move.Source.CLOCK)
    run_due_tasks()
    assert not Review.objects.exists() and "bot" not in last_mail("ben", "result").words


def test_a_player_who_never_moved_neither_waits_for_the_review_nor_is_promised_one(busy_worker):
    with lock_game(import_game(played=1).game.pk) as locked:
        apply_entry(locked, Resign(1), Move.Source.WEB)
    run_due_tasks()
    assert NOT_READY not in last_mail("ben", "result").words and not mails("ada", "result")


def test_a_game_that_is_closed_because_its_last_person_resigned_is_reviewed():
    loaded = import_game(recorded(3), played=3)
    Seat.objects.filter(game=loaded.game, number__gt=0).update(player=None, bot="easy")
    with lock_game(loaded.game.pk) as locked:
        apply_entry(locked, Resign(0), Move.Source.WEB)
    assert locked.history.entries[-1] == Close() and not Job.objects.get(kind=Job.Kind.REVIEW).bulk


def test_no_review_begins_while_too_many_wait(busy_worker, monkeypatch):
    monkeypatch.setattr("games.study.reviews.MAX_WAITING", 1)
    first, _second = (end_by(Resign(0), Move.Source.WEB) for _ in range(2))
    assert Review.objects.get().game == first.game
