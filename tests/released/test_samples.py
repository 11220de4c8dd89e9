"""Tests that what each release stored and mailed still opens. The numbered folders never change.

Each is named for its database format. Backups are at format 1 in all, and records too, but for those with a module.
Format 8 has the tables of 7, and adds the games with a module.
"""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from games.core.loaded_game import load_game
from games.records import export, importer
from tests.support.received_mail import Mail
from tests.support.service import WEB, Service

HERE = Path(__file__).parent
every_format = pytest.mark.parametrize("samples", [HERE / name for name in "1234567"], ids=lambda path: path.name)
MODULE_RECORDS = ("record.json", "posts-record.json")  # of format 8
READ_WHAT_WAITS = """
from games.mail.inbound import routing
from games.models import HeldCommands, IncomingMail, StandInDelay
for address in {addresses}:
    route = routing.route_by_token(routing.tag_of(address))
    mail = IncomingMail(seat_id=route.seat_id, position=route.position, notice_id=route.notice_id)
    notice = routing.notice_replied_to(mail)
    print(len(notice.shown) if notice.kind == "digest" else HeldCommands.objects.get(pk=notice.held).commands)
print(StandInDelay.objects.get(player__stand_in_only_in__isnull=False).player.name)
"""
READ_FORMAT_4 = """
from games.core.eras import current_era
from games.mail.inbound.process import process_waiting_mail
from games.mail.oauth.grant import access_token
from games.models import Erasure, FollowUp, Game, Incident, Move, Seat
from games.privacy.erasure import finish_erasure
print(current_era() > 0, access_token(), Incident.objects.get().kind, Game.objects.exclude(untold="").count())
process_waiting_mail(Seat.objects.get(player__name="Gus").pk)
finish_erasure(Erasure.objects.get().pk)
print(FollowUp.objects.get().kind, [Move.objects.get(game__seats__player__name=name).text for name in ("Gus", "Jon")])
"""
READ_FORMAT_5 = """
from games.channels.push import crypto
from games.models import Game, PushDevice, Seat
device = PushDevice.objects.get()
print(Game.objects.exclude(title="").get().title, Seat.objects.filter(accepted_by_link=True).count())
player = device.player
print(player.name, player.push_first, player.goes_to_next_game, crypto.is_server_key(device.server_key))
print(Seat.objects.get(dropped_plan__isnull=False).dropped_plan["choices"], Seat.objects.get(undo_refused_by=1).number)
"""
READ_FORMAT_6 = """
from games.core import tokens
from games.models import Tournament
from games.tournaments.loaded import load_tournament
from games.tournaments.standings import standings
league = load_tournament(Tournament.objects.get(format="league", allows_undo=False).pk)
print(*(f"{{league.names[row.entrant]}} {{row.points}}" for row in standings(league)))
print(league.tournament.log.get(kind="corrected").reason, *(each.state for each in league.rounds))
print(tokens.verify_member("{token}", tokens.Purpose.MEMBER_LINK).address)
"""
READ_FORMAT_7 = """
from games.bots.review.findings import Findings
from games.models import Game, MailedPuzzle, PuzzleSubscription, Review, StoredPuzzle
from games.puzzles import stock
review = Review.objects.get()
worst = Findings.from_data(review.findings).worst(0)[0]
print(review.version, worst.number, worst.mark, bool(worst.reason))
print(Game.objects.get(guided=False, continued_at=21).moves.get(bot_version__isnull=False).bot_version)
print(Game.objects.filter(guided=True).count(), PuzzleSubscription.objects.count())
print(MailedPuzzle.objects.get(player__name="Lou").outcome, bool(stock.find(StoredPuzzle.objects.get().pk).winning))
"""


def from_its_database(service, samples):
    data = Path(service.env["SPLENDOR_DATA"])
    data.mkdir()
    service.env.pop("DATABASE_URL", None)
    (data / "splendor.sqlite3").write_bytes(gzip.decompress((samples / "splendor.sqlite3.gz").read_bytes()))
    shutil.copy(samples / "test-key", data / "secret-key")


def from_its_backup(service, samples):
    service.run("restore", str(samples / "backup.gz")).check_returncode()


# A sample's database is an SQLite file, whatever DATABASE_URL says.
both_ways = pytest.mark.parametrize(
    "restore", [pytest.param(from_its_database, marks=pytest.mark.sqlite_only), from_its_backup]
)


def holds(newer, older):
    """A later release may add keys to a record."""
    return {key: newer[key] for key in older} == older


@every_format
@both_ways
def test_a_site_opens_whole_and_its_mailed_link_and_reply_address_work(tmp_path, restore, samples):
    service, turn = Service(tmp_path), Mail("ada@example.org", (samples / "turn.eml").read_bytes())
    restore(service, samples)
    assert holds(
        json.loads(service.run("export", turn.game).stdout), json.loads((samples / "record.json").read_bytes())
    )
    assert service.run("audit").returncode == 0
    with service:
        link = next(line for line in turn.text.splitlines() if "/play/" in line)
        assert b"Your turn" in WEB.open(service.url + link[link.index("/play/") :]).read()
        service.reply(turn, "reserve deck 3")
        service.sink.wait("sara@example.org", "turn", turn.position + 1)


