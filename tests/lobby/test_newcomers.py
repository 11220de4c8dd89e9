"""Tests of the one invitation that a new address may get: what lifts that limit, and where its link leads later."""

import re

import pytest
from django.test import Client

from games.engine import HOUSE
from games.lobby import blocking, host_actions, hosting
from games.models import Player
from tests.support.hosting import act, host, join, status_of
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


def answer(invitation, word, by):
    if by == "reply":
        reply(invitation, word)
    else:
        Client().post(link_in(invitation, "/invitation/"), {"do": word})
        run_due_tasks()


def invitations():
    return [mail.game for mail in mails("dara", "invitation")]


@pytest.mark.parametrize("by", ["reply", "link"])
@pytest.mark.parametrize("is_late", [False, True])
def test_a_no_lifts_the_limit_for_one_invitation_however_often_it_is_said(by, is_late):
    first = host("dara")
    invitation = last_mail("dara")
    if is_late:
        act(first, "cancel", sure="on")
    answer(invitation, "decline", by)
    second = host("dara", by="ben")
    host("dara", by="cleo")
    assert invitations() == [first, second]
    answer(invitation, "decline", by)
    assert invitations() == [first, second]


def test_a_no_lets_an_invitation_through_that_was_held_back_but_a_block_does_not():
    first, second, _third = (host("dara", by=name) for name in ("ada", "ben", "cleo"))
    reply(last_mail("dara"), "decline")
    assert invitations() == [first, second]
    for word in ("block", "decline"):
        reply(last_mail("dara", "invitation"), word)
    assert invitations() == [first, second]


@pytest.mark.parametrize("by", ["reply", "link"])
@pytest.mark.parametrize("steps", ["cancel, host", "host, cancel", "cancel, host, cancel, host", "withdraw, host"])
def test_the_first_invitation_leads_to_the_hosts_next_game_with_no_more_mail(steps, by):
    games = [host("dara")]
    invitation, still_open = last_mail("dara"), [games[0]]
    for step in steps.split(", "):
        if step == "host":
            games.append(host("dara", rules="classic"))
            still_open.append(games[-1])
        else:
            act(still_open.pop(0), step, sure="on", guest="dara@example.org")
    assert len(mails("dara")) == 1 and "Classic" in Client().get(link_in(invitation, "/invitation/")).text
    answer(invitation, "accept", by)
    assert status_of(games[-1]) == "running"


def test_the_first_invitation_does_not_lead_to_another_hosts_game_but_can_ask_for_it():
    act(host("dara"), "cancel", sure="on")
    other, link = host("dara", by="ben"), link_in(last_mail("dara"), "/invitation/")
    assert "has cancelled" in Client().get(link).text and len(invitations()) == 1
    answer(last_mail("dara"), "release", "link")
    assert invitations()[1:] == [other]


def test_a_game_that_is_cancelled_before_its_mail_goes_out_costs_the_friend_nothing():
    ada = confirmed_player("ada")
    host_actions.cancel(hosting.host_game(ada, HOUSE, ["dara@example.org"], [], 0, client="test").game.pk, ada)
    run_due_tasks()
    assert [host("dara")] == invitations()


def test_every_host_reads_the_same_and_the_shared_link_seats_each_kind_of_friend():
    blocking.block(Player.objects.create(email="blocks@example.org", name="B"))
    host("held", by="ben")
    confirmed_player("known")
    ada, pages = client_of(confirmed_player("ada")), set()
    for name in ("blocks", "held", "known", "new"):
        game = host(open_seats=1)
        page = act(game, "invite", address=f"{name}@example.org").text
        assert "The sure way" in page and "The sure way" in ada.get(f"/games/{game}/").text
        pages.add(re.sub(rf'{game}|{name}@|value="\w{{64}}"|lapses on [^.]+', "", page))
        assert join(game, name).game.running
    assert len(pages) == 1
    host("another")
    assert "The sure way" in last_mail("ada").words
