"""Tests the commands `newtournament` and `endtournament`."""

import io
import json
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.engine import CLASSIC
from games.models import Club, Game, Member, Player, Tournament
from games.tournaments import creation, progress
from games.tournaments.options import Options
from tests.support.in_process import mails, run_due_tasks
from tests.support.scenarios import confirmed_player
from tests.support.tournaments import play_round

pytestmark = pytest.mark.django_db

ROSTER = "name,email\n" + "".join(f"{name},{name.lower()}@example.org\n" for name in ("Ada", "Ben", "Cleo", "Dan"))


@pytest.fixture
def newtournament(monkeypatch):
    """Return a function that runs the command with a roster on standard input."""

    def run(options, roster=ROSTER, name="Office league", file="-"):
        data = roster if isinstance(roster, bytes) else roster.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        call_command("newtournament", name, file, *options.split())

    return run


def test_it_prints_only_the_url_and_the_first_round_is_dealt_with_no_worker(newtournament, capsys, client):
    newtournament("--format round-robin")
    printed = capsys.readouterr()
    assert re.fullmatch(r"http://testserver/tournaments/\w{20}/\n", printed.out)
    assert "line 3: Ben <ben@example.org>" in printed.err and "Each meets every rival once." in printed.err
    data = json.loads(client.get(f"{printed.out.strip()}standings.json").content)
    assert (data["state"], len(data["games"]), len(data["standings"])) == ("running", 2, 4)
    run_due_tasks()
    assert [len(mails(name, "turn")) for name in ("ada", "ben", "cleo", "dan")].count(1) == 2


def test_it_waits_for_a_worker_that_took_the_tournament_and_died(newtournament, monkeypatch, clock):
    start = creation.start

    def start_and_take(tournament):
        start(tournament)
        Tournament.objects.update(due_at=timezone.now() + progress.RETRY_AFTER)

    monkeypatch.setattr(creation, "start", start_and_take)
    monkeypatch.setattr("time.sleep", lambda _seconds: clock.skip(seconds=10))
    newtournament("--format swiss")
    assert Game.objects.count() == 2


def test_every_option_reaches_the_tournament(newtournament):
    newtournament(
        "--format League --table 3 --rounds 1 --rules classic --clock 12h --round-length 2w --on-timeout forfeit "
        "--skip-weekends --no-undo --hints --seasons 3 --division 6 --promoted 1 --language fa "
        "--organiser olga@example.org --organiser Ada@example.org"
    )
    tournament, two_weeks = Tournament.objects.get(), int(timedelta(weeks=2).total_seconds())
    chosen = Options("league", 3, 1, two_weeks, 3, 6, 1, CLASSIC, 12 * 3600, True, "forfeit", False, True)
    assert (Options.of(tournament), tournament.entrants.count()) == (chosen, 4)
    assert {each.player.name for each in Member.objects.filter(organiser=True)} == {"Olga", "Ada"}
    assert {player.language for player in Player.objects.all()} == {"fa"}


def test_it_says_who_keeps_the_name_of_their_account(newtournament, capsys):
    confirmed_player("ada")
    newtournament("--format ladder", ROSTER.replace("Ada,", "Countess,"))
    assert "ada@example.org has an account, and plays under its name: Ada" in capsys.readouterr().err


def test_every_bad_row_is_named_and_nothing_starts(newtournament, capsys):
    with pytest.raises(CommandError, match=r"nothing was started.*line 6 and 1 more"):
        newtournament("--format swiss", f"{ROSTER}Eve,eve.example.org\nFay,\n")
    printed = capsys.readouterr()
    assert re.findall(r"Bad row on line (\d), “(\w+)", printed.err) == [("6", "Eve"), ("7", "Fay")]
    assert (printed.out, Player.objects.count(), Club.objects.count()) == ("", 0, 0)


def test_a_dry_run_shows_the_plan_and_needs_no_database(newtournament, capsys, django_assert_num_queries):
    with django_assert_num_queries(0):
        newtournament("--format swiss --rounds 5 --dry-run")
    printed = capsys.readouterr()
    assert printed.out == "" and "4 players." in printed.err and "some must meet twice" in printed.err


@pytest.mark.parametrize(
    ("options", "given", "cause"),
    [
        ("--format swiss --table 5", {}, "seats 2, 3 or 4"),
        ("--format swiss --rounds 0", {}, "from 1 to 50 rounds"),
        ("--format ladder --rounds 3", {}, "A ladder has no rounds"),
        ("--format ladder --on-timeout nothing", {}, "always forfeits"),
        ("--format swiss --seasons 2", {}, "--seasons needs --format league"),
        ("--format swiss --clock none", {}, "such as 90m"),
        ("--format swiss --organiser olga", {}, "--organiser: It has no mail address"),
        ("--format swiss", {"name": " "}, "cannot be empty"),
        ("--format swiss", {"file": "/no/such/roster.csv"}, "cannot read"),
        ("--format swiss", {"roster": "name,email\n"}, "names nobody"),
        ("--format swiss", {"roster": "ada@example.org"}, "at least 2 players, not 1"),
        ("--format swiss", {"roster": b"PK\x03\x04"}, "CSV UTF-8"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_stores_nothing(newtournament, options, given, cause):
    with pytest.raises(CommandError, match=cause):
        newtournament(options, **given)
    assert not Player.objects.exists() and not Club.objects.exists()


def test_the_operator_ends_a_league_by_any_seasons_url(newtournament, capsys):
    newtournament("--format league --rounds 1")
    url = capsys.readouterr().out.strip()
    play_round(Tournament.objects.get().pk)
    call_command("endtournament", url)
    run_due_tasks()
    assert list(Tournament.objects.values_list("state", flat=True)) == ["finished", "finished"]
    call_command("endtournament", url.split("/")[-2])
    assert capsys.readouterr().out.splitlines()[-1] == "It is over already."
    with pytest.raises(CommandError, match="no tournament"):
        call_command("endtournament", "spring")
