"""Tests who is mailed an invitation to a club, how often, and what becomes of one that is not answered."""

import pytest

from games.accounts.address_confirmation import confirm_address
from games.accounts.mail_limits import may_send
from games.accounts.sign_up_policy import may_sign_up
from games.clubs import joining, member_states, organising
from games.core.declined import Declined
from games.jobs.cleanup import clean_up
from games.lobby.blocking import block
from games.models import Member, Player
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support.clubs import invitations_to, invite, new_club, row_of
from tests.support.scenarios import confirmed_player

pytestmark = pytest.mark.django_db


def test_a_second_paste_mails_nobody_twice_whatever_they_answered():
    olga, names = new_club(), ("silent", "yes", "no", "gone", "removed")
    assert invite(olga, *names, "silent", "olga") == "5 people are invited."
    for name in ("yes", "gone", "removed"):
        joining.accept(row_of(olga, name))
    joining.decline(row_of(olga, "no"))
    joining.leave(row_of(olga, "gone"))
    organising.remove(olga, row_of(olga, "removed").pk)
    assert invite(olga, *names) == "There is nobody new to invite."
    assert invite(olga, *names, "new") == "1 person is invited."
    assert [invitations_to(name) for name in (*names, "new", "olga")] == [1] * 6 + [0]
    assert Member.objects.count() == 7


def test_someone_who_joined_by_link_and_left_is_not_mailed():
    olga = new_club("olga", "ben")
    joining.leave(row_of(olga, "ben"))
    invite(olga, "ben", rivals=[confirmed_player("ben")])
    assert invitations_to("ben") == 0
    assert row_of(olga, "ben").state == "left"


def test_a_club_of_100_fits_in_a_day_and_past_the_limit_nobody_is_invited(clock):
    olga = new_club()
    invite(olga, *(f"p{number}" for number in range(100)))
    invite(olga, *(f"retyped{number}" for number in range(15)))
    with pytest.raises(Declined, match="At most 120 people a day"):
        invite(olga, *(f"more{number}" for number in range(6)), client="192.0.2.2")
    with pytest.raises(Declined, match="At most 120 people a day"):
        invite(new_club("ada"), *(f"more{number}" for number in range(6)))
    assert not Player.objects.filter(email__startswith="more")
    assert invite(olga, *(f"more{number}" for number in range(5))) == "5 people are invited."
    assert may_send(sender=olga.player, client="192.0.2.1"), "the office can still get sign-in links"
    clock.skip(days=1)
    assert invite(olga, "tomorrow") == "1 person is invited."


def test_an_address_that_never_answered_gets_one_invitation_and_the_others_once_it_is_confirmed():
    first, second, third = new_club("olga"), new_club("ada"), new_club("cleo")
    for organiser in (first, second, third):
        invite(organiser, "ben")
    organising.withdraw_invitation(third, row_of(third, "ben").invited_as)
    assert invitations_to("ben") == 1
    joining.accept(row_of(first, "ben"), "Benjamin")
    assert invitations_to("ben") == 2
    assert Player.objects.get(email="ben@example.org").name == "Benjamin"


def test_a_held_invitation_is_not_sent_to_someone_who_has_blocked_them_since():
    for founder in ("olga", "ada"):
        invite(new_club(founder), "ben")
    ben = Player.objects.get(email="ben@example.org")
    block(ben)
    confirm_address(ben)
    assert invitations_to("ben") == 1


def test_a_no_lifts_the_limit_once():
    olga = new_club()
    invite(olga, "ben")
    joining.decline(row_of(olga, "ben"))
    invite(new_club("ada"), "ben")
    joining.decline(row_of(olga, "ben"))
    invite(new_club("cleo"), "ben")
    assert invitations_to("ben") == 2


def test_withdrawing_earns_no_more_mail_to_a_stranger_and_the_first_link_works_again():
    olga = new_club()
    invite(olga, "ben")
    first = row_of(olga, "ben")
    organising.withdraw_invitation(olga, first.invited_as)
    with pytest.raises(Declined, match="withdrawn or has lapsed"):
        joining.accept(first)
    invite(olga, "ben")
    assert joining.accept(first) == "You have joined Harbour Street."
    assert invitations_to("ben") == 1


def test_a_blocked_address_gets_no_mail_and_can_still_join_by_link():
    olga, ben = new_club(), confirmed_player("ben")
    block(ben)
    assert invite(olga, "ben") == "1 person is invited."
    assert invitations_to("ben") == 0
    joining.join_by_link(olga.club.join_code, ben)
    assert list(Member.objects.values_list("state", "address")) == [("active", "")] * 2


