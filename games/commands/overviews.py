"""The handlers of `games` and `history`, which answer with a list."""

from itertools import groupby

from django.utils import timezone

from games.accounts.game_lists import ListedGame, ListGroup, active_games
from games.core import links
from games.core.loaded_game import load_game
from games.core.short_codes import codes_for
from games.engine.events import event
from games.models import Player
from games.text import _, format_datetime, join_list, ngettext
from games.text.events import in_short

from .submission import AnySubmission, Submission

MAX_GAMES_LISTED = 100
MAX_ENTRIES_BY_MAIL, MAX_ENTRIES_ON_A_PAGE = 200, 8  # of the history


def show_games(submission: AnySubmission, _argument: str) -> None:
    """List the games by their codes alone. A mail opens only its own game, so it links to none of the others."""
    player, answer = submission.player, submission.answer
    answer.headline = _("Your games")
    page = active_games(player, size=MAX_GAMES_LISTED)
    codes = codes_for(player, (listed.game.pk for listed in page.games))
    if page.has_more:
        answer.add(_("These are your first {count} games. Sign in to see the rest.", count=len(page.games)))
    elif page.games:
        answer.add(ngettext("You have {count} game.", "You have {count} games.", len(page.games)))
    else:
        answer.add(_("You have no game that is running or about to begin."))
    for listed in page.games:
        answer.add(f"• {_describe_game(listed, codes[listed.game.pk], player)}")


def show_history(submission: Submission, _argument: str) -> None:
    loaded, answer = load_game(submission.seat.game_id), submission.answer
    answer.headline = _("The moves so far")
    position, names = loaded.game.position, loaded.names
    skipped = max(0, position - (MAX_ENTRIES_BY_MAIL if submission.by_mail else MAX_ENTRIES_ON_A_PAGE))
    if not position:
        answer.add(_("Nobody has moved yet."))
    elif skipped:
        link = links.in_language(links.game(loaded.game.pk))
        answer.add(_("These are the latest moves. All of them are at {link}", link=link))
    events = (event(loaded.history, number, submission.seat.number) for number in range(skipped + 1, position + 1))
    for round_number, of_round in groupby(events, lambda each: each.round):
        moves = (in_short(each, names, loaded.by_stand_in(each.number)) for each in of_round)
        # Not `add`, which would leave out a round that was taken back and then played alike.
        answer.sentences.append("• " + _("Round {round}: {moves}", round=round_number, moves=" ".join(moves)))


def _describe_game(listed: ListedGame, code: str, player: Player) -> str:
    game = listed.game
    if listed.group is ListGroup.INVITED:  # a stranger's title is not mailed
        return _("{code}: it waits for your answer.", code=code)
    if game.title:
        code = _("{code} “{title}”", code=code, title=game.title)
    if listed.group is ListGroup.NOT_BEGUN:
        return _("{code}: it waits for players.", code=code)
    title = _("{code}, with {rivals}", code=code, rivals=join_list(listed.rivals))
    if listed.group is ListGroup.LEFT:
        return _("{game}: you have left it, and the others play on.", game=title)
    if listed.group is ListGroup.THEIR_TURN:
        return _("{game}: {name} is to move.", game=title, name=listed.loaded.names[game.mover or 0])
    if (deadline := listed.deadline) and deadline > timezone.now():
        return _("{game}: your turn, until {when}.", game=title, when=format_datetime(deadline, player.zone))
    return _("{game}: your turn.", game=title)
