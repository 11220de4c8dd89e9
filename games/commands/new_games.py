"""The handlers of `new` and `learn` in a reply. The reply address shows who asks, so neither needs confirmation."""

from games.accounts.address_confirmation import confirm_address
from games.core.declined import Declined
from games.lobby import hosting, lessons
from games.lobby.game_summary import summary_phrases
from games.lobby.invitations import sharing_advice
from games.models import Player
from games.text import _, command_word, join_list, separator

from .new_game_options import new_game_options
from .submission import Answer, AnySubmission, Submission


def start_game(submission: AnySubmission, argument: str) -> None:
    host, answer = submission.player, submission.answer
    _require_mail(host)
    game = new_game_options(argument, host.email or "")
    confirm_address(host)
    loaded = hosting.host_game(
        host, game.rules, game.friends, game.bots, game.open_seats, client=f"player {host.pk}", **game.options
    )
    if loaded.game.started_at:
        answer.add(_("Your new game has begun. Its table comes in a mail of its own."))
    else:
        answer.add(_("Your new game waits for players. It has a mail of its own, with which you can cancel it."))
    answer.add(f" {separator()} ".join(summary_phrases(loaded.game)))
    if game.friends:
        answer.add(_("Invited: {guests}", guests=join_list(game.friends)))
        answer.add(sharing_advice())
    if game.open_seats:
        answer.add(_("Only friends in To or Cc are invited. For a free seat, share the link in that mail."))


def start_lesson(submission: AnySubmission, _argument: str) -> None:
    """Start the lesson. A table's page may not reach the account, so there the command leads to the lesson's page."""
    learner, answer = submission.player, submission.answer
    if not submission.by_mail:
        answer.page = lessons.PATH
    elif isinstance(submission, Submission) and submission.seat.game.guided and submission.seat.game.running:
        answer.add(_("You are in the lesson already. This is its table."))
    else:
        _require_mail(learner)
        confirm_address(learner)
        if not lessons.resend_table(learner):
            lessons.start_lesson(learner)
        answer.add(_("Your lesson has begun. Its table comes in a mail of its own."))


def offer_lesson(answer: Answer) -> None:
    answer.add(_("To learn by playing a short guided game, reply “{learn}”.", learn=command_word("learn")))
    answer.offers.append(command_word("learn"))


def _require_mail(player: Player) -> None:
    if not player.reachable:
        raise Declined(_("A new game needs your game mail. Switch that on first."), [command_word("subscribe")])
