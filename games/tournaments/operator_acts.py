"""What the site's operator can do to any tournament, by command or in the admin."""

from games.core.bulk import batches
from games.core.transactions import atomic_write, giving_way
from games.models import Game, Tournament

from . import organising
from .entries import latest_season
from .locks import lock_tournament

NEUTRAL_NAME = "Splendor"


def end_for_operator(tournament_id: str) -> str:
    """End a tournament, or its league's newest season. Return the receipt, or "" if it is over or ending already."""
    with lock_tournament(latest_season(tournament_id)) as tournament:
        if tournament.ending or tournament.state == Tournament.State.FINISHED:
            return ""
        return organising.end(tournament)


def remove_name(tournament_id: str) -> None:
    """Replace a tournament's name, which its games also have as their title."""
    with lock_tournament(tournament_id) as tournament:
        tournament.name = NEUTRAL_NAME
        tournament.save(update_fields=["name"])
    games = Game.objects.filter(pairing__round__tournament=tournament_id)
    for batch in batches(list(games.values_list("pk", flat=True))):
        with giving_way(), atomic_write():
            Game.objects.filter(pk__in=batch).update(title=NEUTRAL_NAME)
