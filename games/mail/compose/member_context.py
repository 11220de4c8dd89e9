"""Gathers what every mail of a tournament needs, and gives each its subject, link and headers."""

from dataclasses import dataclass
from datetime import datetime

from games.core import links
from games.models import Entrant, Member
from games.notices.channel import NoticeContext
from games.notices.club_kinds import MemberNotice, TournamentNotice
from games.text import _, format_datetime
from games.tournaments.loaded import LoadedTournament, load_tournament

from .content import MailContent


@dataclass
class Follower:
    """A member who gets a mail about a tournament. They need not play in it."""

    context: NoticeContext
    member: Member
    loaded: LoadedTournament
    entrant: Entrant | None

    @property
    def playing(self) -> bool:
        return self.entrant is not None and self.entrant.playing

    def when(self, moment: datetime) -> str:
        return format_datetime(moment, self.context.player.zone)

    def mail(self, headline: str, paragraphs: list[str]) -> MailContent:
        tournament, title = self.loaded.tournament, self.loaded.title
        label = _("See the ladder") if tournament.is_ladder else _("See the tournament")
        return MailContent(
            subject=_subject(headline, title, tournament.pk),
            headline=headline,
            subtitle=title,
            paragraphs=paragraphs,
            button=(label, links.member(self.member, tournament.pk)),
            headers={"X-Splendor-Tournament": tournament.pk},
        )


def member_of(notice: MemberNotice, context: NoticeContext) -> Member | None:
    """Return the notice's member in whatever state, or None if the row is gone or has passed to another account."""
    member = Member.objects.select_related("club").filter(pk=notice.member, player=context.player).first()
    if member:
        member.player = context.player
    return member


def follower_of(notice: TournamentNotice, context: NoticeContext) -> Follower | None:
    """Return None for someone who has left the club since the notice was queued."""
    member = member_of(notice, context)
    return following(context, member, notice.tournament) if member and member.active else None


def following(context: NoticeContext, member: Member, tournament_id: str) -> Follower:
    loaded = load_tournament(tournament_id)
    return Follower(context, member, loaded, loaded.entrant_of(member.pk))


def club_mail(member: Member, headline: str, paragraphs: list[str]) -> MailContent:
    """Return a mail about the club itself."""
    name, button = member.club.name, (_("See the club"), links.member(member))
    return MailContent(_subject(headline, name, member.club_id), headline, paragraphs, subtitle=name, button=button)


def rules_link(follower: Follower | None) -> tuple[str, str]:
    path = links.rules_path(follower.loaded.tournament.rule_set if follower else None)
    return _("How to play"), links.in_language(links.site(path))


def _subject(headline: str, title: str, identifier: str) -> str:
    """Put what an organiser typed between our name and a code, where `games.mail.parse.subjects` reads no command."""
    about = _("Splendor “{title}” ({code})", title=title, code=identifier[:4])
    return _("{headline}: {game}", headline=headline.rstrip("!?؟"), game=about)
