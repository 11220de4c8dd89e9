"""How a reply to a member's mail finds its member, who may send it, and what is kept of it."""

import json
from dataclasses import replace

import pytest
from django.utils import timezone

from games.accounts.recovery import revoke_links
from games.commands.command_table import COMMANDS
from games.jobs.cleanup import clean_up
from games.mail.inbound import inbox, member_answers, routing
from games.models import Game, IncomingMail, MailboxMail, OutgoingMail, Player, StandInDelay
from games.privacy.erasure import erase_account
from games.privacy.export import as_download, export_personal_data
from games.roster.rows import Person
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.restoring import go_back_to, make_backup
from tests.support.service import Service
from tests.support.tournaments import start_tournament, table

ANSWER, FRIEND = "club-answer", "friend@else.example"


@pytest.fixture
def mail(db):
    """Return the mail that tells the second of three of their rung. They can challenge only the first."""
    people = [Person(name, f"{name.lower()}@example.org") for name in ("Zenobia", "Quentin", "Xavier")]
    return last_mail(table(start_tournament(people, "ladder"))[1][1].lower(), "ladder")


def player_of(mail):
    return Player.objects.get(email=mail.to)


def deliver(raw, recipient):
    stored = inbox.accept(raw, way="test", recipient=recipient, envelope_sender="someone@example.org")
    run_due_tasks()
    return stored


