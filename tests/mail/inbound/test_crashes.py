"""Tests that an unexpected exception loses no move, and is reported to both the player and the operator."""

import logging
from dataclasses import replace

import pytest
from django.db import OperationalError

from games.commands import dispatch
from games.commands.command_table import COMMANDS
from games.mail.inbound import inbox, process
from games.models import IncomingMail, Player, Remark
from splendor_site.logs import RedactingFormatter
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import link_in

pytestmark = pytest.mark.django_db
OPENING, OTHER = "take white blue green", "take green red black"
SECRET = "what the player wrote"


@pytest.fixture
def log(caplog):
    """Capture the log, formatted and redacted as in production."""
    caplog.handler.setFormatter(RedactingFormatter())
    caplog.set_level(logging.INFO)
    return caplog


def crash(*_args, **_options):
    raise KeyError(SECRET)


@pytest.fixture
def break_command(monkeypatch):
    """Make a command raise after it has done its work, so that there is something to roll back."""

    def install(name, error=KeyError):
        command = COMMANDS[name]

        def handler(submission, argument):
            command.handler(submission, argument)
            raise error(SECRET)

        monkeypatch.setitem(COMMANDS, name, replace(command, handler=handler))

    return install


@pytest.mark.parametrize(
    ("name", "line"),
    [("say", "say Hello"), ("vacation", "vacation 5 days"), ("language", "language فارسی"), ("plan", "plan buy 17")],
)
def test_a_crash_in_a_command_leaves_the_move_played_and_says_what_failed(break_command, log, name, line):
    loaded = import_game()
    break_command(name)
    reply(last_mail("ada"), f"{OPENING}\n\n{line}")
    assert moves_of(loaded) == [OPENING] and mails("ben", "turn")
    answer = last_mail("ada", "refusal").words
    assert "Your move was played" in answer and f"“{name}” was not carried out" in answer
    assert not any(claim in answer for claim in ("clocks are paused", "plan is set", "فارسی"))
    ada = Player.objects.get(name="Ada")
    assert (ada.language, ada.away_until, ada.seats.get().plan, Remark.objects.count()) == ("en", None, [], 0)
    stored = IncomingMail.objects.get()
    assert (stored.state, stored.outcome) == ("done", "crashed: KeyError; played, answered")
    assert "KeyError" in log.text and "in handler" in log.text and SECRET not in log.text


def test_a_crash_in_the_move_is_told_and_the_mail_is_kept_for_the_operator(break_command):
    loaded = import_game(seats=[{"language": "fa"}, {}])
    break_command("move")
    reply(last_mail("ada"), OPENING)
    assert moves_of(loaded) == [] and not mails("ben", "turn")
    assert "حرکت شما انجام نشد" in last_mail("ada", "refusal").words
    stored = IncomingMail.objects.get()
    assert (stored.state, stored.moved) == ("crashed", False)


def test_a_failing_database_leaves_the_mail_waiting(break_command):
    loaded = import_game()
    break_command("vacation", OperationalError)
    with pytest.raises(OperationalError):
        reply(last_mail("ada"), f"{OPENING}\nvacation 5 days")
    assert (moves_of(loaded), IncomingMail.objects.get().state) == ([], "waiting")


def test_a_crash_on_a_page_is_an_error_page_and_no_refusal(break_command, client):
    import_game()
    break_command("move")
    client.raise_request_exception = False
    assert client.post(link_in(last_mail("ada"), "/play/"), {"position": 0, "move": OPENING}).status_code == 500


def test_a_mail_that_crashes_outside_any_command_is_kept_and_answered_and_blocks_no_other(monkeypatch, log):
    loaded, turn, run = import_game(), last_mail("ada"), dispatch.run

    def fragile(submission, intent):
        answer = run(submission, intent)
        if str(intent.move.move) == OTHER:
            raise KeyError(OTHER)
        return answer

    monkeypatch.setattr(dispatch, "run", fragile)
    for text in (OTHER, OPENING):
        inbox.accept(turn.answer(text), way="test", recipient=turn.reply_to)
    run_due_tasks()
    assert moves_of(loaded) == [OPENING]
    assert OTHER.encode() in bytes(IncomingMail.objects.get(state="crashed").raw)
    assert "nothing has changed" in last_mail("ada", "refusal").words
    assert "crashed: KeyError" in log.text and "in fragile" in log.text and OTHER not in log.text


def test_an_automatic_reply_that_crashes_the_parser_gets_no_answer(monkeypatch):
    import_game()
    for module in (inbox, process):
        monkeypatch.setattr(module, "parse_mail", crash)
    reply(last_mail("ada"), "I am away.", Auto_Submitted="auto-replied")
    assert IncomingMail.objects.get().state == "crashed" and not mails("ada", "refusal")


def test_a_mail_is_marked_as_crashed_even_if_answering_it_crashes_too(monkeypatch):
    import_game()
    monkeypatch.setattr(process, "send_answer", crash)
    reply(last_mail("ada"), "board")
    assert IncomingMail.objects.get().state == "crashed"


def test_a_crash_while_routing_is_logged_and_the_mail_is_stored(monkeypatch, log):
    monkeypatch.setattr(inbox, "parse_mail", crash)
    assert inbox.accept(b"From: ada@example.org\n\nnew\n", way="test")
    assert "could not be routed" in log.text and "in crash" in log.text and SECRET not in log.text


def test_a_crash_in_the_search_for_a_hint_spoils_no_other_command(monkeypatch):
    import_game(hints=True)
    monkeypatch.setattr("games.play.hints.think", crash)
    reply(last_mail("ada"), "hint\n\nsay Hello")
    assert "“hint” was not carried out" in last_mail("ada", "refusal").words
    assert list(Remark.objects.values_list("kind", flat=True)) == ["chat"]
