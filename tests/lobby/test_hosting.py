"""Tests of a host who does not play, of inviting past rivals, and of what a host is told."""

import pytest

from games.core.loaded_game import load_game
from games.jobs.cleanup import clean_up
from games.models import Game, Player
from games.privacy.erasure import erase_account
from tests.support.hosting import act, host, join, status_of
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.page_forms import form_on
from tests.support.scenarios import confirmed_player, rated_game
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return client_of(confirmed_player("ada"))


@pytest.fixture
def rival():
    player = Player.objects.create(email="secret@example.net", name="Benedict", confirmed=True)
    rated_game(confirmed_player("ada"), player)
    return player


def test_a_host_who_does_not_play_hears_of_the_start_and_the_result_and_sees_no_hidden_card(ada):
    game = host("ben", "cleo", only_hosts="on", first_seat="in-order")
    assert "Ada invites you" in last_mail("ben").subject and "without playing" in last_mail("ada").words
    for name in ("ben", "cleo"):
        reply(last_mail(name, "invitation"), "accept")
    assert load_game(game).names == ["Ben", "Cleo"] and "The game has begun" in last_mail("ada").subject
    reply(last_mail("ben"), "reserve deck 3")
    assert ada.post(f"/games/{game}/", {"move": "reserve deck 1"}).status_code == 403
    reply(last_mail("cleo"), "resign")
    reply(last_mail("cleo"), "confirm resign")
    assert "The game is over" in last_mail("ada").subject and "Ben wins" in last_mail("ada").words
    assert len(mails("ada")) == 4 and not any("/play/" in mail.text for mail in mails("ada"))
    assert {mail.game for mail in mails("ada")} == {game} and game in ada.get("/my-games/").text
    assert game in ada.post("/my-data/", {"do": "download"}).getvalue().decode()


def test_a_host_who_plays_gets_one_mail_at_the_end():
    join(host(open_seats=1), "ben")
    before = len(mails("ada"))
    reply(last_mail("ben"), "resign")
    reply(last_mail("ben"), "confirm resign")
    assert [mail.kind for mail in mails("ada")[before:]] == ["result"]


def test_a_host_without_a_seat_invites_starts_and_cancels_and_nobody_else_does():
    game, other = host(open_seats=4, only_hosts="on"), host(open_seats=2, only_hosts="on")
    act(game, "invite", address="ben@example.org")
    reply(last_mail("ben"), "accept")
    assert "Too few" in act(game, "start").text
    join(game, "cleo")
    assert "Only the host" in act(game, "start", by="cleo").text
    assert "Only the host" in act(other, "cancel", by="cleo", sure="on").text
    act(game, "start")
    act(other, "cancel", sure="on")
    assert (sorted(load_game(game).names), status_of(game), status_of(other)) == (
        ["Ben", "Cleo"],
        "running",
        "cancelled",
    )


def test_a_game_without_its_host_lapses_or_goes_with_their_account(clock):
    lapsing = host("ben", "cleo", only_hosts="on")
    clock.skip(days=15)
    clean_up()
    run_due_tasks()
    assert status_of(lapsing) == "cancelled" and "The game is off" in last_mail("ada").subject
    waiting, running = (host(open_seats=2, only_hosts="on") for _game in range(2))
    join(running, "dara", "eve")
    erase_account(confirmed_player("ada"))
    reply(last_mail("dara"), "resign")
    reply(last_mail("dara"), "confirm resign")
    assert (status_of(waiting), status_of(running)) == ("cancelled", "finished")
    assert not mails("ada")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "add a bot, or fill a seat by link"),
        ({"only_hosts": "on", "friends": "ben@example.org"}, "needs two players"),
        ({"only_hosts": "on", "bot": "easy", "second_bot": "easy"}, "not only bots"),
        ({"only_hosts": "on", "friends": "ada@example.org, ben@example.org"}, "chosen not to play"),
        ({"only_hosts": "on", "friends": "ben@example.org", "open_seats": 4}, "That would be 5"),
        ({"open_seats": 4}, "you included"),
        ({"first_seat": "rematch", "bot": "easy"}, "Choose one from the list"),
    ],
)
def test_a_refused_game_says_why(ada, fields, cause):
    assert cause in ada.post("/new/", fields).text and not Game.objects.exists()


