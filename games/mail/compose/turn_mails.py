"""Composes the main mails of a game: its start, each turn, reminders and the result."""

from games.clocks.deadlines import ABANDONED_AFTER
from games.core import links
from games.notices import kinds
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.play.plans import explain_dropped_plan, plan_dropped_by_undo
from games.play.stand_in import has_present_rival, leaves_to_stand_in
from games.play.vacations import stand_in_rule
from games.text import _, command_word
from games.text.events import outcome
from games.tournaments.game_wording import pairing_of

from .content import MailContent, Score, content_for
from .lesson_mails import lesson_result, with_tip
from .tournament_result_mail import tournament_result
from .turning_point import turning_point


@content_for.register
def start(notice: kinds.Start, context: NoticeContext) -> MailContent:
    loaded, seat = context.game_and_seat
    mover = loaded.names[loaded.history.states[context.row.position].mover]
    if not loaded.game.running or leaves_to_stand_in(seat, context.now):
        waiting = _("{name} is to move.", name=mover)
    elif context.player.digest_at:
        waiting = _("{name} is to move. Your daily digest tells you when it is your turn.", name=mover)
    elif context.player.push_first and context.player.has_push:
        waiting = _("{name} is to move. You get a notification when it is your turn.", name=mover)
    else:
        waiting = _("{name} is to move. You get a mail when it is your turn.", name=mover)
    subject = _("It begins: {game}", game=game_title(loaded, seat))
    return MailContent(subject, _("The game has begun"), [waiting], shows_table=True, shows_guide=True)


@content_for.register
def turn(notice: kinds.Turn, context: NoticeContext) -> MailContent:
    loaded, seat = context.game_and_seat
    content = MailContent(_("Your turn: {game}", game=game_title(loaded, seat)), _("Your turn"), shows_table=True)
    content.shows_guide = notice.first and not loaded.game.guided  # the lesson gives one rule at a time
    if notice.void_plan:
        content.paragraphs = explain_dropped_plan(loaded.history.until(context.row.position), notice.void_plan)
    if notice.had_plan:
        content.paragraphs.append(plan_dropped_by_undo())
    if loaded.game.used_seconds:
        content.paragraphs.append(_("This turn began earlier, so its clock does not start afresh."))
    if notice.again:
        content.paragraphs.append(_("An earlier mail about this turn may be missing or out of date. Use this one."))
    if leaves_to_stand_in(seat, context.now) and not has_present_rival(loaded, seat, context.now):
        content.paragraphs.append(stand_in_rule())
    return with_tip(content, context, as_headline=True)


@content_for.register
def reminder(notice: kinds.Reminder, context: NoticeContext) -> MailContent:
    loaded, seat = context.game_and_seat
    content = MailContent(
        _("Still your turn: {game}", game=game_title(loaded, seat)), _("Still your turn"), shows_table=True
    )
    if notice.nudged_by is not None:
        content.paragraphs.append(_("{name} sends you a friendly nudge.", name=loaded.names[notice.nudged_by]))
    elif notice.last and loaded.game.seconds_per_move is None:
        content.paragraphs.append(
            _("A game in which nothing happens for {count} days is closed.", count=ABANDONED_AFTER.days)
        )
    elif notice.last:
        content.paragraphs.append(_("Your time is nearly up."))
    return with_tip(content, context)


@content_for.register
def result(notice: kinds.Result, context: NoticeContext) -> MailContent:
    loaded, seat = context.game_and_seat
    if pairing := pairing_of(loaded.game):
        return tournament_result(context, pairing)
    title = game_title(loaded, seat)
    scores = [
        Score(each.place, name, hand.points, each is seat, hand.out)
        for each, name, hand in zip(loaded.seats, loaded.names, loaded.state.hands, strict=True)
    ]
    content = MailContent(
        subject=_("You won: {game}", game=title) if seat.place == 1 else _("Game over: {game}", game=title),
        headline=_("You won!") if seat.place == 1 else _("The game is over"),
        place=_("Your place: {place} of {size}.", place=seat.place, size=len(scores)) if seat.place else "",
        scores=sorted(scores, key=lambda score: (score.place or 0, -score.points)),
        paragraphs=[outcome(loaded.state, loaded.names), *turning_point(loaded, seat)],
        offers=[command_word("rematch")],
        button=(_("See where the game was won"), links.seat(seat, "review/")),
        extra_links=[(_("Replay the game"), links.in_language(links.game(loaded.game.pk)))],
        shows_table=True,
    )
    return lesson_result(content, loaded) if loaded.game.guided else content