def test_the_smtp_server_takes_a_members_reply(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("name,email\nAda,ada@example.org\nBen,ben@example.org\n")
    with Service(tmp_path, DATABASE_URL=None) as service:
        assert service.run("newtournament", "Cup", str(roster), "--format", "swiss").returncode == 0
        service.reply(service.sink.wait("ada@example.org", "round"), "standings")
        assert "Ada (you)" in service.sink.wait("ada@example.org", ANSWER).words


def test_a_mail_that_is_delivered_twice_is_answered_once(mail):
    raw = mail.answer("standings")
    assert deliver(raw, mail.reply_to) and not deliver(raw, mail.reply_to)
    assert len(mails(mail.to, ANSWER)) == 1


@pytest.mark.parametrize("by", ["In-Reply-To", "ref"])
def test_a_reply_that_has_lost_its_tag_still_finds_its_member(mail, settings, by):
    quote = "\n".join(f"> {line}" for line in mail.text.splitlines())
    text, headers = (f"challenge\n\n{quote}", {"In_Reply_To": None}) if by == "ref" else ("challenge", {})
    address = mail.reply_to.replace(f"+{routing.tag_of(mail.reply_to)}", "")
    deliver(mail.answer(text, To=address, **headers), address)
    assert Game.objects.count() == 1


def test_our_own_mail_quoted_with_no_marks_asks_for_nothing(mail):
    reply(mail, "help")
    for ours in (mail, last_mail(mail.to)):
        reply(mail, "\n".join(line for line in ours.text.splitlines() if "◆" not in line))
        assert "no command" in last_mail(mail.to).words


def test_an_automatic_reply_is_neither_followed_nor_answered(mail):
    reply(mail, "challenge", Auto_Submitted="auto-replied")
    assert not mails(mail.to, ANSWER) and not Game.objects.exists() and not IncomingMail.objects.get().raw


def test_a_robot_that_is_not_recognised_gets_only_so_many_answers_a_day(mail, clock, monkeypatch):
    monkeypatch.setattr(member_answers, "ANSWER_LIMIT", replace(member_answers.ANSWER_LIMIT, limit=2))
    for _ in range(5):
        reply(last_mail(mail.to), "Your ticket has been logged.")
    assert len(mails(mail.to, ANSWER)) == 3 and "the last answer" in last_mail(mail.to).words
    reply(mail, "leave")
    assert "Do you want to leave" in last_mail(mail.to).words
    clock.skip(days=1, minutes=1)
    reply(mail, "standings")
    assert len(mails(mail.to, ANSWER)) == 5


def test_revoking_links_ends_the_reply_address_and_the_thread(mail):
    revoke_links(player_of(mail))
    address = mail.reply_to.replace(f"+{routing.tag_of(mail.reply_to)}", "")
    for recipient in (mail.reply_to, address):
        with pytest.raises(inbox.Rejected):
            deliver(mail.answer("challenge", To=recipient), recipient)


def test_another_member_cannot_use_a_mail_that_was_passed_on(mail):
    reply(mail, "challenge", From="olga@example.org")
    assert not Game.objects.exists() and "another member's address" in last_mail(mail.to).words


def test_a_stranger_gets_no_answer_and_cannot_take_the_member_out(mail):
    reply(mail, "leave\nyes", From=FRIEND)
    assert "Do you want to leave" in last_mail(mail.to).words and not mails(FRIEND)
    assert player_of(mail).memberships.get().entrants.get().playing


def test_the_account_changes_at_once_from_the_players_own_address(mail):
    reply(mail, "I'm away for 5 days, please pause my games.")
    assert player_of(mail).away_until
    reply(mail, "back\ntime zone Tehran")
    assert player_of(mail).away_until <= timezone.now() and player_of(mail).time_zone == "Asia/Tehran"
    reply(mail, "stop")
    assert not player_of(mail).reachable and "switched off" in last_mail(mail.to).words


@pytest.mark.parametrize(
    ("word", "sender", "changes"), [("yes", None, True), ("no", None, False), ("yes", FRIEND, False)]
)
def test_from_another_address_the_account_waits_for_the_player(mail, word, sender, changes):
    reply(mail, "vacation 5 days\nstandings", From=FRIEND)
    assert player_of(mail).away_until is None and "(you)" in last_mail(mail.to, ANSWER).words
    reply(last_mail(mail.to, "confirm-member"), word, From=sender or mail.to)
    assert bool(player_of(mail).away_until) == changes


def test_a_stand_in_waits_for_the_answer_to_arrive(mail):
    reply(mail, "challenge")
    reply(mail, "vacation 5 days stand-in")
    assert StandInDelay.objects.get().receipt_id == OutgoingMail.objects.filter(kind=ANSWER).latest("pk").pk


def test_a_reply_works_long_after_its_mail_was_deleted(mail, clock):
    clock.skip(days=200)
    reply(last_mail("xavier"), "standings")
    clean_up()
    assert not OutgoingMail.objects.filter(kind="ladder").exists()
    reply(mail, "challenge 1")
    assert not Game.objects.exists()
    reply(last_mail(mail.to), "yes")
    assert Game.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_reply_to_a_mail_that_a_restore_has_lost_does_nothing(mail):
    backup = make_backup()
    reply(mail, "leave")
    question = last_mail(mail.to)
    go_back_to(backup)
    reply(question, "yes")
    assert "gone back to a backup" in last_mail(mail.to, ANSWER).words
    assert player_of(mail).memberships.get().entrants.get().playing


def test_an_encrypted_reply_is_answered(mail):
    reply(mail, "-----BEGIN PGP MESSAGE-----\n\nabcd\n-----END PGP MESSAGE-----")
    assert "encrypted" in last_mail(mail.to, ANSWER).words


def test_a_command_that_crashes_affects_only_itself(mail, monkeypatch):
    monkeypatch.setitem(COMMANDS, "standings", replace(COMMANDS["standings"], member_handler=lambda *_: 1 / 0))
    reply(mail, "standings\nchallenge")
    assert "“standings” was not carried out" in last_mail(mail.to, ANSWER).words and Game.objects.count() == 1


def test_a_bounce_that_quotes_the_reply_address_stops_the_mail(mail):
    report = (
        'From: MAILER-DAEMON@example.org\nSubject: Undelivered\nContent-Type: multipart/report; boundary="b"\n\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {mail.to}\nAction: failed\nStatus: 5.1.1\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nReply-To: {mail.reply_to}\n\n--b--\n"
    )
    deliver(report.encode(), "")
    assert player_of(mail).mail == Player.Mail.BOUNCED


def test_a_reply_is_in_the_players_data_and_erasure_leaves_no_mail_that_names_them(mail):
    reply(mail, "name Wilma O'Hara")
    player = player_of(mail)
    reply(mail, f"standings\n\nYours, {player.name}")
    assert f"Yours, {player.name}" in "".join(as_download(player, export_personal_data(player)))
    last = table(player.memberships.get().entrants.get().tournament_id)[2][1]
    reply(last_mail(last.lower(), "ladder"), f"challenge Nemo\n\n> 2. {player.name}")
    inbox.accept(mail.answer("challenge"), way="test", recipient=mail.reply_to)
    erase_account(player)
    run_due_tasks()
    stored = [
        *(bytes(row.raw).decode() + row.sender for row in IncomingMail.objects.all()),
        *(json.dumps(row.details) for row in OutgoingMail.objects.all()),
        *(bytes(row.raw).decode() for row in MailboxMail.objects.all()),
    ]
    assert not [text for text in stored if "Wilma" in text] and not Game.objects.exists()
