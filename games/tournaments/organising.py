"""What an organiser can do to a tournament. Each act goes into its log, and returns a receipt or raises Declined."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from typing import Any

from games.clubs.members import require_organiser
from games.core.declined import Declined
from games.core.player_identity import clean_line, holds_link
from games.core.rate_limits import RateLimit
from games.models import Entrant, LogEntry, Member, Pairing, Round, Tournament
from games.models.tournaments import MAX_REASON_LENGTH
from games.text import _, format_datetime, format_duration

from . import finishing, options, settling, starting
from .entries import require_of_club, take_out
from .loaded import title_of
from .locks import lock_tournament, mark_due
from .notifying import add_to_log, followers, members_among

ACT_LIMIT = RateLimit("acts of organisers", 200, timedelta(days=1))  # in one tournament, since most of them send mail
EXTENSION_LIMIT = RateLimit("extensions of a round", 5, timedelta(days=1))  # each mails all who are still playing


def start_now(organiser: Member, tournament_id: str) -> str:
    with _organising(organiser, tournament_id) as tournament:
        if tournament.state != Tournament.State.OPEN:
            raise Declined(_("It has begun already."), code="begun")
        if finishing.has_too_few(tournament):
            raise Declined(_("It cannot start until two players have entered."), code="too_few")
        starting.start(tournament, organiser)
    return _("It has begun.")


def extend_round(organiser: Member, tournament_id: str, number: int, seconds: int, reason: str = "") -> str:
    with _organising(organiser, tournament_id) as tournament:
        round_ = tournament.rounds.filter(number=number, state__in=[Round.State.STARTING, Round.State.PLAYING]).first()
        if not (round_ and round_.ends_at and round_.started_at):
            raise Declined(_("Only a round that is being played can be extended."), code="not_playing")
        if not 0 < seconds <= 2 * options.MAX_ROUND_SECONDS - (round_.ends_at - round_.started_at).total_seconds():
            longest = format_duration(2 * options.MAX_ROUND_SECONDS)
            raise Declined(_("A round can only be made longer, and to {time} at most.", time=longest), code="bad_time")
        if not EXTENSION_LIMIT.consume(round_.pk):
            raise Declined(_("You can do that {most} times a day.", most=EXTENSION_LIMIT.limit), code="rate_limited")
        ends_at = round_.ends_at + timedelta(seconds=seconds)
        settling.move_end(tournament, round_, ends_at, LogEntry.Kind.EXTENDED, organiser, _clean_reason(reason))
    assert organiser.player
    return _("The round now ends on {when}.", when=format_datetime(ends_at, organiser.player.zone))


def remove_player(organiser: Member, tournament_id: str, entrant_id: int, reason: str = "") -> str:
    with _organising(organiser, tournament_id) as tournament:
        entered = tournament.entrants.filter(state__in=[Entrant.State.PLAYING, Entrant.State.WAITING])
        if (entrant := entered.filter(pk=entrant_id).first()) is None:
            raise Declined(_("That player is not in the tournament."), code="not_playing")
        if take_out(tournament, entrant, Entrant.State.REMOVED, organiser, _clean_reason(reason)):
            return _("The player is removed. Their results stand, and any unfinished game is resigned.")
    return _("The player is removed.")


def correct_result(
    organiser: Member, tournament_id: str, pairing_id: int, places: list[int | None] | None, reason: str = ""
) -> str:
    """Give each of the pairing's entrants a place, or None for a forfeit. `places=None` restores the game's result."""
    with _organising(organiser, tournament_id, after_the_end=True) as tournament:
        pairing = Pairing.objects.filter(round__tournament=tournament, pk=pairing_id).select_related("round").first()
        if pairing is None or not pairing.results or len(pairing.entrants) < 2:
            raise Declined(_("Only a game that is over has a result to correct."), code="no_result")
        if is_final(tournament, pairing.round):
            raise Declined(_("That result has decided who plays where next, so it stands."), code="too_late")
        size = len(pairing.entrants)
        if places is not None and (len(places) != size or not set(places) <= {None, *range(1, size + 1)}):
            raise Declined(_("Give each player a place from 1 to {most}, or a forfeit.", most=size), code="bad_places")
        if places == pairing.correction:
            return _("That is the result already.")
        pairing.correction = places
        pairing.save(update_fields=["correction"])
        concerned = members_among(pairing.entrants)
        if tournament.state == Tournament.State.FINISHED and finishing.store_places(tournament):
            concerned |= followers(tournament)  # the winner who was announced is not the winner any more
        add_to_log(
            tournament,
            LogEntry.Kind.CORRECTED,
            by=organiser,
            reason=_clean_reason(reason),
            tell=concerned,
            round=pairing.round.number,
            pairing=pairing.pk,
            places=places,
        )
    return _("The standings are changed. The game's own history and its ratings stay as they were.")


def is_final(tournament: Tournament, round_: Round) -> bool:
    """Return whether a later stage or season has been drawn from this round's results."""
    next_season = Tournament.objects.filter(previous=tournament).exclude(started_at=None)
    return tournament.rounds.filter(stage__gt=round_.stage).exists() or next_season.exists()


