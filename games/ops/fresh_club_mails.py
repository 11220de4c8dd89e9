"""Mails afresh the members of clubs whose next step is their own, since no game's mail reaches them."""

from games.models import Entrant, Member, OutgoingMail, Tournament
from games.notices import club_kinds, outbox


def mail_every_club() -> None:
    """Repeat each open invitation to a club or a tournament, and tell each player on a ladder their rung."""
    for member in Member.objects.filter(state=Member.State.INVITED).exclude(player=None).select_related("player"):
        _repeat(member, club_kinds.ClubInvitation(member.pk))
    entrants = Entrant.objects.filter(member__state=Member.State.ACTIVE).select_related("member__player")
    for entrant in entrants.filter(state=Entrant.State.ASKED, tournament__state=Tournament.State.OPEN):
        _repeat(entrant.member, club_kinds.TournamentInvitation(entrant.member_id, entrant.tournament_id))
    ladders = Tournament.objects.filter(format=Tournament.Format.LADDER, state=Tournament.State.RUNNING, ending=False)
    for entrant in entrants.filter(state=Entrant.State.PLAYING, tournament__in=ladders):
        assert entrant.member.player
        outbox.notify_player(entrant.member.player, club_kinds.LadderPlace(entrant.member_id, entrant.tournament_id))


def _repeat(member: Member, notice: club_kinds.MemberNotice) -> None:
    """An invitation that was held back, for a block or a rate limit, stays so."""
    assert member.player
    earlier = member.player.mails.filter(kind=notice.kind, details__member=member.pk)
    if earlier.exists() and not earlier.filter(state=OutgoingMail.State.WAITING).exists():
        outbox.notify_player(member.player, notice)
