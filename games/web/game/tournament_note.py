"""What a game's page says about the tournament that the game belongs to."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.urls import reverse

from games.models import Game, Pairing
from games.text import _
from games.tournaments.game_wording import end_date_sentence
from games.tournaments.loaded import title_of


class TournamentNote(NamedTuple):
    title: str
    path: str
    round_name: str
    ends_at: datetime | None  # None once the game is over
    end_date: str


def tournament_note(game: Game, pairing: Pairing | None, zone: ZoneInfo) -> TournamentNote | None:
    if pairing is None:
        return None
    round_, tournament = pairing.round, pairing.round.tournament
    if tournament.is_ladder:
        name, query = _("Challenge {number}", number=round_.number), {}
    else:
        name, query = _("Round {number} of the tournament", number=round_.number), {"round": round_.number}
    path = reverse("tournament", args=[tournament.pk], query=query)
    if not game.running:
        return TournamentNote(title_of(tournament), path, name, None, "")
    return TournamentNote(title_of(tournament), path, name, round_.ends_at, end_date_sentence(pairing, zone))
