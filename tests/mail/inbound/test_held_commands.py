"""A command that reaches the account, sent from another address, waits for a confirmation from the player's own."""

import pytest

from games.core.loaded_game import load_game
from games.engine import HOUSE
from games.jobs.cleanup import clean_up
from games.lobby import hosting
from games.lobby.blocking import has_blocked
from games.models import HeldCommands, MailboxMail, OutgoingMail, Player, Seat
from games.privacy.erasure import erase_account
from games.privacy.export import export_personal_data
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.scenarios import confirmed_player

pytestmark = pytest.mark.django_db
FRIEND, TAKE, ASKED = "friend@else.example", "take white blue green", "confirm-account"


def ada():
    return Player.objects.get(email="ada@example.org")


def ask(text="digest 09:00", sender=FRIEND):
    reply(last_mail("ada", "turn"), text, From=sender)
    return last_mail("ada", ASKED)


@pytest.mark.parametrize("word", ["yes", "confirm", "بله"])
def test_the_owner_alone_is_asked_and_their_yes_works_once(word):
    import_game()
    question = ask()
    assert "digest 09:00" in question.words and FRIEND in question.words
    assert ada().digest_at is None and not mails(FRIEND) and len(mails("ada")) == 2
    reply(question, word)
    assert ada().digest_at.hour == 9 and last_mail("ada").kind == "receipt"
    reply(question, "digest off")
    reply(question, word)
    assert ada().digest_at is None and "answered already" in last_mail("ada", "refusal").words


def test_the_rest_of_the_mail_is_carried_out():
    loaded = import_game()
    ask(f"{TAKE}\nvacation 20 days stand-in\nsay Hello there")
    assert moves_of(loaded) == [TAKE] and "Hello there" in last_mail("ben", "turn").words
    assert ada().away_until is None


def test_no_drops_the_commands_for_good():
    import_game()
    question = ask()
    reply(question, "no")
    assert "has not changed" in last_mail("ada", "receipt").words
    reply(question, "yes")
    assert ada().digest_at is None


def test_a_question_expires(clock):
    import_game()
    question = ask()
    clock.skip(days=2, seconds=1)
    reply(question, "yes")
    assert ada().digest_at is None and "expired" in last_mail("ada", "refusal").words
    clean_up()
    assert not HeldCommands.objects.exists()


@pytest.mark.parametrize(
    ("text", "sender", "why"),
    [
        ("yes", FRIEND, "came from another address"),
        ("yes", None, "came from another address"),
        ("yes\nno", "ada@example.org", "no clear yes or no"),
        ("Hmm, who is that", "ada@example.org", "no clear yes or no"),
    ],
)
def test_an_answer_that_does_not_count_leaves_the_question_open(text, sender, why):
    import_game()
    reply(ask(), text, From=sender)
    assert ada().digest_at is None and why in last_mail("ada", ASKED).words
    reply(last_mail("ada", ASKED), "yes")
    assert ada().digest_at


def test_a_yes_to_another_mail_confirms_nothing():
    import_game()
    ask()
    reply(last_mail("ada", "turn"), "yes")
    assert ada().digest_at is None


@pytest.mark.parametrize("sender", [None, "", "<>", '"ada@example.org" <x@else.example>', "ada@example.org.example"])
def test_a_missing_or_similar_sender_is_not_the_player(sender):
    import_game()
    ask(sender=sender)
    assert ada().digest_at is None


@pytest.mark.parametrize(
    ("address", "sender"),
    [
        ("ada@example.org", "Ada <ADA+phone@Example.org>"),
        ("ada+games@example.org", "ada@example.org"),
        ("a.da@gmail.com", "ada@googlemail.com"),
        ("ada@xn--bcher-kva.example", "ada@bücher.example"),
    ],
)
def test_another_spelling_of_the_players_mailbox_needs_no_confirmation(address, sender):
    import_game(seats=[{"email": address}, {}])
    reply(last_mail(address), "digest 09:00", From=sender)
    assert Player.objects.get(email=address).digest_at


def test_back_reaches_the_account_too():
    import_game()
    reply(last_mail("ada"), "vacation 5 days")
    until = ada().away_until
    ask("back")
    assert ada().away_until == until


def test_a_flood_is_cut_short_and_the_owner_is_told_so(clock):
    import_game()
    for hour in range(12):
        ask(f"digest {hour}:00")
    assert len(mails("ada")) == 1 + 5 == 1 + HeldCommands.objects.count()
    assert ["without a question" in mail.words for mail in mails("ada", ASKED)] == [False] * 4 + [True]
    reply(last_mail("ada", "turn"), "receipts on")
    assert ada().receipts and last_mail("ada").kind == "receipt"
    clock.skip(days=1, seconds=1)
    assert "22:00-08:00" in ask("quiet 22:00-08:00").words


def test_an_answer_to_the_question_is_no_answer_to_an_invitation():
    hosting.host_game(confirmed_player("ben"), HOUSE, ["ada@example.org"], [], 0, client="test")
    run_due_tasks()
    for word in ("no", "yes"):
        reply(last_mail("ada", "invitation"), "block", From=FRIEND)
        assert not has_blocked("ada@example.org")
        reply(last_mail("ada", ASKED), word)
    assert has_blocked("ada@example.org") and not Seat.objects.get(player=ada()).accepted


def test_an_answer_to_an_emptied_question_is_no_answer_to_an_undo():
    loaded = import_game()
    question = ask(f"{TAKE}\ndigest 09:00")
    reply(last_mail("ben", "turn"), "reserve deck 1")
    reply(last_mail("ben", "turn"), "undo")
    OutgoingMail.objects.filter(kind=ASKED).update(details={}, emptied=True)
    reply(question, "yes")
    assert "expired" in last_mail("ada", "refusal").words and load_game(loaded.game.pk).game.undo_consent


def test_held_commands_are_exported_without_their_sender_and_erased_with_either_person():
    import_game()
    ask(sender="cleo@example.org")
    ask("receipts on")
    exported = export_personal_data(ada())
    assert [held["commands"] for held in exported["commands_to_confirm"]] == [["digest 09:00"], ["receipts on"]]
    assert FRIEND not in str(exported)
    erase_account(confirmed_player("cleo"))
    assert [held.sender for held in HeldCommands.objects.all()] == [FRIEND]
    assert not any("cleo@" in mail.words for mail in mails("ada"))
    erase_account(ada())
    assert not HeldCommands.objects.exists() and not MailboxMail.objects.filter(address="ada@example.org")


def test_held_commands_that_name_an_erased_player_are_deleted():
    import_game()
    ask("language cleo@example.org")
    erase_account(confirmed_player("cleo"))
    assert not HeldCommands.objects.exists()