def change_games(organiser: Member, tournament_id: str, reason: str = "", **fields: Any) -> str:
    """Change any of `options.CHANGEABLE_FIELDS`, for the games and rounds that have not begun."""
    if unknown := fields.keys() - options.CHANGEABLE_FIELDS:
        raise TypeError(f"cannot be changed: {', '.join(sorted(unknown))}")
    with _organising(organiser, tournament_id) as tournament:
        wanted = replace(options.Options.of(tournament), **fields)
        options.check(wanted)
        changed = {name: new for name, new in wanted.to_columns().items() if new != getattr(tournament, name)}
        if not changed:
            return _("Nothing has changed.")
        if "round_seconds" in changed:
            options.check_organisers_round(wanted.round_length)
        Tournament.objects.filter(pk=tournament.pk).update(**changed)
        add_to_log(tournament, LogEntry.Kind.CHANGED, by=organiser, reason=_clean_reason(reason), fields=list(changed))
    return _("Saved. Games that have begun keep their options.")


def end_tournament(organiser: Member, tournament_id: str, reason: str = "") -> str:
    """Call off a tournament that has not begun, or end one where it stands. A league has no further season."""
    with _organising(organiser, tournament_id) as tournament:
        return end(tournament, organiser, _clean_reason(reason))


def end(tournament: Tournament, by: Member | None = None, reason: str = "") -> str:
    """End a locked tournament that is not over. `by` is None for the operator."""
    if tournament.state == Tournament.State.OPEN:
        starting.call_off(tournament, by, reason)
        return _("It is called off.")
    tournament.ending = True
    tournament.save(update_fields=["ending"])
    add_to_log(tournament, LogEntry.Kind.ENDED, by=by, reason=reason)
    mark_due(tournament)
    return _("It is ending. Unfinished games are settled as they stand, and everyone is told.")


@contextmanager
def _organising(organiser: Member, tournament_id: str, after_the_end: bool = False) -> Iterator[Tournament]:
    with lock_tournament(tournament_id) as tournament:
        require_of_club(organiser, tournament)
        require_organiser(organiser)
        if not after_the_end and (tournament.ending or tournament.state == Tournament.State.FINISHED):
            raise Declined(_("“{title}” is over.", title=title_of(tournament)), code="over")
        if not ACT_LIMIT.consume(tournament.pk):
            raise Declined(_("You can do that {most} times a day.", most=ACT_LIMIT.limit), code="rate_limited")
        yield tournament


def _clean_reason(text: str) -> str:
    reason = clean_line(text[: MAX_REASON_LENGTH * 10])
    if len(reason) > MAX_REASON_LENGTH:
        raise Declined(_("A reason has at most {most} characters.", most=MAX_REASON_LENGTH), code="bad_reason")
    if holds_link(reason):
        message = _("A reason cannot hold a link or an address. If it has a dot, put a space after it.")
        raise Declined(message, code="bad_reason")
    return reason
