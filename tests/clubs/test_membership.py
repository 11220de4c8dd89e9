"""Tests joining, leaving and organising a club, and what a change of address or an erasure does to a membership."""

import json

import pytest

from games.accounts import email_change
from games.clubs import joining, organising
from games.clubs.enrolment import enrol
from games.clubs.founding import found_club
from games.clubs.personal_data import DATA
from games.clubs.ratings import rating_table
from games.core.declined import Declined
from games.lobby.blocking import block
from games.models import Club, Member, Player, Rating
from games.privacy.erasure import erase_account
from games.roster.rows import Person
from tests.support import tournaments
from tests.support.clubs import invitations_to, invite, new_club, row_of
from tests.support.in_process import last_mail, mails, run_due_tasks
from tests.support.scenarios import confirmed_player

pytestmark = pytest.mark.django_db


def organisers(club_id):
    return sorted(Member.objects.filter(club=club_id, organiser=True).values_list("player__name", flat=True))


def stored_text():
    return str([list(model.objects.values_list()) for model in (Club, Member)]).lower()


@pytest.mark.parametrize("name", ["", " ", "see www.example.org", "x" * 200])
def test_a_club_needs_a_name_that_is_fit_for_a_strangers_inbox(name):
    with pytest.raises(Declined):
        found_club(name, confirmed_player("olga"))


def test_a_refused_name_leaves_the_invitation_open_and_the_typed_name_is_the_default():
    olga = new_club()
    invite(olga, "b.smith")
    with pytest.raises(Declined, match="cannot hold a link"):
        joining.accept(row_of(olga, "b.smith"), "www.example.org")
    assert row_of(olga, "b.smith").state == "invited"
    joining.accept(row_of(olga, "b.smith"))
    assert row_of(olga, "b.smith").player.name == "B.Smith"
    assert "already" in joining.accept(row_of(olga, "b.smith"), "Another")


def test_a_late_no_does_not_take_a_member_out():
    olga = new_club("olga", "ben")
    with pytest.raises(Declined, match="already"):
        joining.decline(row_of(olga, "ben"))


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_removed_member_stays_out_until_an_organiser_allows_them_back(leaves_first):
    olga = new_club("olga", "ben")
    ben = row_of(olga, "ben")
    if leaves_first:
        joining.leave(ben)
    organising.remove(olga, ben.pk)
    joining.leave(ben)
    joining.decline(ben)
    for way_in in (lambda: joining.join_by_link(olga.club.join_code, ben.player), lambda: joining.accept(ben)):
        with pytest.raises(Declined, match="removed you"):
            way_in()
    organising.readmit(olga, ben.pk)
    assert joining.join_by_link(olga.club.join_code, ben.player).pk == ben.pk


def test_a_replaced_link_lets_nobody_in():
    olga = new_club()
    organising.renew_link(olga)
    with pytest.raises(Declined, match="replaced"):
        joining.join_by_link(olga.club.join_code, confirmed_player("ben"))


def test_an_organiser_reaches_neither_an_invitee_by_id_nor_another_clubs_member():
    olga, ada = new_club(), new_club("ada", "ben")
    invite(olga, "cleo")
    for target in (row_of(olga, "cleo"), row_of(ada, "ben")):
        for act in (organising.remove, organising.readmit, lambda *ids: organising.set_organiser(*ids, True)):
            with pytest.raises(Declined, match="not a member"):
                act(olga, target.pk)


def test_two_organisers_cannot_unmake_each_other():
    olga = new_club("olga", "ben")
    with pytest.raises(Declined, match="needs an organiser"):
        organising.set_organiser(olga, olga.pk, False)
    organising.set_organiser(olga, row_of(olga, "ben").pk, True)
    ben = row_of(olga, "ben")
    organising.set_organiser(olga, ben.pk, False)
    with pytest.raises(Declined, match="Only an organiser"):
        organising.set_organiser(ben, olga.pk, False)


@pytest.mark.parametrize("go", [joining.leave, lambda member: erase_account(member.player)])
def test_the_longest_member_takes_over_from_the_last_organiser(go):
    olga = new_club("olga", "ada", "ben", "cleo")
    joining.leave(row_of(olga, "ada"))
    joining.accept(row_of(olga, "ada"))
    go(olga)
    assert organisers(olga.club_id) == ["Ben"]


def test_an_emptied_club_withdraws_its_invitations_and_is_organised_by_the_next_to_join():
    olga = new_club()
    invite(olga, "ben")
    joining.leave(olga)
    assert row_of(olga, "ben").state == "lapsed"
    for name in ("cleo", "dara"):
        joining.join_by_link(olga.club.join_code, confirmed_player(name))
    assert organisers(olga.club_id) == ["Cleo"]


