"""Tournaments in each format and state, for the tests that visit every page or send every form."""

from games.core import links
from games.models import Pairing
from games.roster.rows import Person
from games.tournaments import ladder, organising
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options

from .clubs import invite, new_club, row_of
from .in_process import run_due_tasks
from .tournaments import entrant_id, member, play_round, running_games, start_tournament, win

NAMES = {
    "en": ["Noor", "Bartholomew Featherstone", "Cleo", "Yusuf", "Ines", "Kofi", "Greta", "Hana"],
    "fa": ["نور", "امیرحسین طباطبایی‌نژاد", "سارا", "Yusuf", "مینا", "کاوه", "گلاره", "هانا"],
}


def tournament_pages(language):
    """Set tournaments up. Return their organiser, the pages that anyone can open, and the organiser's, by name."""
    organiser = new_club("olga", "kim", name="Harbour Street", language=language)
    roster = [Person(name, f"p{at:02}@example.org", language) for at, name in enumerate(NAMES[language])]
    invite(organiser, "lars")
    upcoming = create_tournament(organiser.club, "Spring", Options("swiss"), by=organiser, plays=True).pk
    league = start_tournament(roster, "league", division_size=4, promoted=1, allows_undo=False)
    swiss = start_tournament(roster[:7], "swiss", table=3, round_count=2)
    rungs = start_tournament(roster[:5], "ladder")
    for tournament_id in (league, league, swiss, swiss):
        play_round(tournament_id)
    for challenger, rival in (("p03", "p01"), ("p02", "p00")):
        ladder.challenge(member(rungs, challenger), rungs, entrant_id(rungs, rival))
    win(game := running_games(rungs)[0], game.names[0])
    corrected = Pairing.objects.filter(round__tournament=league).earliest("pk").pk
    organising.correct_result(member(league, "olga"), league, corrected, [1, 1])
    run_due_tasks()
    for_anyone = {
        "tournament-asked": links.member(row_of(organiser, "kim"), upcoming),
        "tournament-league": links.member(member(league, "p01"), league),
        "tournament-won": f"/tournaments/{swiss}/",
        "tournament-ladder": links.member(member(rungs, "p04"), rungs),
        "tournament-game": links.seat(running_games(league)[0].seats[0]),
    }
    for_organiser = {
        "new-tournament": "/tournaments/new/",
        "tournament-open": f"/tournaments/{upcoming}/",
        "tournament-manage": f"/tournaments/{league}/manage/",
        "tournament-correct": f"/tournaments/{league}/manage/?result={corrected}",
    }
    return organiser.player, for_anyone, for_organiser
