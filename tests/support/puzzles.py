"""Finds puzzles and moves for tests, and takes a player through the mails of the daily puzzle."""

from unittest.mock import patch

from games.engine import legal_moves
from games.models import MailedPuzzle, Player
from games.notices import outbox
from games.notices.puzzle_kinds import PuzzlesStopped
from games.puzzles import invitations, stock, subscriptions
from games.puzzles.attempts import Verdict, judge_first_move
from games.text import use_language

from .in_process import last_mail, reply, run_due_tasks


def included():
    return [stock.find(puzzle_id) for puzzle_id in stock._included()]


def move_judged(puzzle, verdict):
    """Return a legal first move with this verdict, or None."""
    return next((move for move in legal_moves(puzzle.view) if judge_first_move(puzzle, move) is verdict), None)


def newest_puzzle(address="ada@example.org"):
    return stock.find(MailedPuzzle.objects.filter(player__email=address).latest("day").puzzle)


def subscriber(name="ada", **settings):
    """Return a confirmed player who has just got their first daily puzzle."""
    player = Player.objects.create(email=f"{name}@example.org", name=name.title(), confirmed=True, **settings)
    subscriptions.subscribe(player)
    run_due_tasks()
    return player


def answer(verdict=Verdict.RIGHT, name="ada"):
    """Answer the player's newest puzzle, and return the mail that comes back."""
    reply(last_mail(name, "puzzle"), str(move_judged(newest_puzzle(f"{name}@example.org"), verdict)))
    return last_mail(name)


def searches_in_process():
    """Save the time that a child process takes to start."""
    return patch("games.core.thinking_time.run_in_subprocess", lambda function, *args, timeout: function(*args))


def send_puzzle_mails(language):
    """Send every kind of mail about the daily puzzle, to a player of its own."""
    with use_language(language):
        invitations.request_on_page("pia@example.org", "test")
    run_due_tasks()
    reply(last_mail("pia", "puzzle-confirm"), "yes")
    answer(name="pia")
    player = Player.objects.get(email="pia@example.org")
    subscriptions.unsubscribe(player)
    outbox.notify_player(player, PuzzlesStopped())
    run_due_tasks()
