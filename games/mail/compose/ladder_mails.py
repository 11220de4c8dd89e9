"""Composes a ladder's mails: a player's first rung, and the rungs after a challenge."""

from games.commands.challenges import offers_for
from games.core.declined import Declined
from games.models import Round, Tournament
from games.notices import club_kinds
from games.notices.channel import NoticeContext
from games.text import _, command_word
from games.tournaments.options import Options
from games.tournaments.results import Outcome, scored
from games.tournaments.rungs import TIMEOUT_DROP
from games.tournaments.standings import standings
from games.tournaments.wording import rule_sections

from .content import MailContent, Note, content_for
from .member_context import Follower, follower_of, rules_link
from .shown_standings import add_standings, place_sentence


@content_for.register
def ladder_place(notice: club_kinds.LadderPlace, context: NoticeContext) -> MailContent | None:
    follower = follower_of(notice, context)
    if follower is None or not follower.playing or not _goes_on(follower.loaded.tournament):
        return None
    content = _ladder_mail(follower, _("You are on the ladder"), [])
    _format, rules = rule_sections(Options.of(follower.loaded.tournament))[0]
    leaving = _("To leave the ladder, reply “{leave}”.", leave=command_word("leave"))
    content.notes = [Note(_("How the ladder works"), [*rules, leaving])]
    content.extra_links = [rules_link(follower)]
    return content


def challenge_end(follower: Follower, round_: Round) -> MailContent | None:
    """Say who moved by this challenge, and show the ladder as it is now, since the next challenge starts from that."""
    if not follower.playing or not _goes_on(follower.loaded.tournament):
        return None
    return _ladder_mail(follower, _("The ladder after your game"), _rung_moves(follower, round_))


def add_challenges(content: MailContent, follower: Follower) -> None:
    """Offer each challenge that is open to the reader, or say why there is none."""
    assert follower.entrant
    try:
        content.offers = offers_for(follower.loaded, follower.entrant)
        content.paragraphs.append(_("To climb, challenge a player above you. The game begins at once."))
    except Declined as declined:
        content.paragraphs.append(declined.message)
        if declined.code == "top":
            content.paragraphs.append(_("You get a mail when someone challenges you."))
        else:
            word = command_word("challenges")
            content.paragraphs.append(_("Later, reply “{command}” to see who is free.", command=word))


def _ladder_mail(follower: Follower, headline: str, paragraphs: list[str]) -> MailContent:
    content = follower.mail(headline, paragraphs)
    content.place = place_sentence(follower)
    add_challenges(content, follower)
    add_standings(content, follower)
    return content


def _goes_on(tournament: Tournament) -> bool:
    return tournament.state == Tournament.State.RUNNING and not tournament.ending


def _rung_moves(follower: Follower, round_: Round) -> list[str]:
    assert round_.ended_as
    loaded = follower.loaded
    after = {row.entrant: row.place for row in standings(loaded, round_.ended_as)}
    earlier = {row.entrant: row.place for row in standings(loaded, round_.ended_as - 1)}
    # Between the two results some may have left, and others come in at the foot.
    order = sorted(after, key=lambda each: (earlier.get(each, len(earlier) + 1), loaded.entrants[each].seed or 0))
    sentences = []
    for result in sorted(scored(loaded.pairings_in(round_)[0], loaded.tournament.table), key=lambda each: each.place):
        if result.entrant not in after:
            continue
        name, old, new = loaded.names[result.entrant], order.index(result.entrant) + 1, after[result.entrant]
        if follower.entrant and result.entrant == follower.entrant.pk and new != old:
            climbed = _("You climbed from rung {old} to {new}.", old=old, new=new)
            sentences.append(climbed if new < old else _("You dropped from rung {old} to {new}.", old=old, new=new))
        elif new < old:
            sentences.append(_("{name} climbed from rung {old} to {new}.", name=name, old=old, new=new))
        elif new > old:
            sentences.append(_("{name} dropped from rung {old} to {new}.", name=name, old=old, new=new))
        if new > old and result.outcome == Outcome.ABSENT:
            sentences.append(_("Running out of time costs up to {count} more rungs.", count=TIMEOUT_DROP))
    return [" ".join(sentences) or _("That game changed no rung.")]
