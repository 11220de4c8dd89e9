"""Composes the mail that tells a member of a line in a tournament's log."""

from datetime import datetime

from games.core import links
from games.models import LogEntry, Tournament
from games.notices import club_kinds
from games.notices.channel import NoticeContext
from games.text import _, command_word
from games.tournaments import entries
from games.tournaments.log import describe

from .content import MailContent, content_for
from .member_context import Follower, follower_of
from .shown_standings import add_standings, final_mail, place_sentence, winner_sentence

Kind = LogEntry.Kind


@content_for.register
def tournament_news(notice: club_kinds.TournamentNews, context: NoticeContext) -> MailContent | None:
    follower = follower_of(notice, context)
    entry = LogEntry.objects.select_related("by__player").filter(pk=notice.entry).first()
    if follower is None or entry is None:
        return None
    line = describe(entry, follower.loaded, context.player.zone)
    match Kind(entry.kind):
        case Kind.STARTED:
            return _start_for_organiser(follower, line)
        case Kind.ENDED:
            return final_mail(follower, [line])
        case Kind.CALLED_OFF:
            return follower.mail(_("The tournament is off"), [line])
        case Kind.REMOVED:
            return _taken_out(follower, line)
        case Kind.ABSENT:
            return _taken_out(follower, _("You made no move in your latest games, so you were taken out."))
        case Kind.EXTENDED | Kind.GRACE | Kind.OUTAGE:
            return _new_end_date(follower, entry, line)
        case Kind.CORRECTED:
            return _correction(follower, entry, line)
        case _:
            return follower.mail(_("News of the tournament"), [line])


def _start_for_organiser(follower: Follower, line: str) -> MailContent | None:
    tournament = follower.loaded.tournament
    if tournament.ended_at or not follower.member.organiser:
        return None
    role = _("You are an organiser, and need do nothing: it runs by itself.")
    mails = [] if tournament.is_ladder else [_("You get the standings after each round.")]
    content = follower.mail(_("The tournament has begun"), [line, role, *mails])
    content.extra_links = [(_("Manage the tournament"), links.in_language(links.tournament(tournament.pk, "manage/")))]
    return content


def _taken_out(follower: Follower, line: str) -> MailContent | None:
    newest = Tournament.objects.get(pk=entries.latest_season(follower.loaded.tournament.pk))
    entrant = entries.latest_entrant(follower.member, newest)
    if entries.has_entered(entrant):  # they have come back since
        return None
    content = follower.mail(_("You are out of the tournament"), [line])
    if follower.entrant and follower.entrant.seed is not None:
        content.paragraphs.append(_("Your results stand, and any unfinished game is resigned."))
    if not entries.entry_refusal(newest, entrant):
        content.paragraphs.append(_("You are welcome to come back."))
        content.offers = [command_word("enter")]
    return content


def _new_end_date(follower: Follower, entry: LogEntry, line: str) -> MailContent | None:
    round_ = follower.loaded.round(entry.details["round"])
    if round_.ended_at or round_.ends_at is None or follower.loaded.tournament.ending or not follower.playing:
        return None
    content = follower.mail(_("There is more time"), [line])
    if round_.ends_at != datetime.fromisoformat(entry.details["until"]):
        content.paragraphs.append(_("Since then the end has moved to {when}.", when=follower.when(round_.ends_at)))
    return content


def _correction(follower: Follower, entry: LogEntry, line: str) -> MailContent | None:
    tournament = follower.loaded.tournament
    later = tournament.log.filter(kind=Kind.CORRECTED, pk__gt=entry.pk, details__pairing=entry.details["pairing"])
    if later.exists():  # that has a mail of its own
        return None
    content = follower.mail(_("A result was corrected"), [line, place_sentence(follower)])
    if tournament.state == Tournament.State.FINISHED:
        content.paragraphs.append(winner_sentence(follower))
    add_standings(content, follower)
    return content