@pytest.mark.parametrize(("fields", "free"), [({}, "1 free seat"), ({"only_hosts": "on"}, "2 free seats")])
def test_listing_a_game_in_the_lobby_is_enough(client, fields, free):
    game = host(public="on", **fields)
    lobby = client.get("/lobby/").text
    assert game in lobby and free in lobby and "Ada" in lobby


@pytest.mark.parametrize("where", ["form", "room"])
def test_a_past_rival_is_invited_by_name_and_their_address_never_shows(ada, rival, where):
    game = host(rivals=rival.handle) if where == "form" else host(open_seats=1)
    pages = [ada.get("/new/").text, ada.get(f"/games/{game}/").text]
    if where == "room":
        pages.append(
            form_on(ada, f"/games/{game}/", f"/games/{game}/room/", do="invite-rival").send(ada, follow=True).text
        )
        run_due_tasks()
    reply(last_mail(rival.email, "invitation"), "decline")
    assert all("Benedict" in page for page in pages) and "Benedict has said no" in last_mail("ada").subject
    pages += [ada.post("/my-data/", {"do": "download"}).getvalue().decode(), *(mail.text for mail in mails("ada"))]
    assert not any("secret@" in page for page in pages)


def test_only_a_past_rival_can_be_invited_by_name(ada, rival):
    stranger = confirmed_player("eve")
    assert "Eve" not in ada.get("/new/").text
    assert "Choose a past rival" in ada.post("/new/", {"rivals": stranger.handle}).text
    assert "Choose a past rival" in act(host(open_seats=1), "invite-rival", rival=stranger.handle).text
    assert not mails("eve")


def test_nobody_gets_a_second_seat(rival):
    game = host("cleo", rivals=rival.handle, open_seats=1)
    reply(last_mail("cleo"), "accept")
    for fields in ({"address": "Cleo@example.org"}, {"address": rival.email}, {"rival": rival.handle}):
        assert (
            "a seat or an invitation already"
            in act(game, "invite-rival" if "rival" in fields else "invite", **fields).text
        )
    assert "have a seat already" in act(game, "invite", address="ada@example.org").text
    assert len(load_game(game).seats) == 3 and len(mails("cleo", "invitation")) == 1


def test_the_host_is_told_who_came_and_who_said_no_by_what_the_host_knows():
    Player.objects.create(email="ben@example.org", name="Benedict", confirmed=True)
    host("ben", "cleo", "dara")
    reply(last_mail("ben"), "no thanks")
    assert "ben@example.org has said no" in last_mail("ada").subject and "Benedict" not in last_mail("ada").text
    reply(last_mail("cleo"), "accept")
    assert "Cleo has taken a seat" in last_mail("ada").subject
    reply(last_mail("cleo"), "decline")
    assert "Cleo has said no" in last_mail("ada").subject


def test_a_hosts_mere_no_does_not_cancel_the_game():
    game = host("ben")
    reply(last_mail("ada"), "no")
    assert status_of(game) == "open" and "→ cancel" in last_mail("ada").words
    reply(last_mail("ada"), "cancel")
    assert status_of(game) == "cancelled"


@pytest.mark.parametrize("name", ["cancel", "start", "No. Cancel the game."])
def test_a_guests_name_in_a_quoted_mail_does_nothing(name):
    Player.objects.create(email="ben@example.org", name=name, confirmed=True)
    game = host("ben", "cleo", "dara")
    for guest in ("cleo", "ben"):
        reply(last_mail(guest), "accept")
    news = last_mail("ada")
    reply(news, f"Thanks\n\n{news.text}", Subject=f"Re: {news.subject}")
    assert status_of(game) == "open"
