"""Tests how a reply is routed to its seat, played and answered."""

import pytest
from django.test import override_settings

from games.mail.inbound import inbox
from games.models import IncomingMail, Player
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply, run_due_tasks

pytestmark = pytest.mark.django_db
OPENING, OTHER = "take white blue green", "take green red black"
UNTAGGED_ADDRESS = "play@splendor.example"


def mail_kinds(to):
    return [mail.kind for mail in mails(to)]


@pytest.mark.parametrize("record", [recorded(2, "house"), recorded(3, "classic")])
def test_a_whole_game_is_played_by_replying(record):
    loaded = import_game(record)
    names = [seat.player.email for seat in loaded.seats]
    for position, move in enumerate(record["moves"]):
        turn = last_mail(names[position % len(names)])
        assert (turn.kind, turn.position, turn.game) == ("turn", position, loaded.game.pk)
        reply(turn, move)
    assert moves_of(loaded) == record["moves"]
    assert [mail_kinds(name)[-1] for name in names] == ["result"] * len(names)
    assert {kind for name in names for kind in mail_kinds(name)} == {"start", "turn", "result"}


def test_the_first_mover_gets_the_guide_in_their_turn_mail_and_the_others_in_a_start_mail():
    import_game()
    assert (mail_kinds("ada"), mail_kinds("ben")) == (["turn"], ["start"])
    assert all("at most 3 reserved cards" in last_mail(name).words for name in ("ada", "ben"))


def test_the_mails_of_a_game_thread_under_the_first():
    import_game()
    reply(last_mail("ada"), OPENING)
    start, turn = mails("ben")
    assert turn.message["References"] == turn.message["In-Reply-To"] == start.message["Message-ID"]


@pytest.mark.parametrize("message_id", ["<one@example.org>", None])
def test_a_duplicate_is_silent_whatever_was_added_on_its_way(message_id):
    loaded, turn = import_game(), last_mail("ada")
    raw = turn.answer(OPENING, Message_ID=message_id)
    for delivery in (raw, b"Received: by mx2\r\n" + raw, raw.replace(b"\r\n", b"\n")):
        inbox.accept(delivery, way="test", recipient=turn.reply_to)
        run_due_tasks()
    assert (moves_of(loaded), mail_kinds("ada")) == ([OPENING], ["turn"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("take red red red", "three tokens of different colours"),
        ("take red gren blue", "take blue green red"),
        ("Hello there", "no move or command"),
        ("I might reserve 31", "reserve 31"),
        (f"{OPENING}\n{OTHER}", "more than one move"),
        (f"{OPENING}\ntake red gren blue", "more than one move"),
        ("buy", "Name one card"),
    ],
)
def test_a_bad_reply_changes_nothing_and_replying_to_its_refusal_works(text, expected):
    loaded = import_game()
    reply(last_mail("ada"), text)
    assert moves_of(loaded) == []
    assert expected in last_mail("ada", "refusal").words
    reply(last_mail("ada"), OPENING)
    assert moves_of(loaded) == [OPENING]


def test_a_late_reply_is_refused_with_the_current_table():
    loaded, first = import_game(), last_mail("ada")
    reply(first, OPENING)
    reply(last_mail("ben"), OTHER)
    reply(first, "reserve 31")
    assert len(moves_of(loaded)) == last_mail("ada", "refusal").position == 2


def test_the_same_move_twice_is_one_and_a_subject_counts():
    loaded = import_game()
    reply(last_mail("ada"), f"Hi!\n\n{OPENING}\nTake W, U, G.\n\nTake care,\nRuby")
    reply(last_mail("ben"), "", Subject=OTHER)
    reply(last_mail("ada"), "reserve 31", Subject="reserve 17")
    assert moves_of(loaded) == [OPENING, OTHER]


def test_help_and_board_are_answered():
    import_game()
    reply(last_mail("ben"), "board")
    reply(last_mail("ben"), "Help!")
    assert mail_kinds("ben") == ["start", "board", "help"]


def test_a_legal_move_gets_a_receipt_only_if_asked_for():
    import_game()
    reply(last_mail("ada"), "receipts on")
    reply(last_mail("ada"), OPENING)
    assert "Your move was played" in last_mail("ada", "receipt").words


