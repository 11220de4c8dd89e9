"""Tests that `audit` finds standings that differ from the histories, and that a backup holds a whole tournament."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.jobs.sweep import sweep
from games.models import Club, Entrant, LogEntry, Member, Pairing, Round, Tournament
from games.ops.tournament_audit import audit_tournament
from games.tournaments import organising
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support.clubs import invite, new_club, row_of
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.restoring import go_back_to, make_backup
from tests.support.tournaments import log_of, member, play_round, play_to_the_end, start_tournament, table

pytestmark = pytest.mark.usefixtures("clock")


def swap(column):
    pairing = Pairing.objects.order_by("pk").first()
    Pairing.objects.filter(pk=pairing.pk).update(**{column: getattr(pairing, column)[::-1]})


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda: swap("results"), "the result of game"),
        (lambda: swap("seated"), "does not seat the players who were paired"),
        (lambda: Pairing.objects.update(entrants=[0, 0]), "a player who was not paired"),
        (lambda: Pairing.objects.update(correction=[2, 1]), "a correction that is not in the log"),
        (lambda: Pairing.objects.update(state="playing", results=[]), "although the round has ended"),
        (lambda: Entrant.objects.update(place=1), "is stored as 1, and should be 2"),
        (lambda: Tournament.objects.update(rounds_ended=2), "2 rounds are counted as ended"),
    ],
)
def test_audit_names_what_differs(damage, fault):
    tournament = start_tournament(2)
    play_round(tournament)
    call_command("audit", stdout=StringIO())
    damage()
    with pytest.raises(CommandError):
        call_command("audit", stdout=(printed := StringIO()))
    assert f"tournament {tournament}: " in printed.getvalue() and fault in printed.getvalue()


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("first_era_afterwards")
def test_a_restored_tournament_is_whole_keeps_the_time_that_its_round_had_left_and_runs_to_its_end(clock):
    def rows():
        return [list(model.objects.order_by("pk").values()) for model in (Club, Member, Entrant, Pairing)]

    tournament = start_tournament(4)
    play_round(tournament)
    organising.correct_result(member(tournament, "Olga"), tournament, Pairing.objects.earliest("pk").pk, [1, 1])
    sweep()
    before, log, standings, backup = rows(), log_of(tournament), table(tournament), make_backup()
    play_round(tournament)
    clock.skip(days=40)
    go_back_to(backup)
    assert rows() == before and table(tournament) == standings and log_of(tournament)[:-1] == log
    assert LogEntry.objects.latest("pk").kind == "outage"
    assert Round.objects.get(state="playing").ends_at == timezone.now() + timedelta(days=28)
    play_to_the_end(tournament)
    assert Tournament.objects.get().state == "finished" and not audit_tournament(tournament)


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("first_era_afterwards")
def test_after_a_restore_those_whose_answers_are_lost_are_asked_again_and_a_ladder_is_shown(clock):
    start_tournament(3, "ladder")
    organiser = new_club("olga", "ada")
    tournament = create_tournament(organiser.club, "Cup", Options("swiss"), by=organiser)
    invite(organiser, "ben")
    sweep()
    run_due_tasks()
    backup = make_backup()
    clock.skip(days=40)
    go_back_to(backup)
    again = [("ada", "entry"), ("ben", "club-invitation"), ("p01", "ladder")]
    assert [len(mails(name, kind)) for name, kind in again] == [2, 2, 2]
    assert Tournament.objects.get(pk=tournament.pk).starts_at == timezone.now() + timedelta(days=7)
    reply(last_mail("ben"), "yes")
    assert row_of(organiser, "ben").active
