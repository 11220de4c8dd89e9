"""The handler of `new` in a reply. The reply address shows who asks, so the game needs no confirmation."""

from games.accounts.address_confirmation import confirm_address
from games.core.declined import Declined
from games.lobby import hosting
from games.lobby.game_summary import summary_phrases
from games.lobby.invitations import sharing_advice
from games.text import _, command_word, join_list, separator

from .new_game_options import new_game_options
from .submission import AnySubmission


def start_game(submission: AnySubmission, argument: str) -> None:
    host, answer = submission.player, submission.answer
    if not host.reachable:
        raise Declined(_("A new game needs your game mail. Switch that on first."), [command_word("subscribe")])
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
