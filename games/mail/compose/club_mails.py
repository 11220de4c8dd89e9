"""Composes the invitations to a club and to a tournament, and the news of a member's own standing in a club.

An invitation to a club can be sent to any address, so the inviter's name is its only text that a user typed.
"""

from games.clubs.expiry import TIME_TO_ANSWER
from games.clubs.members import member_name
from games.core import links
from games.lobby.blocking import has_blocked
from games.models import Entrant, Member, Tournament
from games.notices import club_kinds
from games.notices.channel import NoticeContext
from games.text import _, command_word, format_datetime, format_duration, ngettext, separator
from games.tournaments import entries, wording
from games.tournaments.options import Options

from .content import MailContent, content_for
from .member_context import club_mail, follower_of, member_of


@content_for.register
def club_invitation(notice: club_kinds.ClubInvitation, context: NoticeContext) -> MailContent | None:
    member, player = member_of(notice, context), context.player
    if member is None or member.state != Member.State.INVITED or has_blocked(player.email or ""):
        return None
    if member.invited_by:
        title = _("{name} invites you to a Splendor club", name=member_name(member.invited_by))
    else:
        title = _("You are invited to a Splendor club")
    introduction = _(
        "Splendor is a board game of gems and cards. On each of your turns you get a mail that shows the table, and "
        "you reply in your own words. There is no password and no app."
    )
    lapses = format_datetime(member.created_at + TIME_TO_ANSWER, player.zone)
    link = links.member(member)
    return MailContent(
        subject=title,
        headline=title,
        paragraphs=[
            *([] if player.confirmed else [introduction]),
            *_what_yes_enters(entries.taking_entries(member.club), context),
            _("If you do nothing, the invitation lapses on {moment}.", moment=lapses),
        ],
        offers=[command_word("accept"), command_word("decline")],
        button=(_("See the invitation"), link),
        extra_links=[(_("Block all invitations"), f"{link}#block")],
    )


@content_for.register
def tournament_invitation(notice: club_kinds.TournamentInvitation, context: NoticeContext) -> MailContent | None:
    follower = follower_of(notice, context)
    if follower is None or follower.entrant is None or follower.entrant.state != Entrant.State.ASKED:
        return None
    tournament = follower.loaded.tournament
    if not entries.takes_entries(tournament) or has_blocked(context.player.email or ""):
        return None
    content = follower.mail(
        _("Will you play?"),
        [
            _("Your club, {club}, has a new tournament.", club=follower.member.club.name),
            _describe(tournament, context),
            _("If you do nothing, you are not entered."),
        ],
    )
    content.offers = [command_word("accept"), command_word("decline")]
    content.extra_links = [(_("Block all invitations"), f"{links.member(follower.member)}#block")]
    return content


@content_for.register
def club_news(notice: club_kinds.ClubNews, context: NoticeContext) -> MailContent | None:
    """Drop the news if it has been reversed since."""
    member = member_of(notice, context)
    if member is None:
        return None
    club = member.club.name
    if notice.event == "removed":
        sentences = [
            _("An organiser has removed you from {club}.", club=club),
            _("Your results stay. Any unfinished game in its tournaments is resigned."),
        ]
        is_true = member.state == Member.State.REMOVED
        return club_mail(member, _("You are out of the club"), sentences) if is_true else None
    if not member.active or member.organiser == (notice.event == "member"):
        return None
    if not member.organiser:
        sentence = _("You are no longer an organiser of {club}. You stay a member.", club=club)
        return club_mail(member, _("News of your club"), [sentence])
    why = _("The last organiser has left, and you have been a member longest.") if notice.event == "successor" else ""
    sentence = _("You are now an organiser of {club}. Sign in to invite people and to run its tournaments.", club=club)
    content = club_mail(member, _("You are an organiser"), [why, sentence])
    content.extra_links = [(_("Organise the club"), links.in_language(f"{links.club(member.club_id)}manage/"))]
    return content


def _what_yes_enters(tournaments: list[Tournament], context: NoticeContext) -> list[str]:
    if not tournaments:
        return [_("A yes makes you a member. You are then asked before each tournament whether you play.")]
    opening = ngettext(
        "A yes makes you a member, and enters you in {count} tournament:",
        "A yes makes you a member, and enters you in {count} tournaments:",
        len(tournaments),
    )
    return [opening, *(f"• {_describe(each, context)}" for each in tournaments)]


def _describe(tournament: Tournament, context: NoticeContext) -> str:
    """Say what is played, when and for how long, without the tournament's name."""
    time = format_duration(tournament.round_seconds)
    if tournament.is_ladder:
        length = _("A challenge lasts at most {time}.", time=time)
    else:
        length = _("A round lasts at most {time}.", time=time)
    summary = f" {separator()} ".join(wording.summary_phrases(Options.of(tournament)))
    return f"{summary}. {start_sentence(tournament, context)} {length}"


def start_sentence(tournament: Tournament, context: NoticeContext) -> str:
    """Say when someone who enters now would first play."""
    if tournament.state == Tournament.State.OPEN:
        if tournament.starts_at <= context.now:
            return _("It starts as soon as two players have entered.")
        when = format_datetime(tournament.starts_at, context.player.zone)
        if tournament.starts_when_answered:
            return _("It starts once everyone has answered, and by {when}.", when=when)
        return _("It starts on {when}.", when=when)
    if tournament.is_ladder:
        return _("It has begun, so you would start on the lowest rung.")
    if tournament.format == Tournament.Format.LEAGUE:
        return _("It has begun, so you would play from the next season.")
    return _("It has begun, so you would play from the next round.")
