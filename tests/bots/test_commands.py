"""Tests for the `hint` and `arena` management commands."""

import json
import subprocess
import sys
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.bots import choose
from games.engine import HOUSE, Deal, History, legal_moves
from games.records.replay import history_of
from tests.support.cases import recorded

DEAL = Deal.shuffled(HOUSE, 2, Random(1))


def record(*moves):
    return json.dumps({"rules": "house", "players": 2, "deal": DEAL.to_data(), "moves": moves}) + "\n"


def printed(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue().splitlines()


def test_hint_answers_each_line_before_the_next_is_written(tmp_path, monkeypatch):
    monkeypatch.setenv("SPLENDOR_DATA", str(tmp_path))
    command = [sys.executable, "-c", "from splendor_site.cli import main; main()", "hint", "-", "--level", "easy"]
    history = History.begin(HOUSE, 2, DEAL)
    with subprocess.Popen([*command, "--seed", "5"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as hint:
        for _ in range(6):
            hint.stdin.write(record(*map(str, history.entries)))
            hint.stdin.flush()
            move = choose(history.view(history.state.mover), "easy", 5)
            assert hint.stdout.readline() == f"{move}\n"
            history = history.then(move)
    assert hint.returncode == 0
    assert not list(tmp_path.glob("*.sqlite*"))


def test_hint_gives_a_broken_or_finished_record_its_line_and_goes_on(tmp_path):
    file, out = tmp_path / "games.jsonl", StringIO()
    file.write_text(record("pass") + record("resign seat 0") + record())
    with pytest.raises(SystemExit, match="1"):
        call_command("hint", str(file), stdout=out)
    broken, finished, move = out.getvalue().splitlines()
    assert json.loads(broken)["error"]["move"] == 1
    assert "over" in json.loads(finished)["error"]["reason"]
    assert move == str(choose(History.begin(HOUSE, 2, DEAL).view(0), "medium", 0))


def test_the_arena_plays_whole_deals_and_reports_both_sides():
    title, _, first, second, *_ = printed("arena", "greedy", "greedy", "--games=2", "--players=3", "--rules=classic")
    assert title == "3 games, 3 players, classic rules, seed 1"
    assert first.split()[:2] == ["greedy", "33.3%"]
    assert second.split()[:2] == ["greedy", "66.7%"]


@pytest.mark.parametrize(("rules", "goal"), [("house+cities", "a city"), ("classic+posts", "15 points")])
def test_the_arena_counts_the_turns_to_a_modules_goal(rules, goal):
    title, heading, first, *_, last = printed("arena", "greedy", "greedy", "--games=4", f"--rules={rules}")
    assert title == f"4 games, 2 players, {rules} rules, seed 1"
    assert f"turns to {goal}" in heading
    assert f"Games took {first.split()[5]} rounds" in last


@pytest.mark.parametrize("rules", ["house+cities", "classic+posts"])
def test_hint_reads_a_record_with_a_module(tmp_path, rules):
    whole = recorded(2, rules)
    unfinished = {**whole, "moves": whole["moves"][:-4]}
    (file := tmp_path / "game.json").write_text(json.dumps(unfinished))
    assert printed("hint", str(file))[0] in map(str, legal_moves(history_of(unfinished).state))


@pytest.mark.parametrize(
    ("option", "cause"), [("--games=0", "from 1 to"), ("--rules=chess", "classic"), ("--rules={", "not valid JSON")]
)
def test_the_arena_names_what_is_wrong_with_an_option(option, cause):
    with pytest.raises(CommandError, match=cause):
        printed("arena", "easy", "hard", option)
