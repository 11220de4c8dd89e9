"""Tests of changing one's address: who can finish the change, what comes along, and what the player is told."""

import re

import pytest
from django.test import Client

from games.accounts.api_keys import authenticate_key, create_key
from games.clubs import founding, invitations, joining
from games.core import links, tokens
from games.engine import HOUSE
from games.lobby import blocking, hosting
from games.mail.inbound import inbox
from games.models import Player
from games.roster.rows import Person
from games.text import digits, use_language
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.page_forms import form_on
from tests.support.scenarios import confirmed_player, link_in, reload, send_move, send_new_mail
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db
OLD, NEW = "ada@example.org", "ada@example.net"


@pytest.fixture
def ada():
    return confirmed_player("ada")


@pytest.fixture
def laptop(ada):
    return client_of(ada)


def ask(client, address=NEW):
    """Ask for a change, and return the path of the mailed link."""
    client.post("/settings/", {"do": "address", "email": address})
    run_due_tasks()
    return link_in(last_mail(address, "new-address"), "/new-address/")


def change(client, address=NEW):
    page = client.post(ask(client, address), follow=True).text
    run_due_tasks()
    return page


def invite(*addresses, host="ben"):
    loaded = hosting.host_game(confirmed_player(host), HOUSE, addresses, [], 0, client="test")
    run_due_tasks()
    return loaded


def sign_in_link(client, address, **fields):
    client.post("/sign-in/", {"email": address, **fields})
    run_due_tasks()
    return link_in(last_mail(address, "sign-in"), "/sign-in/")


def code_in(text):
    return re.search(r"\b\d{8}\b", text)[0]


def address_of(player):
    return Player.objects.get(pk=player.pk).email


def test_the_old_mailbox_is_told_and_locked_out_and_the_turn_goes_to_the_new_one(laptop):
    import_game()
    old = last_mail(OLD)
    before = laptop.get(ask(laptop)).text
    assert all("in your old mailbox stop working" in page for page in (before, change(laptop)))
    assert (last_mail(OLD).kind, last_mail(NEW).kind, laptop.get("/my-games/").status_code) == ("moved", "turn", 200)
    assert Client().get(link_in(old, "/play/")).status_code == 404
    with pytest.raises(inbox.Rejected):
        reply(old, "reserve 31")


@pytest.mark.parametrize("by", ["link", "reply"])
def test_an_invitation_that_waits_at_the_new_address_is_the_players_and_its_mail_still_works(ada, laptop, by):
    loaded, invitation = invite(NEW), last_mail(NEW)
    assert "1 invitation was waiting" in change(laptop)
    assert loaded.game.pk in laptop.get("/my-games/").text
    assert (len(mails("ben")), len(mails(NEW, "invitation"))) == (1, 1)
    Client().post(link_in(invitation, "/invitation/")) if by == "link" else reply(invitation, "accept")
    assert reload(loaded).game.running and ada in [seat.player for seat in reload(loaded).seats]


def test_an_invitation_that_was_held_back_is_mailed(laptop):
    invite(NEW)
    held = invite(NEW, host="cleo")
    assert "2 invitations were waiting" in change(laptop)
    assert last_mail(NEW, "invitation").message["X-Splendor-Game"] == held.game.pk


def test_an_invitation_to_a_club_follows_too_with_its_link(ada, laptop):
    club = founding.found_club("Office", confirmed_player("ben"))
    invitations.invite(club.members.get(), [Person("", NEW)], client="test")
    token = tokens.for_member(club.members.get(address=NEW), tokens.Purpose.MEMBER_LINK)
    assert "invitation to a club" in change(laptop)
    member = tokens.verify_member(token, tokens.Purpose.MEMBER_LINK)
    assert (member.player, member.state) == (ada, "invited")


def test_a_game_that_the_new_address_asked_for_by_mail_can_still_be_confirmed(laptop):
    send_new_mail("new", sender=NEW, cc="ben@example.org")
    request = last_mail(NEW)
    change(laptop)
    reply(request, "confirm")
    assert "Ada invites you" in last_mail("ben").subject


def test_a_player_who_is_invited_at_both_addresses_keeps_one_seat(ada, laptop):
    loaded = invite(OLD, NEW)
    second = last_mail(NEW)
    assert "you keep only one" in change(laptop)
    assert [seat.player.email for seat in reload(loaded).seats] == ["ben@example.org", NEW]
    assert "no longer needed" in last_mail("ben").subject and "1 free seat" in last_mail("ben").words
    assert "Sign in to see your games" in Client().get(link_in(second, "/invitation/")).text


@pytest.mark.parametrize("asks_first", [True, False])
@pytest.mark.parametrize("others", [[], ["cleo@example.org"]])
def test_a_seat_that_was_accepted_at_the_new_address_comes_along_and_its_mail_still_works(
    ada, laptop, asks_first, others
):
    loaded, invitation = invite(NEW, *others), last_mail(NEW)
    path = asks_first and ask(laptop)
    reply(invitation, "accept")
    earlier = last_mail(NEW)
    assert "1 game that you joined" in laptop.post(path or ask(laptop), follow=True).text
    for other in others:
        reply(last_mail(other), "accept")
    send_move("ben", "reserve deck 1")
    reply(earlier, "board")
    reply(last_mail(NEW), "reserve deck 2")
    assert (address_of(ada), reload(loaded).seats[1].player, len(moves_of(loaded))) == (NEW, ada, 2)


