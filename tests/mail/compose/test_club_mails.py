"""The invitations and news of a club, and how its mails are addressed, held back and stopped."""

from datetime import time

import pytest

from games.clubs import joining, organising
from games.lobby.blocking import block
from games.models import OutgoingMail, Player
from games.notices import club_kinds, outbox
from games.notices.channel import CHANNELS
from games.tournaments import entries
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from games.tournaments.organising import end_tournament
from tests.support.clubs import invite, new_club, row_of
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in
from tests.support.tournaments import play_round, start_tournament

pytestmark = pytest.mark.django_db


def test_an_invitation_says_what_yes_enters_and_holds_no_text_of_the_organisers_but_their_name(clock, client):
    olga = new_club(name="Cheap pills")
    create_tournament(olga.club, "Win a prize", Options("swiss", table=3), by=olga)
    invite(olga, "stranger")
    run_due_tasks()
    [mail] = mails("stranger")
    assert mail.subject == "Olga invites you to a Splendor club"
    assert "enters you in 1 tournament: • Swiss · Tables of 3" in mail.words and "It starts on Mon 11 Jan" in mail.words
    assert "board game of gems" in mail.words and "lapses on Wed 3 Feb" in mail.words
    everything = f"{mail.message.items()} {mail.text} {mail.html}"
    assert "pills" not in everything and "prize" not in everything and "Stranger" not in everything
    assert f"{link_in(mail, '/member/')}#block" in mail.text
    assert 'id="block"' in client.get(link_in(mail, "/member/")).content.decode()


def test_a_yes_with_the_whole_invitation_quoted_joins_the_club():
    olga = new_club()
    invite(olga, "stranger")
    run_due_tasks()
    mail = last_mail("stranger")
    assert "asked before each tournament" in mail.words
    reply(mail, f"yes\n\n{mail.text}", Subject=f"Re: {mail.subject}")
    assert row_of(olga, "stranger").active
    assert "You have joined Harbour Street." in last_mail("stranger", "club-answer").words


@pytest.mark.parametrize("meanwhile", [joining.accept, joining.decline, lambda member: block(member.player)])
def test_an_invitation_that_is_answered_or_blocked_before_it_goes_out_is_dropped(meanwhile):
    olga = new_club()
    invite(olga, "stranger")
    meanwhile(row_of(olga, "stranger"))
    run_due_tasks()
    assert not mails("stranger", "club-invitation")


def test_only_members_who_have_not_answered_are_asked_to_a_tournament_that_takes_entries():
    olga = new_club("olga", "ben", "cleo")
    tournament = create_tournament(olga.club, "Spring cup", Options("ladder"), by=olga)
    entries.enter(row_of(olga, "cleo"), tournament.pk)
    end_tournament(olga, create_tournament(olga.club, "Mistake", Options("swiss"), by=olga).pk)
    run_due_tasks()
    [mail] = mails("ben", "entry")
    assert "“Spring cup”" in mail.subject and "→ accept" in mail.text and "#block" in mail.text
    assert not mails("cleo", "entry")


def test_news_of_a_role_is_sent_only_while_it_is_true():
    olga = new_club("olga", "ben")
    ben = row_of(olga, "ben")
    organising.set_organiser(olga, ben.pk, True)
    for event in ("removed", "member", "successor"):
        outbox.notify_player(ben.player, club_kinds.ClubNews(ben.pk, event))
    run_due_tasks()
    told = mails("ben", "club-news")
    assert told and all("You are now an organiser of Harbour Street." in mail.words for mail in told)


def test_the_mails_of_one_tournament_form_a_thread_and_can_be_stopped():
    first = start_tournament(2)
    play_round(first)
    start_tournament(2)
    start, other = mails("p00", "round")
    end = last_mail("p00", "standings")
    assert start.message["References"] == end.message["References"] != other.message["References"]
    for mail in (start, end):
        assert mail.message["X-Splendor-Tournament"] == first and mail.game is None
        assert "/unsubscribe/" in mail.message["List-Unsubscribe"]
        assert f"[ref:{mail.reply_to.partition('+')[2].partition('@')[0]}]" in mail.text


def test_a_rounds_mail_follows_its_readers_settings(clock):
    settings = [
        {"mail": Player.Mail.UNSUBSCRIBED},
        {"quiet_from": time(11), "quiet_until": time(13)},
        {"digest_at": time(8)},
        {"text_only": True},
    ]
    for number, columns in enumerate(settings):
        Player.objects.filter(pk=confirmed_player(f"p{number:02}").pk).update(**columns)
    start_tournament(4)
    assert not mails("p00") and not mails("p01")
    assert "Your daily digest tells you" in last_mail("p02", "round").words
    assert "/play/" in last_mail("p03", "round").text and not last_mail("p03", "round").html
    clock.live(hours=2)
    assert len(mails("p01", "round")) == 1
    assert OutgoingMail.objects.get(kind="round", player__email="p00@example.org").state == OutgoingMail.State.FAILED


def test_a_members_notice_goes_by_mail_alone():
    player = Player(email="ada@example.org", has_push=True, has_webhook=True)
    notice = club_kinds.RoundStart(member=1, tournament="t", round=1)
    assert [name for name, channel in CHANNELS.items() if channel.accepts(player, notice)] == ["mail"]
