"""Composes the mail that ends a round with the standings."""

from games.models import Round, Tournament
from games.notices import club_kinds
from games.notices.channel import NoticeContext
from games.text import _
from games.tournaments.standings import UP

from .content import MailContent, content_for
from .ladder_mails import challenge_end
from .member_context import Follower, follower_of
from .shown_standings import add_standings, final_mail, own_row, place_sentence


@content_for.register
def round_end(notice: club_kinds.RoundEnd, context: NoticeContext) -> MailContent | None:
    """Show the table as that round left it, which stays true however long the mail was held."""
    follower = follower_of(notice, context)
    if follower is None:
        return None
    loaded = follower.loaded
    round_ = loaded.round(notice.round)
    if loaded.tournament.is_ladder:
        return challenge_end(follower, round_)
    if loaded.tournament.state == Tournament.State.FINISHED and round_.number == len(loaded.rounds):
        return final_mail(follower, [])
    content = follower.mail(_("Round {number} is over", number=round_.number), _what_follows(follower, round_))
    content.place = place_sentence(follower, round_.ended_as)
    add_standings(content, follower, round_.ended_as)
    return content


def _what_follows(follower: Follower, round_: Round) -> list[str]:
    loaded = follower.loaded
    tournament, row = loaded.tournament, own_row(follower, round_.ended_as)
    if tournament.rounds_ended > (round_.ended_as or 0) or tournament.ending or tournament.ended_at:
        return [_("The tournament has moved on since. Its page is up to date.")]
    ends_stage = not any(each.stage == round_.stage and each.number > round_.number for each in loaded.rounds)
    if row is None or not follower.playing or row.stage < round_.stage:
        return [_("Round {number} follows at once.", number=round_.number + 1)]
    if round_.advancing and ends_stage:
        if row.move != UP:
            return [_("The groups are over, and you do not go on. You still get the standings after each round.")]
        return [_("The groups are over, and you go on. A mail of its own starts your next round.")]
    return [_("Round {number} follows at once, in a mail of its own.", number=round_.number + 1)]
