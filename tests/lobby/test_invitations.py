"""Tests of inviting, joining, starting and cancelling a game, of `new` by mail, and of rematches."""

from datetime import timedelta

import pytest

from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.engine import HOUSE
from games.jobs.cleanup import clean_up
from games.lobby import hosting
from games.mail.inbound import inbox
from games.models import Game, Player
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in, rated_game, send_new_mail
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


def invite(*names, host="ada", open_seats=0, **options):
    addresses = [f"{name}@example.org" for name in names]
    loaded = hosting.host_game(confirmed_player(host), HOUSE, addresses, [], open_seats, client="test", **options)
    run_due_tasks()
    return loaded.game.pk


def test_the_game_starts_when_all_have_accepted_by_reply_or_by_link(client):
    game = invite("ben", "cleo")
    reply(last_mail("ben"), "Accept!")
    path = link_in(last_mail("cleo"), "/invitation/")
    client.get(path)
    assert load_game(game).game.status == "open"
    client.post(path, {"name": "Cleopatra"})
    run_due_tasks()
    assert load_game(game).names == ["Ada", "Ben", "Cleopatra"]
    assert [last_mail(name).kind for name in ("ada", "ben", "cleo")] == ["turn", "start", "start"]


def test_the_host_starts_with_those_who_accepted_and_a_latecomer_is_told():
    game = invite("ben", "cleo")
    reply(last_mail("ben"), "accept")
    reply(last_mail("ben"), "start")
    assert "Only the host" in last_mail("ben").words
    reply(last_mail("ada"), "start")
    reply(last_mail("cleo"), "accept")
    assert load_game(game).names == ["Ada", "Ben"]
    assert "gone on without you" in last_mail("cleo").words


def test_the_host_cancels_and_only_those_who_accepted_hear_of_it():
    invite("ben", "cleo")
    reply(last_mail("ben"), "accept")
    reply(last_mail("ada"), "cancel")
    assert (last_mail("ben").kind, last_mail("cleo").kind) == ("cancelled", "invitation")


def test_a_game_that_never_fills_is_cancelled(clock):
    game = invite("ben")
    clock.skip(days=15)
    clean_up()
    assert load_game(game).game.status == "cancelled"


def test_a_shared_link_seats_a_signed_in_friend_once():
    game = invite(open_seats=1)
    for name in ("ben", "ben", "cleo"):
        client_of(confirmed_player(name)).post(f"/games/{game}/join/")
    assert (load_game(game).names, load_game(game).game.status) == (["Ada", "Ben"], "running")


def test_an_unconfirmed_address_gets_one_invitation_and_the_others_once_it_has_answered():
    invite("dara")
    invite("dara", "dara+again", host="ben")
    assert len(mails("dara") + mails("dara+again")) == 1
    reply(last_mail("dara"), "accept")
    assert len(mails("dara", "invitation")) == 2


def test_a_block_holds_for_every_spelling_and_for_good(clock):
    invite("dara")
    reply(last_mail("dara"), "block")
    clock.skip(days=60)
    invite("dara", "dara+games", host="ben")
    assert (len(mails("dara", "invitation")), mails("dara+games")) == (1, [])


def test_a_hosts_invitations_are_capped():
    with pytest.raises(Declined, match="many invitations"):
        for number in range(11):
            invite(f"a{number}", f"b{number}", f"c{number}")
    assert Game.objects.count() == 10


def test_the_waiting_room_looks_the_same_for_a_known_address_and_hides_it_from_others(client):
    Player.objects.create(email="ben@example.org", name="Benedict", confirmed=True)
    game = invite("ben", open_seats=1)
    assert "Benedict" not in client_of(confirmed_player("ada")).get(f"/games/{game}/").text
    assert "ben@" not in client.get(f"/games/{game}/").text


def test_a_closed_site_invites_no_new_address(settings):
    settings.SIGN_UP_DOMAINS = ["example.com"]
    invite("dara")
    assert not mails("dara")


def test_new_by_mail_invites_nobody_until_its_sender_confirms():
    send_new_mail("Hi!\n\nnew classic\nbot hard", cc="Ben <ben@example.org>")
    assert not mails("ben") and "ben@" not in last_mail("ada").text
    reply(last_mail("ada"), "confirm")
    reply(last_mail("ben", "invitation"), "accept")
    loaded = load_game(Game.objects.get().pk)
    assert (sorted(loaded.names), loaded.game.rule_set.name) == (["Ada L", "Ben", "Hard bot"], "classic")
    assert loaded.game.running


@pytest.mark.parametrize(
    ("subject", "text", "bots", "language"),
    [
        ("New game", "bot", ["medium"], "en"),
        ("x", "new game with a hard bot", ["hard"], "en"),
        ("x", "بازی جدید ربات آسان", ["easy"], "fa"),
    ],
)
def test_new_is_read_in_a_subject_and_in_persian(subject, text, bots, language):
    send_new_mail(text, subject=subject)
    assert [seat.bot for seat in Game.objects.get().seats.exclude(bot="")] == bots
    assert last_mail("ada").message["Content-Language"] == language


def test_new_says_what_is_wrong_and_cannot_flood_a_forged_sender(clock):
    send_new_mail("new", cc=",".join(f"{name}@example.org" for name in "wxyz"))
    assert "at most 4 players" in last_mail("ada").words
    for _ in range(12):
        send_new_mail("new")
    assert len(mails("ada")) == 5
    clock.skip(seconds=timedelta(days=3).total_seconds())
    clean_up()
    assert not Game.objects.filter(status="open").exists()
    with pytest.raises(inbox.Rejected):
        send_new_mail("What is new with you?")


def test_a_rematch_rotates_the_first_seat():
    old = rated_game(confirmed_player("ada"), confirmed_player("ben"))
    reply(last_mail("ada", "result"), "rematch")
    reply(last_mail("ben", "invitation"), "accept")
    assert load_game(load_game(old.game.pk).game.rematch_id).names == ["Ben", "Ada"]
    assert last_mail("ben").kind == "turn"