def test_a_club_that_was_joined_at_the_new_address_comes_along(ada, laptop):
    club = founding.found_club("Office", confirmed_player("ben"))
    invitations.invite(club.members.get(), [Person("", NEW)], client="test")
    joining.accept(club.members.get(address=NEW))
    change(laptop)
    assert (address_of(ada), ada.memberships.get().state) == (NEW, "active")


def test_an_account_that_plays_against_the_player_or_has_finished_a_game_is_not_taken_over(ada, laptop):
    loaded = invite(NEW, host="ada")
    reply(last_mail(NEW), "accept")
    assert "account of its own" in change(laptop)
    reply(last_mail(NEW, "start"), "resign")
    reply(last_mail(NEW), "confirm resign")
    laptop.post("/settings/", {"do": "address", "email": NEW})
    run_due_tasks()
    assert "has a Splendor account already" in last_mail(NEW).subject
    assert address_of(ada) == OLD and reload(loaded).seats[1].player.email == NEW


def test_the_calendar_the_keys_and_a_block_outlive_two_changes(ada, laptop):
    feed, key = links.calendar(ada), create_key(ada, "mine")
    blocking.block(ada)
    for address in (NEW, "third@example.net"):
        assert "stay blocked" in change(laptop, address) and blocking.has_blocked(address)
        assert Client().get(feed).status_code == 200 and feed in laptop.get("/connections/").text
        assert authenticate_key(key) == ada
    assert ada.key not in laptop.post("/my-data/", {"do": "download"}).getvalue().decode()
    laptop.post("/settings/", {"do": "revoke", "sure": "on"})
    assert Client().get(feed).status_code == 404


@pytest.mark.parametrize("language", ["en", "fa"])
def test_another_browser_gets_a_code_that_finishes_the_change_in_the_first(ada, laptop, language):
    phone = Client()
    code = code_in(phone.get(ask(laptop)).text)
    assert code in last_mail(NEW).text and 'href="/new-address/"' in laptop.get("/settings/").text
    with use_language(language):
        form_on(laptop, "/new-address/").filled(code=f" {digits(code)} ").send(laptop)
    assert (address_of(ada), Player.objects.count(), phone.get("/my-games/").status_code) == (NEW, 1, 302)


def test_another_browser_finishes_the_change_once_it_is_signed_in_with_the_old_address(ada, laptop):
    phone, path = Client(), ask(laptop)
    phone.post(sign_in_link(phone, OLD))
    phone.post(path)
    assert address_of(ada) == NEW


def test_whoever_gets_a_mistyped_addresss_mail_learns_nothing_and_changes_nothing(ada, laptop):
    path = ask(laptop, "stranger@example.net")
    for stranger in (Client(), client_of(confirmed_player("eve"))):
        page = stranger.post(path)
        assert page.status_code == 403 and not any(word in page.text for word in (OLD, "Ada", ada.handle))
        stranger.post("/new-address/", {"code": code_in(page.text)})
    assert "new-address" not in laptop.post(sign_in_link(Client(), OLD, next=path)).url
    assert address_of(ada) == OLD


def test_codes_cannot_be_tried_for_long_and_the_link_still_works(ada, laptop):
    path = ask(laptop)
    for _try in range(5):
        assert "not the code" in laptop.post("/new-address/", {"code": "1"}).text
    assert "tried 5 codes" in laptop.post("/new-address/", {"code": code_in(last_mail(NEW).text)}).text
    assert address_of(ada) == OLD
    laptop.post(path)
    assert address_of(ada) == NEW


@pytest.mark.parametrize("minutes", [0, 60])
def test_signing_in_with_the_new_address_makes_no_account_that_blocks_the_change(ada, laptop, clock, minutes):
    phone, path = Client(), ask(laptop)
    clock.skip(minutes=minutes)
    assert "would make a second account" in phone.get(path).text
    assert "do not sign in here" in phone.post(sign_in_link(phone, NEW)).text
    change(laptop)
    assert address_of(ada) == NEW


def test_the_owner_of_a_mistyped_address_can_still_sign_up(ada, laptop):
    stranger, path = Client(), ask(laptop)
    form_on(stranger, sign_in_link(stranger, NEW)).send(stranger)
    assert stranger.get("/my-games/").status_code == 200
    assert "account of its own" in laptop.post(path, follow=True).text and address_of(ada) == OLD


def test_a_change_can_be_cancelled(ada, laptop):
    path = ask(laptop)
    form_on(laptop, "/new-address/", do="cancel").send(laptop)
    assert (laptop.post(path).status_code, address_of(ada)) == (410, OLD)
    assert "No change of address is waiting" in laptop.get("/new-address/", follow=True).text
