"""The handlers of `challenge` and `challenges`. They find who is meant, and list the choices rather than guess."""

from contextlib import suppress
from datetime import datetime

from games.clubs.members import require_member
from games.core.declined import Declined
from games.models import Entrant, LogEntry, Member, Tournament
from games.reader.commands.rival_words import Rival, people_named, read_rival, tagged
from games.text import _, command_word, join_list
from games.tournaments import ladder
from games.tournaments.loaded import LoadedTournament, load_tournament
from games.tournaments.rungs import ladder_order
from games.tournaments.standings import standings

from .submission import MemberSubmission
from .which_tournament import entered_by, only_one, open_to

_MAX_NAMESAKES_NAMED = 5
_SHIFTS_RUNGS = (LogEntry.Kind.WITHDREW, LogEntry.Kind.REMOVED, LogEntry.Kind.ABSENT, LogEntry.Kind.CORRECTED)


def challenge(submission: MemberSubmission, text: str) -> None:
    """Challenge whom the text names or, with no text, the only one who can be. Otherwise list the choices."""
    loaded, own = _ladder_meant(submission)
    try:
        choices = [] if text else ladder.challengeable(loaded, own)
        if text or len(choices) == 1:
            rival = _rival_meant(submission, loaded, own, read_rival(text)) if text else choices[0].pk
            submission.answer.add(ladder.challenge(submission.member, loaded.tournament.pk, rival))
            submission.answer.add(_("Its table comes in a mail of its own."))
            return
    except Declined as declined:
        submission.answer.refuse(declined)
    with suppress(Declined):  # the refusal above has said why
        _offer_choices(submission, loaded, own)


def list_choices(submission: MemberSubmission, _argument: str) -> None:
    _offer_choices(submission, *_ladder_meant(submission))


def offers_for(loaded: LoadedTournament, entrant: Entrant) -> list[str]:
    """Return a command for each challenge that is open to the entrant. Raises Declined if there is none."""
    return [
        f"{command_word('challenge')} {tagged(loaded.names[rival.pk], rival.pk)}"
        for rival in ladder.challengeable(loaded, entrant)
    ]


def _offer_choices(submission: MemberSubmission, loaded: LoadedTournament, own: Entrant) -> None:
    answer = submission.answer
    answer.show("standings")
    answer.offers += [offer for offer in offers_for(loaded, own) if offer not in answer.offers]
    answer.headline, answer.asks = _("Whom do you challenge?"), "challenge"


def _ladder_meant(submission: MemberSubmission) -> tuple[LoadedTournament, Entrant]:
    """Return the ladder of the mail that was answered, or else the member's only one, and their entrant."""
    answer, member = submission.answer, submission.member
    require_member(member)
    if not Tournament.objects.filter(pk=answer.tournament, format=Tournament.Format.LADDER).exists():
        answer.tournament = only_one(_ladders_of(member), _("You are on no ladder of this club."))
    loaded = load_tournament(answer.tournament)
    own = loaded.entrant_of(member.pk)
    if not (own and own.playing):
        offers = [command_word("enter")] if loaded.tournament in open_to(member) else []
        raise Declined(_("You are not playing in “{title}”.", title=loaded.title), offers, "not_playing")
    return loaded, own


def _ladders_of(member: Member) -> list[Tournament]:
    return [tournament for tournament in entered_by(member) if tournament.is_ladder]


def _rival_meant(submission: MemberSubmission, loaded: LoadedTournament, own: Entrant, rival: Rival) -> int:
    order = [row.entrant for row in standings(loaded)]
    if rival.entrant:
        if rival.entrant not in order:
            raise Declined(_("That player is not on the ladder any more."), code="no_rival")
        return rival.entrant
    if not rival.words:
        return _holder_of(submission, loaded, order, rival.rung)
    named = people_named(rival.words, {each: loaded.names[each] for each in order if each != own.pk})
    if not named:
        raise Declined(_("Nobody else on the ladder has that name."), code="no_rival")
    if len(named) > 1:
        names = join_list((loaded.names[each] for each in named[:_MAX_NAMESAKES_NAMED]), either=True)
        raise Declined(_("That could mean {names}.", names=names), code="which_rival")
    return named[0]


def _holder_of(submission: MemberSubmission, loaded: LoadedTournament, order: list[int], rung: int) -> int:
    """Return who is on a rung, unless the mail that was answered may have shown someone else there."""
    if not 0 < rung <= len(order):
        raise Declined(_("The ladder has no rung {number}.", number=rung), code="no_rival")
    holder = order[rung - 1]
    if _order_at(loaded, submission.mailed_at)[rung - 1 : rung] != [holder]:
        message = _(
            "The ladder may have changed since that mail. {name} is on rung {number} now.",
            number=rung,
            name=loaded.names[holder],
        )
        raise Declined(message, code="late")
    return holder


def _order_at(loaded: LoadedTournament, when: datetime | None) -> list[int]:
    """Return the ladder's order at an earlier time, or an empty list if that cannot be told."""
    if when is None or loaded.tournament.log.filter(at__gt=when, kind__in=_SHIFTS_RUNGS).exists():
        return []
    return ladder_order(loaded, sum(1 for each in loaded.rounds if each.ended_at and each.ended_at <= when))