def test_the_operators_club_gets_no_organiser_by_accident():
    club, people = found_club("Works", None), [Person("Ada", "ada@example.org"), Person("", "ben@example.org", "fa")]
    ada, ben = enrol(club, people)
    assert (ben.player.name, ben.player.language, ben.player.confirmed) == ("Ben", "fa", True)
    joining.leave(ada)
    joining.join_by_link(club.join_code, confirmed_player("cleo"))
    assert organisers(club.pk) == []
    assert enrol(club, people[:1], organiser=True) == [ada]
    assert organisers(club.pk) == ["Ada"]


def move(player, address):
    email_change.request_email_change(player, address, client="test")
    return email_change.confirm_email_change(player, email_change.pending_link(player))


def test_invitations_at_a_new_address_follow_the_player():
    olga, cleo, dara = new_club(), new_club("cleo"), new_club("dara", "ben")
    for organiser in (olga, cleo, dara):
        invite(organiser, "ben@work.example")
    assert any("An invitation to a club" in each for each in move(confirmed_player("ben"), "ben@work.example"))
    assert [row_of(each, "ben@work.example").state for each in (olga, cleo, dara)] == ["invited", "invited", "active"]
    assert invitations_to("ben@work.example") == 2, "the held one goes out, but none to his own club"
    assert dara.club.members.filter(address="ben@work.example", state="invited"), "Dara cannot tell whose it is"


def test_the_download_lists_memberships_and_no_secret():
    olga = new_club("olga", "ben")
    invite(olga, "cleo")
    [club] = DATA.export(olga.player)["clubs"]
    assert (club["name"], club["state"], club["organiser"]) == ("Harbour Street", "active", True)
    text = json.dumps(club, default=str)
    assert olga.club.join_code not in text and "cleo" not in text


def test_erasure_leaves_no_name_or_address_in_any_club():
    ben = confirmed_player("benedikt")
    joined, asked, refused, blocked = (new_club(name) for name in ("olga", "ada", "cleo", "dara"))
    new_club("benedikt", name="Benedikt's own")
    joining.join_by_link(joined.club.join_code, ben)
    for organiser in (joined, asked, refused):
        invite(organiser, "benedikt", rivals=[ben])
    joining.decline(row_of(refused, "benedikt"))
    block(ben)
    invite(blocked, "benedikt", rivals=[ben])
    assert erase_account(ben)
    assert "benedikt" not in stored_text()
    assert not Member.objects.filter(state__in=["active", "invited"], organiser=False)
    assert not Member.objects.exclude(invited_as="", same_as=None)


def test_a_clubs_ratings_are_those_of_its_own_games():
    first = tournaments.start_tournament(3)
    club = tournaments.member(first, "P00").club
    assert rating_table(club) == []
    tournaments.play_to_the_end(first)
    table = rating_table(club)
    assert [(row.rank, row.name, row.games, row.wins) for row in table] == [
        (1, "P00", 2, 2),
        (2, "P01", 2, 1),
        (3, "P02", 2, 0),
    ]
    assert {row.player_id: row.value for row in table} == dict(Rating.objects.values_list("pk", "value"))
    tournaments.play_to_the_end(tournaments.start_tournament(2))
    erase_account(Player.objects.get(name="P02"))
    assert rating_table(club) == table[:2]


def test_ratings_that_were_looked_at_between_rounds_end_the_same():
    tournament = tournaments.start_tournament(4, "swiss", round_count=3)
    club = tournaments.member(tournament, "P00").club
    for games in (1, 2, 3):
        tournaments.play_round(tournament)
        assert {row.games for row in rating_table(club)} == {games}
    assert {row.player_id: row.value for row in rating_table(club)} == dict(Rating.objects.values_list("pk", "value"))


def test_games_with_hints_count_for_no_rating():
    tournament = tournaments.start_tournament(2, hints=True)
    tournaments.play_to_the_end(tournament)
    assert rating_table(tournaments.member(tournament, "P00").club) == []


def test_a_member_is_told_once_of_each_change_that_another_makes_to_their_place():
    olga = new_club("olga", "ben", "cleo")
    ben, cleo = row_of(olga, "ben"), row_of(olga, "cleo")
    for organises in (True, True, False, False):
        organising.set_organiser(olga, ben.pk, organises)
        run_due_tasks()
    for _again in range(2):
        organising.remove(olga, cleo.pk)
    joining.leave(olga)
    run_due_tasks()
    assert [len(mails(name, "club-news")) for name in ("olga", "ben", "cleo")] == [0, 3, 1]
    assert "removed you" in last_mail("cleo").text and "member longest" in last_mail("ben").text


def test_the_download_has_an_invitation_that_was_never_mailed():
    ben = confirmed_player("ben")
    block(ben)
    invite(new_club(), rivals=[ben])
    assert [club["state"] for club in DATA.export(ben)["clubs"]] == ["invited"]