@both_ways
def test_format_3_keeps_a_digests_games_a_held_command_and_a_delayed_stand_in(tmp_path, restore):
    service, samples = Service(tmp_path), HERE / "3"
    service.sink.stop()
    restore(service, samples)
    service.run("migrate").check_returncode()
    addresses = [Mail("", (samples / name).read_bytes()).reply_to for name in ("digest.eml", "confirm-account.eml")]
    done = service.run("shell", "--no-imports", "-c", READ_WHAT_WAITS.format(addresses=addresses))
    assert done.stdout.splitlines() == ["2", "[['digest', '09:00']]", "Cleo"], done.stderr


@pytest.mark.sqlite_only
def test_format_4_keeps_its_era_tokens_and_incident_and_finishes_an_excerpt_and_an_erasure(tmp_path):
    service = Service(tmp_path, EMAIL_URL=None, SPLENDOR_OAUTH_PROVIDER="google", SPLENDOR_OAUTH_CLIENT_ID="sample")
    service.sink.stop()
    from_its_database(service, HERE / "4")
    service.run("migrate").check_returncode()
    done = service.run("shell", "--no-imports", "-c", READ_FORMAT_4)
    expected = ["True an-access-token blocked 1", "back ['reserve deck 2', 'resign seat 0']"]
    assert done.stdout.splitlines() == expected, done.stderr


@both_ways
def test_format_5_keeps_a_title_a_push_device_and_what_a_table_tells(tmp_path, restore):
    service = Service(tmp_path)
    service.sink.stop()
    restore(service, HERE / "5")
    service.run("migrate").check_returncode()
    done = service.run("shell", "--no-imports", "-c", READ_FORMAT_5)
    assert done.stdout.splitlines() == ["Friday club 2", "Kim True True True", "['reserve 31'] 0"], done.stderr


@both_ways
def test_format_6_keeps_a_league_an_invitation_and_a_ladder_whose_mail_still_challenges(tmp_path, restore):
    service, samples = Service(tmp_path), HERE / "6"
    restore(service, samples)
    service.run("migrate").check_returncode()
    token = re.search(r"/member/(\w+)/", Mail("", (samples / "club-invitation.eml").read_bytes()).text)[1]
    done = service.run("shell", "--no-imports", "-c", READ_FORMAT_6.format(token=token))
    expected = ["Lou 1.0 Kim 0.5 Noor 0.5 Max 0.0", "Agreed a draw ended playing planned", "uma@example.org"]
    assert done.stdout.splitlines() == expected, done.stderr
    with service:
        service.reply(Mail("raj@example.org", (samples / "ladder.eml").read_bytes()), "challenge Pia")
        assert "You are challenged" in service.sink.wait("pia@example.org", "round").subject


@both_ways
def test_format_7_keeps_a_review_a_lesson_and_puzzles_whose_mail_is_still_answered(tmp_path, restore):
    service, samples = Service(tmp_path), HERE / "7"
    restore(service, samples)
    service.run("migrate").check_returncode()
    done = service.run("shell", "--no-imports", "-c", READ_FORMAT_7)
    assert done.stdout.splitlines() == ["master 1 13 blunder True", "master 1", "1 2", "right True"], done.stderr
    with service:
        service.reply(Mail("kim@example.org", (samples / "puzzle.eml").read_bytes()), "puzzles off")
        assert "Switched off" in service.sink.wait("kim@example.org", "puzzle-answer").subject


@both_ways
def test_format_8_keeps_a_game_of_cities_and_one_of_trading_posts_whose_mails_are_still_answered(tmp_path, restore):
    service, samples = Service(tmp_path), HERE / "8"
    cities = Mail("ada@example.org", (samples / "turn.eml").read_bytes())
    posts = Mail("kim@example.org", (samples / "posts-turn.eml").read_bytes())
    restore(service, samples)
    exported = service.run("export", cities.game, posts.game).stdout.splitlines()
    for line, name in zip(exported, MODULE_RECORDS, strict=True):
        assert holds(json.loads(line), json.loads((samples / name).read_bytes()))
    assert service.run("audit").returncode == 0
    with service:
        assert b"City 11" in WEB.open(service.url + re.search(r"/play/\w+/", cities.text)[0]).read()
        service.reply(cities, "reserve deck 3")
        service.reply(posts, "buy 6 take white return gold")
        service.sink.wait("sara@example.org", "turn", cities.position + 1)
        service.sink.wait("lou@example.org", "turn", posts.position + 1)


@pytest.mark.django_db
@pytest.mark.sqlite_only
@pytest.mark.parametrize("name", MODULE_RECORDS)
def test_a_record_with_a_module_is_imported_whole(name):
    record = json.loads((HERE / "8" / name).read_bytes())
    assert holds(export.full_record(load_game(importer.store(importer.validate(record)))), record)


@every_format
@pytest.mark.sqlite_only
def test_a_record_is_imported_whole(tmp_path, samples):
    service, record = Service(tmp_path), (samples / "record.json").read_text("utf-8")
    service.sink.stop()
    service.run("import", "-", stdin=record).check_returncode()
    assert holds(json.loads(service.run("export").stdout), json.loads(record))
