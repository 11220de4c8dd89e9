"""Composes the mails of the daily puzzle: the question whether one wants it, the puzzle, the answer, and its end.

Each subject names Splendor, by which `parse/subjects.py` tells it from a command that the sender typed there.
"""

from dataclasses import dataclass
from typing import NamedTuple

from games.accounts import mailed_links
from games.core import links
from games.models import MailedLink
from games.notices import puzzle_kinds
from games.notices.channel import NoticeContext
from games.play.board import Board, ShownSeat, board_of_view
from games.puzzles import invitations, stock, streaks, subscriptions, wording
from games.puzzles import links as puzzle_links
from games.puzzles.puzzle import Puzzle
from games.text import _, command_word, format_day, format_duration, language, separator

from .content import MailContent, content_for
from .move_links import Mailto, MoveLinks, mailto, move_links


@dataclass
class PuzzleContent(MailContent):
    puzzle: Puzzle | None = None
    link: str = ""  # to the page on which it can be answered


class PuzzleTable(NamedTuple):
    """What the macros that draw a game's table need, without the glance, which would name the winning card."""

    board: Board
    seats: list[ShownSeat]  # the reader's first
    names: list[str]  # by seat
    mailto: Mailto
    move_links: MoveLinks
    facts: list[str]
    how_to_answer: list[str]
    link: str


def puzzle_table(content: MailContent, token: str) -> PuzzleTable | None:
    if not (isinstance(content, PuzzleContent) and (puzzle := content.puzzle)):
        return None
    names, seat = wording.names(puzzle), puzzle.seat
    board = board_of_view(puzzle.view, names, seat)
    seats, offered = [board.seats[seat], board.seats[1 - seat]], move_links(puzzle.view, language())
    return PuzzleTable(
        board, seats, names, mailto(token), offered, wording.facts(puzzle), wording.how_to_answer(), content.link
    )


@content_for.register
def invitation(notice: puzzle_kinds.PuzzleInvitation, context: NoticeContext) -> MailContent | None:
    link = mailed_links.get_unexpired(notice.link, MailedLink.Purpose.PUZZLES)
    if link is None:
        return None
    lifetime = format_duration(int(invitations.LIFETIME.total_seconds()))
    return MailContent(
        subject=_("Do you want a Splendor puzzle each day?"),
        headline=_("A puzzle each day?"),
        paragraphs=[
            _(
                "Someone asked for the daily puzzle at this address. If it was you, confirm within {time}.",
                time=lifetime,
            ),
            _("If you did not ask for it, you need do nothing, and none will come."),
        ],
        offers=[command_word("yes")],
        button=(_("Send me the daily puzzle"), mailed_links.url_of(link)),
    )


@content_for.register
def daily_puzzle(notice: puzzle_kinds.DailyPuzzle, context: NoticeContext) -> MailContent | None:
    """One that was held up past its day is dropped, so that no day brings two."""
    player = context.player
    mailed = player.mailed_puzzles.filter(mail_id=context.row.pk, answered_at=None).first()
    is_wanted = subscriptions.is_subscribed(player) and player.reachable and not player.is_away(context.now)
    is_timely = subscriptions.local_day(player, context.now) == subscriptions.local_day(player, context.row.created_at)
    if not (mailed and is_wanted and is_timely and (puzzle := stock.find(mailed.puzzle))):
        return None
    day, goal, streak = format_day(mailed.day), wording.goal(puzzle.turns), streaks.streak_of(player, context.now)
    return PuzzleContent(
        subject=_("Your Splendor puzzle for {day}: {goal}", day=day, goal=goal),
        headline=goal,
        subtitle=f" {separator()} ".join([day, wording.grade_name(puzzle.grade)]),
        paragraphs=[wording.task(puzzle), *([wording.streak(streak)] if streak.best else [])],
        puzzle=puzzle,
        link=puzzle_links.mailed(mailed),
    )


@content_for.register
def answer(notice: puzzle_kinds.PuzzleAnswer, context: NoticeContext) -> MailContent:
    mailed = context.player.mailed_puzzles.filter(day=notice.day).first() if notice.day else None
    content = MailContent(
        _("Your Splendor puzzle: {news}", news=notice.headline), notice.headline, list(notice.sentences)
    )
    content.offers, content.asks = notice.offers, notice.asks
    if mailed:
        content.subtitle = format_day(mailed.day)
        content.extra_links.append((_("Open this puzzle in your browser"), puzzle_links.mailed(mailed)))
    content.extra_links.append((_("More puzzles"), links.in_language(links.site("/puzzles/"))))
    return content


@content_for.register
def stopped(notice: puzzle_kinds.PuzzlesStopped, context: NoticeContext) -> MailContent | None:
    if subscriptions.is_subscribed(context.player):
        return None
    sentence = _(
        "The last {count} puzzles went unanswered, so we send no more. One reply brings them back.",
        count=subscriptions.MAX_UNANSWERED,
    )
    subject, headline = _("Your daily Splendor puzzle has stopped"), _("Your daily puzzle has stopped")
    return MailContent(subject, headline, [sentence], offers=[command_word("puzzles")])
