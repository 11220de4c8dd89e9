"""Tests the pages of clubs as a browser without scripts uses them."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.clubs import joining, organising
from games.clubs.enrolment import enrol
from games.core import links
from games.engine.ruleset import PRESETS
from games.lobby.blocking import block, has_blocked
from games.lobby.hosting import host_game
from games.lobby.joining import accept
from games.models import Club, Member, OutgoingMail, Player
from games.roster.rows import Person
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support import tournaments
from tests.support.clubs import invitations_to, invite, new_club, row_of
from tests.support.in_process import import_game, last_mail, run_due_tasks
from tests.support.page_forms import form_on, forms_in
from tests.support.scenarios import confirmed_player, link_in
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


def words(response):
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", main)).split())


def button(response, **values):
    forms = forms_in(response.text, response.request["PATH_INFO"])
    return next((form for form in forms if values.items() <= form.fields.items()), None)


def check(organiser, roster="", **fields):
    """Press “Check the list”, and return the client and the page."""
    client = client_of(organiser.player)
    return client, client.post(f"/clubs/{organiser.club_id}/invite/", {"roster": roster, "step": "check", **fields})


def test_a_roster_is_shown_with_its_bad_rows_before_anyone_is_mailed():
    client = client_of(confirmed_player("olga"))
    page = form_on(client, "/clubs/new/").filled(name="Harbour <b>Street").send(client, follow=True)
    roster = "Name;Mail\nAda;ada@example.org\nBen;ben@example\nOlga;olga@example.org"
    page = button(page, step="check").filled(roster=roster).send(client)
    assert "Line 3 Ben;ben@example" in words(page) and "Invite 1 person" in words(page)
    page = button(page, step="invite").filled(roster=roster.replace("ben@example", "ben@example.org")).send(client)
    assert "Invite 2 people" in words(page) and "Line 3" not in words(page)
    assert not OutgoingMail.objects.exists()
    go_on = button(page, step="invite")
    assert go_on.send(client).url == f"/clubs/{Club.objects.get().pk}/"
    assert [invitations_to(name) for name in ("ada", "ben", "olga")] == [1, 1, 0]
    page = client.get(f"/clubs/{Club.objects.get().pk}/")
    assert "2 invitations have no answer yet" in words(page) and "<b>Street" not in page.text
    page = go_on.filled(again="1").send(client)
    assert "nobody new" in words(page) and not button(page, step="invite")


def test_a_file_is_put_into_the_text_field():
    file = SimpleUploadedFile("staff.csv", "نام\tایمیل\nآدا\tada@example.org\n".encode("utf-16"))
    client, page = check(new_club(), "old@example.org", roster_file=file)
    button(page, step="invite").send(client)
    assert list(Member.objects.exclude(address="").values_list("name", "address")) == [("آدا", "ada@example.org")]


def test_an_export_of_contacts_that_is_too_wide_to_send_again_is_shortened():
    rows = [f"Person {number},p{number}@example.org" + "," * 250 for number in range(100)]
    client, page = check(new_club(), "\n".join(["Name,Email" + "," * 250, *rows, "Nobody,nobody@" + "," * 250]))
    assert "only its names and addresses" in words(page) and "1 row cannot be used" in words(page)
    assert button(page, step="invite").send(client).status_code == 302
    assert Member.objects.filter(name="Person 99", address="p99@example.org")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "at least one address"),
        ({"roster": "a\0@example.org"}, "a character that no address has"),
        ({"roster": "\n".join(f"p{number}@example.org" for number in range(121))}, "That is 121 people"),
        ({"roster": "\n".join(f"{'ن' * 38},p{number}@example.org" for number in range(400))}, "too long for one go"),
        ({"roster_file": SimpleUploadedFile("staff.xlsx", b"PK\x03\x04")}, "cannot be read"),
        ({"roster_file": "staff.csv"}, "has not been read"),
        ({"rival": "nobody"}, "Choose a past rival"),
    ],
)
def test_a_roster_that_cannot_be_used_is_refused_with_the_cause(fields, cause):
    _client, page = check(new_club(), **fields)
    assert cause in words(page) and not button(page, step="invite")


def test_a_past_rival_is_invited_by_name_and_their_address_is_never_shown():
    import_game()
    ada, ben = new_club("ada"), confirmed_player("ben")
    client, page = check(ada, rival=ben.handle)
    pages = [page, button(page, step="invite").send(client, follow=True), client.get(f"/clubs/{ada.club_id}/manage/")]
    assert invitations_to("ben") == 1 and "Ben" in words(pages[2])
    assert not any("ben@" in page.text.replace('ben@example.org"', "") for page in pages)
    assert ben.handle not in client.get(f"/clubs/{ada.club_id}/invite/").text


def test_an_organiser_sees_the_same_whoever_has_the_address(clock):
    olga = new_club("olga", "member", "former")
    joining.leave(row_of(olga, "former"))
    confirmed_player("known")
    block(confirmed_player("blocked"))
    invite(new_club("ada"), "held")
    tournament = create_tournament(olga.club, "Cup", Options("swiss"), by=olga)
    seen = set()
    for name in ("stranger", "known", "blocked", "held", "member", "former"):
        texts = []
        for _again in range(2):
            client, page = check(olga, f"Someone, {name}@example.org")
            texts += [words(page), words(button(page, step="invite").send(client, follow=True))]
            texts.append(str(tournament.entrants.filter(state="asked").count()))
            page = client.get(f"/clubs/{olga.club_id}/manage/")
            withdraw = next(form for form in forms_in(page.text, page.request["PATH_INFO"]) if "withdraw" in form.body)
            assert withdraw.fields["do"] == f"withdraw {Member.objects.get(club=olga.club, state='invited').invited_as}"
            texts += [words(page), words(withdraw.filled(sure="on").send(client, follow=True))]
        seen.add(" ".join(texts).replace(f"{name}@", "@"))
    assert len(seen) == 1


def test_an_invitee_reads_what_joining_brings_and_accepts_with_a_name():
    olga, client = new_club(), Client()
    tournament = create_tournament(olga.club, "Winter cup", Options("swiss"), by=olga)
    invite(olga, "ben")
    link = links.member(row_of(olga, "ben"))
    page = client.get(link)
    assert "Olga invites you" in words(page) and "entered in: Winter cup" in words(page)
    assert olga.club.join_code not in page.text and page["Cache-Control"] == "no-store"
    page = button(page, do="accept").filled(name="Benny").send(client, follow=True)
    assert "You have joined" in words(page) and "Benny" in words(page) and "You play" in words(page)
    assert olga.club.join_code in page.text and links.member(row_of(olga, "ben"), tournament.pk).endswith(
        re.search(r'href="(/member/[^"]+)"', page.text)[1]
    )


def test_an_invitee_declines_and_blocks_and_the_organiser_sees_only_the_no():
    olga, client = new_club(), Client()
    invite(olga, "ben")
    page = client.get(links.member(row_of(olga, "ben")))
    page = button(page, do="block").send(client, follow=True)
    assert has_blocked("ben@example.org") and row_of(olga, "ben").state == "invited"
    page = button(page, do="decline").send(client, follow=True)
    assert "Changed your mind?" in words(page)
    assert "ben@example.org Said no" in words(client_of(olga.player).get(f"/clubs/{olga.club_id}/manage/"))


def test_a_members_link_speaks_their_language_and_its_signed_in_owner_is_sent_to_the_plain_page():
    olga = new_club("olga", "ben", language="fa")
    assert Client().get(links.member(olga))["Content-Language"] == "fa"
    assert client_of(olga.player).get(links.member(olga)).url == f"/clubs/{olga.club_id}/"
    assert Client().get(links.member(olga)[:-3] + "/").status_code == 404


def test_only_members_see_the_link_and_only_a_signed_in_organiser_manages():
    olga = new_club("olga", "ben", "cleo")
    invite(olga, "dara")
    organising.remove(olga, row_of(olga, "cleo").pk)
    path = f"/clubs/{olga.club_id}/"
    for name, sees_link in (("ben", True), ("cleo", False), ("dara", False), ("eve", False)):
        client = client_of(confirmed_player(name))
        page = client.get(path).text
        assert (olga.club.join_code in page) == sees_link and "@example.org" not in page
        assert client.get(f"{path}manage/").status_code == client.post(f"{path}invite/").status_code == 403
    assert "Dara" not in Client().get(path).text and "Cleo" not in Client().get(path).text
    assert Client().post(f"{path}manage/", {"do": "renew", "sure": "on"}).url == "/sign-in/"
    Client().post(links.member(olga), {"do": "renew", "sure": "on"})
    assert Club.objects.get().join_code == olga.club.join_code


def test_a_newcomer_signs_in_on_the_way_to_joining():
    olga, client = new_club(), Client()
    path = f"/join/{olga.club.join_code}/"
    sign_in = re.search(r'href="(/sign-in/\?next=[^"]+)"', client.get(path).text)[1]
    assert client.post(path).status_code == 200
    button(client.get(sign_in), email="").filled(email="ben@example.org").send(client)
    run_due_tasks()
    page = form_on(client, link_in(last_mail("ben"), "/sign-in/")).send(client, follow=True)
    page = button(page, name="Ben").filled(name="Benny").send(client, follow=True)
    assert "Join as Benny" in words(page)
    assert "You have joined" in words(form_on(client, path).send(client, follow=True))
    assert client.get(path).url == f"/clubs/{olga.club_id}/"
    assert client.get("/join/abc/").status_code == 404


@pytest.mark.parametrize("action", ["renew", "withdraw", "remove", "promote", "demote", "leave"])
def test_what_is_hard_to_take_back_asks_first(action):
    def stored():
        return [list(model.objects.order_by("pk").values_list()) for model in (Club, Member)]

    olga = new_club("olga", "ben", "cleo")
    organising.set_organiser(olga, row_of(olga, "cleo").pk, True)
    invite(olga, "dara")
    subject = {"withdraw": row_of(olga, "dara").invited_as, "demote": olga.pk}.get(action, row_of(olga, "ben").pk)
    value = action if action in ("renew", "leave") else f"{action} {subject}"
    client, before = client_of(olga.player), stored()
    page = form_on(client, f"/clubs/{olga.club_id}/{'' if action == 'leave' else 'manage/'}", do=value).send(client)
    assert stored() == before
    assert button(page, sure="on").send(client, follow=True).status_code == 200
    assert stored() != before


@pytest.mark.parametrize("value", ["", "remove", "remove ²", f"remove {'9' * 30}", "withdraw \0", "withdraw", "rename"])
def test_a_garbled_form_changes_nothing(value):
    olga = new_club("olga", "ben")
    page = client_of(olga.player).post(f"/clubs/{olga.club_id}/manage/", {"do": value, "sure": "on"}, follow=True)
    assert page.status_code == 200 and Member.objects.filter(state="active").count() == 2


def test_my_games_shows_the_clubs_that_wait_for_an_answer_first():
    asking, quiet, inviting = (new_club(name, name=f"{name} club") for name in ("olga", "ada", "cleo"))
    ben = confirmed_player("ben")
    for each in (asking, quiet):
        joining.join_by_link(each.club.join_code, ben)
    create_tournament(asking.club, "Cup", Options("swiss"), by=asking)
    invite(inviting, "ben")
    for path in ("/my-games/", "/clubs/"):
        text = words(client_of(ben).get(path))
        assert re.search("cleo club Invited 1 member.*olga club 2 members . A tournament waits.*ada club", text)


def test_a_clubs_page_has_its_winners_ratings_and_games_in_a_fixed_number_of_queries(django_assert_max_num_queries):
    tournament = tournaments.start_tournament(6)
    tournaments.play_to_the_end(tournament)
    path = f"/clubs/{tournaments.member(tournament, 'P00').club_id}/"
    client = client_of(Player.objects.get(name="P03"))
    with django_assert_max_num_queries(20):
        page = client.get(path)
    assert re.search(r"Past winners Office league .* P00 Club ratings Rank Player Rating Games 1 P00", words(page))
    games = [set(re.findall(r"/games/\w+/", each.text)) for each in (page, client.get(f"{path}?page=2"))]
    assert [len(each) for each in games] == [10, 5] and not games[0] & games[1]
    assert "Won by P0" in words(page)


def test_a_club_of_1000_is_shown_a_page_at_a_time_and_can_be_searched(django_assert_max_num_queries):
    olga = new_club()
    enrol(olga.club, [Person(f"P{number:03}", f"p{number}@example.org") for number in range(998)])
    invite(olga, "zoe")
    client, path = client_of(olga.player), f"/clubs/{olga.club_id}/"

    def names_on(address):
        with django_assert_max_num_queries(20):
            return list(dict.fromkeys(re.findall(r"\b(?:P\d{3}|Zoe)\b", words(client.get(address)))))

    assert len(names_on(path)) == 29
    for address in (f"{path}members/", f"{path}manage/"):
        pages = [names_on(f"{address}?page={number}") for number in range(1, 11)]
        assert max(map(len, pages)) == 100 and sum(map(len, pages)) == 998 + address.endswith("manage/")
        assert names_on(f"{address}?page=99") == pages[-1]
    assert names_on(f"{path}manage/?find=p99%00") == [f"P99{digit}" for digit in range(8)]
    assert names_on(f"{path}manage/?find=zoe@") == ["Zoe"]
    assert names_on(f"{path}manage/?find=p5@example.org") == [], "a member's address finds nothing"
    removal = {"do": f"remove {row_of(olga, 'p997').pk}", "sure": "on"}
    assert client.post(f"{path}manage/?find=p99", removal).url == f"{path}manage/?find=p99"


def test_my_games_lists_a_game_that_is_hosted_without_playing_and_names_no_invitee():
    olga, guests = confirmed_player("olga"), [confirmed_player(name) for name in ("ada", "ben")]
    hosted = host_game(olga, PRESETS["house"], [each.email for each in guests], [], 0, client="", host_plays=False)
    page = client_of(olga).get("/my-games/")
    assert "Hosted without playing A new table Not begun" in words(page) and "Ada" not in words(page)
    for guest in guests:
        accept(guest.seats.get())
    page = client_of(olga).get("/my-games/")
    assert re.search("(Ada and Ben|Ben and Ada) Under way", words(page)) and hosted.game.pk in page.text


@pytest.mark.parametrize("invited_to", ["club", "game"])
def test_a_newcomer_chooses_their_language_on_the_invitations_page_and_keeps_it(invited_to):
    if invited_to == "club":
        invite(new_club(), "sara")
    else:
        host_game(confirmed_player("olga"), PRESETS["house"], ["sara@example.org"], [], 0, client="192.0.2.1")
    run_due_tasks()
    link, client = link_in(last_mail("sara"), "/member/" if invited_to == "club" else "/invitation/"), Client()
    assert 'name="language" value="fa"' in client.get(link).text
    client.post("/language/", {"language": "fa"})
    assert client.get(link)["Content-Language"] == "fa"
    client.post(link, {"do": "accept"})
    assert Player.objects.filter(email="sara@example.org", confirmed=True, language="fa").exists()


def test_a_member_can_block_invitations_by_the_link_in_a_tournaments_invitation():
    olga = new_club("olga", "ben")
    create_tournament(olga.club, "Cup", Options("swiss"), by=olga)
    run_due_tasks()
    link = links.member(row_of(olga, "ben"))
    assert f"{link}#block" in last_mail("ben", "entry").text and 'id="block"' in Client().get(link).text
    Client().post(link, {"do": "block"})
    assert has_blocked("ben@example.org") and "Allow invitations again" in Client().get(link).text


def test_asking_for_another_sign_in_link_keeps_the_way_back_to_the_club():
    path = f"/join/{new_club().club.join_code}/"
    page = Client().post("/sign-in/", {"email": "typo@example.org", "next": path}, follow=True)
    again = re.search(r'href="([^"]+)">Ask for another link', page.text)[1]
    assert f'name="next" value="{path}"' in Client().get(again).text