def test_an_alias_may_move_but_a_rival_may_not():
    loaded, turn = import_game(), last_mail("ada")
    reply(turn, OTHER, From="BEN@example.org")
    assert (moves_of(loaded), mail_kinds("ada"), mail_kinds("ben")) == ([], ["turn", "refusal"], ["start"])
    reply(turn, OPENING, From="ada@work.example")
    assert (moves_of(loaded), mails("ada@work.example")) == ([OPENING], [])


@pytest.mark.parametrize("survives", ["upper case", "To", "In-Reply-To", "References", "body", "provider's id"])
def test_the_token_is_found_wherever_it_survives(survives):
    loaded, turn = import_game(), last_mail("ada")
    loaded.seats[0].mails.update(provider_id="b7bc2f4a-e38e-4336-af7d-e6c392c2f817")
    token = turn.reply_to.partition("+")[2].partition("@")[0]
    headers = {"To": UNTAGGED_ADDRESS, "In_Reply_To": None} | {
        "To": {"To": turn.reply_to},
        "In-Reply-To": {"In_Reply_To": turn.message["Message-ID"]},
        "References": {"References": f"{turn.message['Message-ID']} <other@example.org>"},
        "provider's id": {"In_Reply_To": "<b7bc2f4a-e38e-4336-af7d-e6c392c2f817@email.provider.example>"},
    }.get(survives, {})
    raw = turn.answer(OPENING + (f"\n\n[ref:{token}]" if survives == "body" else ""), **headers)
    inbox.accept(raw, way="test", recipient=turn.reply_to.upper() if survives == "upper case" else UNTAGGED_ADDRESS)
    run_due_tasks()
    assert moves_of(loaded) == [OPENING]


def test_mail_that_leads_to_no_seat_is_rejected_and_not_stored():
    _, turn = import_game(), last_mail("ada")
    local, _, domain = turn.reply_to.partition("@")
    altered = [
        f"{local[:at]}{'a' if local[at] != 'a' else 'b'}{local[at + 1 :]}@{domain}" for at in range(5, len(local))
    ]
    for address in (UNTAGGED_ADDRESS, *altered):
        with pytest.raises(inbox.Rejected):
            inbox.accept(turn.answer(OPENING, To=address, In_Reply_To=None), way="test", recipient=address)
    Player.objects.update(key="revoked")
    with pytest.raises(inbox.Rejected, match="revoked"):
        reply(turn, OPENING)
    assert not IncomingMail.objects.exists()


def test_a_reply_address_outlives_the_key_that_signed_it(settings):
    loaded, turn = import_game(), last_mail("ada")
    with override_settings(SECRET_KEY="new" * 20, SECRET_KEY_FALLBACKS=[settings.SECRET_KEY]):
        reply(turn, OPENING)
    assert moves_of(loaded) == [OPENING]


def test_a_robot_is_neither_played_nor_answered():
    loaded = import_game()
    reply(last_mail("ada"), OPENING, Auto_Submitted="auto-replied")
    assert (moves_of(loaded), mail_kinds("ada")) == ([], ["turn"])


def test_a_robot_with_no_automatic_reply_headers_gets_ten_answers_and_a_real_move_clears_the_count():
    loaded = import_game()
    for _ in range(13):
        reply(last_mail("ada"), "Thank you for your message.")
    answers = mails("ada", "refusal")
    assert ["last answer" in answer.words for answer in answers] == [False] * 9 + [True]
    reply(answers[-1], OPENING)
    reply(answers[-1], "board")
    assert (moves_of(loaded), mail_kinds("ada")[-1]) == ([OPENING], "board")


def test_a_seat_with_a_tagged_address_can_reply_from_the_plain_one_even_if_that_has_a_seat_too():
    loaded = import_game(seats=[{"email": "me+two@example.org"}, {"email": "me@example.org"}])
    reply(last_mail("me+two"), OPENING, From="me@example.org")
    assert moves_of(loaded) == [OPENING]


def test_a_player_can_resign_after_their_last_answer():
    loaded = import_game()
    for line in ["board"] * 10 + ["resign"] * 2:
        reply(last_mail("ada"), line)
    [asked] = mails("ada", "confirm")
    reply(asked, "confirm resign")
    assert moves_of(loaded) == ["resign seat 0"]
