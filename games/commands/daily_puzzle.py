"""The handlers of the commands that switch the daily puzzle on and off."""

from games.accounts.address_confirmation import confirm_address
from games.puzzles import subscriptions, wording

from .submission import AnySubmission


def switch_on(submission: AnySubmission, _argument: str) -> None:
    confirm_address(submission.player)  # they have answered a mail that went to it
    submission.answer.add(wording.switched_on(submission.player, subscriptions.subscribe(submission.player)))


def switch_off(submission: AnySubmission, _argument: str) -> None:
    subscriptions.unsubscribe(submission.player)
    submission.answer.add(wording.switched_off())