def test_an_invitee_may_sign_up_after_sign_up_has_closed_and_a_stranger_is_not_invited(settings):
    olga = new_club()
    invite(olga, "ben")
    settings.SIGN_UP = False
    invite(olga, "cleo")
    assert may_sign_up("ben@example.org")
    assert not may_sign_up("cleo@example.org")
    assert not Player.objects.filter(email="cleo@example.org")


def test_unanswered_invitations_lapse_and_their_addresses_are_deleted(clock):
    olga = new_club()
    confirmed_player("cleo")
    invite(olga, "ben", "cleo", "dara")
    joining.decline(row_of(olga, "dara"))
    clock.skip(days=29)
    clean_up()
    assert row_of(olga, "ben").state == "invited"
    clock.skip(days=1)
    clean_up()
    assert row_of(olga, "ben").state == "lapsed"
    assert set(Member.objects.values_list("address", "name")) == {("", "")}
    clock.skip(days=60)
    clean_up()
    assert sorted(Member.objects.values_list("state", flat=True)) == ["active", "declined"]
    assert not Player.objects.filter(email="ben@example.org")
    assert Player.objects.filter(email="cleo@example.org")


def test_a_full_club_takes_only_those_whom_it_has_invited(monkeypatch):
    monkeypatch.setattr(member_states, "MAX_MEMBERS", 3)
    olga = new_club("olga", "ada")
    with pytest.raises(Declined, match="at most 3 members"):
        invite(olga, "ben", "cleo")
    invite(olga, "ben")
    with pytest.raises(Declined, match="at most 3 members"):
        joining.join_by_link(olga.club.join_code, confirmed_player("cleo"))
    assert joining.join_by_link(olga.club.join_code, confirmed_player("ben")).active


def test_only_an_organiser_invites():
    with pytest.raises(Declined, match="Only an organiser"):
        invite(row_of(new_club("olga", "ada"), "ada"), "ben")


def test_a_no_lets_the_oldest_held_invitation_out():
    olga, ada, cleo = new_club(), new_club("ada"), new_club("cleo")
    for organiser in (olga, ada, cleo):
        invite(organiser, "ben")
    joining.decline(row_of(olga, "ben"))
    assert invitations_to("ben") == 2
    assert [row_of(each, "ben").held for each in (ada, cleo)] == [False, True]


def test_spellings_of_one_mailbox_in_one_roster_share_its_limit():
    invite(new_club(), "ben", "ben+1", "ben+2")
    assert [invitations_to(name) for name in ("ben", "ben+1", "ben+2")] == [1, 0, 0]


def test_one_organiser_mails_a_player_five_times_a_day(clock):
    confirmed_player("ben")
    olga = new_club()
    for attempt in range(1, 8):
        clock.skip(days=attempt // 7)
        invite(olga, "ben")
        organising.withdraw_invitation(olga, row_of(olga, "ben").invited_as)
    assert invitations_to("ben") == 6


def test_joining_answers_both_invitations_of_someone_who_was_listed_and_ticked():
    olga, ben = new_club(), confirmed_player("ben")
    tournament = create_tournament(olga.club, "Cup", Options("swiss"), by=olga)
    invite(olga, "ben", rivals=[ben])
    joining.accept(row_of(olga, "ben"))
    assert invitations_to("ben") == 1
    assert not Member.objects.filter(state="invited") and not tournament.entrants.filter(state="asked")
    assert invite(olga, "ben", rivals=[ben]) == "There is nobody new to invite."


def test_a_roster_costs_few_queries_for_each_person(django_assert_max_num_queries):
    olga = new_club()
    create_tournament(olga.club, "Cup", Options("swiss"), by=olga)
    with django_assert_max_num_queries(2 * 100 + 70):
        invite(olga, *(f"p{number}" for number in range(100)))


def test_whoever_takes_over_an_empty_club_sees_no_address_and_a_no_is_no_way_in():
    organiser = new_club()
    invite(organiser, "ada", "ben")
    for name in ("ada", "ben"):
        joining.decline(row_of(organiser, name))
    joining.leave(organiser)
    assert not Member.objects.exclude(address="").exists()
    with pytest.raises(Declined, match="withdrawn or has lapsed"):
        joining.accept(row_of(organiser, "ada"))


def test_a_rival_who_accepts_by_name_confirms_no_guess_at_their_address():
    organiser = new_club()
    invite(organiser, rivals=[confirmed_player("ben")])
    invite(organiser, "ben", "ben2")
    joining.accept(row_of(organiser, "ben"))
    assert {each.address for each in Member.objects.filter(state="invited")} == {"ben@example.org", "ben2@example.org"}
