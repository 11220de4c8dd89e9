"""Converts a tournament to the fields of standings.json, which the CSV files and the API are also made from.

Anyone with the tournament's URL sees them, so they hold no address, no invitee and nothing from the log.
"""

from typing import Any

from games.core import links
from games.models import Pairing, Round, Tournament
from games.tournaments.loaded import LoadedTournament
from games.tournaments.results import scored
from games.tournaments.standings import Standing, standings, winners


def summary_fields(tournament: Tournament) -> dict[str, Any]:
    return {
        "id": tournament.pk,
        "url": links.tournament(tournament.pk),
        "name": tournament.name,
        "state": tournament.state,
        "format": tournament.format,
        "table": tournament.table,
        "season": tournament.season if tournament.format == Tournament.Format.LEAGUE else None,
        "starts_at": tournament.started_at or tournament.starts_at,
        "ended_at": tournament.ended_at,
    }


def public_fields(loaded: LoadedTournament) -> dict[str, Any]:
    tournament, pairings = loaded.tournament, loaded.pairings
    return summary_fields(tournament) | {
        "previous_season": tournament.previous_id,
        "next_season": Tournament.objects.filter(previous=tournament).values_list("pk", flat=True).first(),
        "round_count": loaded.round_count,
        "winners": [loaded.names[entrant] for entrant in winners(loaded)],
        "standings": [_standing(loaded, row) for row in standings(loaded)],
        "rounds": [_round(each) for each in loaded.rounds],
        "games": [_game(loaded, each) for each in pairings if each.game_id],
        "byes": [_bye(loaded, each) for each in pairings if len(each.seated) == 1],
        "planned": [_planned(loaded, each) for each in pairings if each.state == Pairing.State.WAITING],
    }


def _standing(loaded: LoadedTournament, row: Standing) -> dict[str, Any]:
    return {
        "place": row.place,
        "name": loaded.names[row.entrant],
        "points": _number(row.points),
        "games": row.games,
        "wins": row.wins,
        "rivals_points": _number(row.rivals_points),
        "score_share": _number(row.score_share),
        "stage": row.stage + 1,
        "group": row.group + 1,
        "group_place": row.group_place,
        "move": row.move or None,
        "left": loaded.entrants[row.entrant].state if row.has_left else None,
        "entrant": row.entrant,
    }


def _round(round_: Round) -> dict[str, Any]:
    return {
        "number": round_.number,
        "stage": round_.stage + 1,
        "state": round_.state if round_.state in (Round.State.PLANNED, Round.State.ENDED) else Round.State.PLAYING,
        "started_at": round_.started_at,
        "ends_at": round_.ended_at or round_.ends_at,
    }


def _game(loaded: LoadedTournament, pairing: Pairing) -> dict[str, Any]:
    return {
        "id": pairing.game_id,
        **_round_and_group(pairing),
        "seats": [loaded.names[entrant] for entrant in pairing.seated],
        "results": _results(loaded, pairing) or None,
        "corrected": pairing.correction is not None,
    }


def _bye(loaded: LoadedTournament, pairing: Pairing) -> dict[str, Any]:
    result = _results(loaded, pairing)[pairing.entrants.index(pairing.seated[0])]
    return {**_round_and_group(pairing), "name": result["name"], "points": result["points"]}


def _planned(loaded: LoadedTournament, pairing: Pairing) -> dict[str, Any]:
    playing = (entrant for entrant in pairing.entrants if loaded.entrants[entrant].playing)
    return {**_round_and_group(pairing), "seats": [loaded.names[entrant] for entrant in playing]}


def _round_and_group(pairing: Pairing) -> dict[str, int]:
    return {"round": pairing.round.number, "stage": pairing.round.stage + 1, "group": pairing.group + 1}


def _results(loaded: LoadedTournament, pairing: Pairing) -> list[dict[str, Any]]:
    return [
        {
            "name": loaded.names[each.entrant],
            "place": each.place,
            "points": _number(each.points),
            "score": each.score,
            "outcome": each.outcome,
        }
        for each in scored(pairing, loaded.tournament.table)
    ]


def _number(value: float) -> float:
    """Return 3 for 3.0, and four decimals of a fraction."""
    return int(value) if value == int(value) else round(value, 4)
