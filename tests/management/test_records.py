"""Tests the commands `replay`, `import`, `export` and `newgame`."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.core.loaded_game import load_game
from games.models import Game, Player
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks

SEATS = [{"name": "Ada", "email": "ada@example.org"}, {"name": "سارا", "email": "sara@example.org", "language": "fa"}]
GOOD = recorded() | {"moves": recorded()["moves"][:3], "seats": SEATS}


def splendor(*args):
    call_command(*args, stdout=(out := io.StringIO()))
    return out.getvalue().splitlines()


@pytest.fixture
def records_file(tmp_path):
    def write(*records):
        (tmp_path / "records.jsonl").write_text("\n".join(map(json.dumps, records)))
        return str(tmp_path / "records.jsonl")

    return write


def test_replay_prints_a_result_a_line_and_fails_if_any_record_does(records_file, capsys):
    with pytest.raises(SystemExit, match="1"):
        call_command(
            "replay", records_file(GOOD | {"moves": ["Take R, G, U", "buy 77"]}, GOOD | {"moves": ["get 2 red"]})
        )
    broken, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert broken["error"]["move"] == 2 and "Card 77 costs" in broken["error"]["reason"]
    assert good == {
        "moves": ["take red red"],
        "after": [{"bank": [4, 4, 4, 2, 4, 5], "tokens": [0, 0, 0, 2, 0, 0], "points": 0}],
        "points": [0, 0],
        "winners": [],
    }


@pytest.mark.django_db
def test_an_unfinished_import_goes_on_and_a_finished_one_mails_nobody(records_file):
    running, finished = splendor("import", records_file(GOOD, GOOD | {"moves": recorded()["moves"]}))
    run_due_tasks()
    assert [(mail.kind, mail.position) for mail in mails("ada") + mails("sara")] == [("start", 3), ("turn", 3)]
    assert running == f"http://testserver/games/{last_mail('ada').game}/"
    assert load_game(finished.split("/")[-2]).game.status == "finished"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("flaw", "message"),
    [
        ({"moves": ["take red red", "take red red"]}, "record 2, move 2: Two of one colour"),
        ({"moves": ["take red red", 17]}, "record 2, move 2: a move must be a string"),
        ({"players": 5}, "2 to 4 players"),
        ({"players": True}, '"players"'),
        ({"rules": "mine"}, '"rules" must be'),
        ({"deal": None}, '"deal" must be'),
        ({"deal": GOOD["deal"] | {"nobles": [1, 1, 2]}}, "different numbers"),
        ({"deal": GOOD["deal"] | {"decks": [[1] * 40, [], []]}}, "card 1 is there twice"),
        ({"seats": SEATS[:1]}, '"seats" must be a list of 2'),
        ({"seats": [SEATS[0], {"email": "ADA@example.org"}]}, "seat 1: its address has a seat already"),
        ({"seats": [SEATS[0], {"email": "a@example.org\r\nBcc: b@example.org"}]}, "not a mail address"),
        ({"seats": [SEATS[0], {"email": "play+x@splendor.example"}]}, "service's own"),
        ({"seats": [SEATS[0], SEATS[1] | {"name": "x" * 41}]}, "at most 40"),
        ({"seats": [SEATS[0], SEATS[1] | {"name": "visit spam.example"}]}, "cannot hold a link"),
        ({"seats": [SEATS[0], SEATS[1] | {"language": "tlh"}]}, '"language" must be one of'),
        ({"seconds_per_move": -1}, '"seconds_per_move"'),
        ({"chat": [{"seat": 9, "text": "hi"}]}, "chat line 1"),
        ({"format": 3}, "newer format"),
    ],
)
def test_a_bad_record_gets_one_line_and_nothing_is_stored(records_file, flaw, message):
    with pytest.raises(CommandError, match=message) as error:
        splendor("import", records_file(GOOD, GOOD | flaw))
    assert str(error.value).startswith("record 2") and "\n" not in str(error.value)
    assert not Game.objects.exists() and not Player.objects.exists()


@pytest.mark.django_db
def test_export_then_import_keeps_undos_resignations_stand_ins_plans_and_chat(records_file, clock):
    loaded, turn = import_game(recorded(3)), last_mail("ada")
    reply(turn, "say سلام, all\n\ntake white blue green")
    reply(turn, "undo")
    clock.live(days=3, step=86400)
    reply(last_mail("cleo"), "resign")
    reply(last_mail("cleo"), "confirm resign")
    reply(last_mail("ada"), "plan reserve deck 1")
    [record] = map(json.loads, splendor("export", loaded.game.pk))
    assert (record["moves"][1], record["moves"][3], record["stand_in_moves"]) == ("undo to 0", "resign seat 2", [3])
    assert record["chat"][0]["text"] == "سلام, all" and record["seats"][0]["plan"] == [["reserve deck 1"]]
    [url] = splendor("import", records_file(record))
    assert json.loads(splendor("export", url)[0]) == record


@pytest.mark.django_db
def test_newgame_seats_people_and_bots():
    [url] = splendor("newgame", "bot:easy", "Ada L <Ada@Example.org>", "ben@example.org", "--rules", "classic")
    run_due_tasks()
    loaded = load_game(url.split("/")[-2])
    assert (loaded.names, loaded.game.rule_set.name) == (["Easy bot", "Ada L", "Ben"], "classic")
    assert (last_mail("ada").kind, last_mail("ben").kind, loaded.game.rated) == ("turn", "start", False)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "args",
    [
        ["newgame", "ada@example.org"],
        ["newgame", "ada@example.org", "ADA@example.org"],
        ["newgame", "ada@example.org", "ben"],
        ["newgame", "bot", "bot:hard"],
        ["newgame", "ada@example.org", "bot", "--clock", "soon"],
        ["export", "nosuchgame"],
        ["import", "/no/such/file"],
    ],
)
def test_bad_arguments_are_refused_and_store_nothing(args):
    with pytest.raises(CommandError):
        splendor(*args)
    assert not Player.objects.exists()
