"""What a push says, when it goes, and what becomes of one that fails."""

import socket
import subprocess
import sys
from contextlib import ExitStack
from datetime import time, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.preferences import save_preferences
from games.channels.push import crypto, in_flight
from games.channels.push.channel import MAX_ATTEMPTS
from games.models import OutgoingMail, Player, PushDevice, Seat
from games.notices import kinds, outbox
from games.play import presence
from tests.support.cases import recorded
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import reload, send_move


def bens_turn(**options):
    loaded = import_game(**options)
    reply(last_mail("ada", "turn"), "reserve deck 1")
    return reload(loaded)


def test_a_turn_reaches_every_device_beside_the_mail_and_its_link_opens_the_seat_with_no_session(service, ben, phone):
    laptop = service.add_device(ben)
    game = bens_turn().game
    [(headers, content)] = phone.pushes
    assert laptop.pushes[0].content == content and len(mails("ben", "turn")) == 1
    assert content["title"] == f"Your turn: Splendor with Ada ({game.pk[:4]})"
    assert content["body"].startswith("Ada reserved") and "Move by" in content["body"]
    assert (content["tag"], content["waiting"], content["isTurn"]) == (game.pk, 1, True)
    assert (headers["TTL"], headers["Urgency"]) == ("86400", "high")
    assert game.pk not in str(headers) and headers["Topic"] != laptop.pushes[0].headers["Topic"]
    assert 'name="move"' in Client().get(content["path"]).text


def test_a_push_does_not_name_the_card_that_a_rival_took_from_the_deck(phone):
    [card] = bens_turn().state.hands[0].reserved
    assert str(card) not in phone.pushes[0].content["body"].splitlines()[0]


def test_later_notices_of_a_game_replace_its_earlier_ones_and_count_the_waiting_games(phone, clock):
    bens_turn()
    bens_turn()
    clock.live(hours=37)
    assert phone.titles == ["Your turn"] * 2 + ["Still your turn"] * 2
    assert [push.content["waiting"] for push in phone.pushes] == [1, 2, 2, 2]
    assert len({(push.content["tag"], push.headers["Topic"]) for push in phone.pushes}) == 2
    assert len({push.headers["Topic"] for push in phone.pushes}) == 2


def test_a_result_and_a_timeout_are_pushed_but_a_late_timeout_replaces_no_turn(phone, clock):
    loaded = bens_turn()
    clock.live(days=3, hours=1)
    assert phone.titles[-1] == "Your time ran out" and phone.pushes[-1].content["waiting"] == 0
    send_move("ada")
    outbox.notify(loaded.seats[1], kinds.Timeout(), 2, dedupe_key="retried")
    run_due_tasks()
    assert phone.titles[-1] == "Your turn"
    reply(last_mail("ada"), "resign")
    reply(last_mail("ada", "confirm"), "confirm resign")
    assert phone.titles[-1] == "Game over" and not phone.pushes[-1].content["isTurn"]


def test_a_persian_push_with_the_longest_names_fits(service, ben, phone):
    save_preferences(ben, language="fa")
    bens_turn(record=recorded(4, "classic"), seats=[{"name": letter * 40} for letter in "𒀀𒀁𒀂𒀃"])
    [(_headers, content)] = phone.pushes
    assert (content["lang"], content["dir"]) == ("fa", "rtl") and "نوبت" in content["title"]


def test_one_failing_device_is_retried_alone_and_then_given_up(service, ben, phone, clock):
    laptop = service.add_device(ben)
    laptop.status = 503
    bens_turn()
    clock.live(step=15, seconds=15)
    assert (phone.requests, laptop.requests) == (1, 2)
    assert "status 503" in phone.client.get("/notifications/").text
    clock.live(hours=10)
    assert (phone.requests, laptop.requests, len(mails("ben", "turn"))) == (1, MAX_ATTEMPTS, 1)


def test_a_retry_gets_through_unless_its_turn_has_passed(phone, clock):
    phone.status = 429
    bens_turn()
    waiting = bens_turn()
    reply(mails("ben", "turn")[0], "reserve deck 1")
    phone.status = 201
    clock.live(minutes=1)
    assert [push.content["tag"] for push in phone.pushes] == [waiting.game.pk]
    assert PushDevice.objects.values_list("trouble", "failing_since").get() == ("", None)


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (403, True), (302, True)])
def test_a_dead_subscription_is_dropped_and_no_refusal_is_retried(ben, phone, clock, status, is_kept):
    phone.status = status
    bens_turn()
    clock.live(hours=1)
    ben.refresh_from_db()
    assert (phone.requests, PushDevice.objects.exists(), ben.has_push) == (1, is_kept, is_kept)
    assert ben.reachable and last_mail("ben").kind == "turn"


def test_a_device_that_has_taken_nothing_for_a_month_is_dropped(phone, clock):
    phone.status = 403
    for days, is_kept in ((0, True), (29, True), (1, False)):
        clock.skip(days=days)
        phone.client.post("/notifications/", {"do": "test", "device": PushDevice.objects.get().pk})
        run_due_tasks()
        assert PushDevice.objects.exists() == is_kept


def test_quiet_hours_hold_a_push_and_end_the_wait_of_an_earlier_one(ben, phone, clock):
    save_preferences(ben, quiet_from=time(14), quiet_until=time(16))
    bens_turn()
    assert phone.pushes[0].headers["TTL"] == "7200"
    clock.skip(hours=2)
    bens_turn()
    clock.live(hours=1)
    assert len(phone.pushes) == 1
    clock.live(hours=1)
    assert len(phone.pushes) == 2


def test_a_push_waits_while_its_player_is_at_the_table(ben, phone, clock):
    import_game()
    Seat.objects.filter(player=ben).update(present_until=timezone.now() + timedelta(minutes=1))
    send_move("ada")
    assert not phone.pushes
    presence.leave(Seat.objects.get(player=ben).pk)
    run_due_tasks()
    assert phone.titles == ["Your turn"]


def test_an_address_is_checked_again_at_each_push(phone, settings):
    settings.WEBHOOK_NETWORKS = []
    bens_turn()
    assert not phone.requests and "private network" in phone.client.get("/notifications/").text


def test_apples_service_gets_no_topic(phone, monkeypatch):
    sent = []
    monkeypatch.setattr(socket, "getaddrinfo", None)  # nothing may leave the test
    monkeypatch.setattr("games.channels.push.channel.post", lambda target, headers, body: sent.append(headers) or 201)
    PushDevice.objects.update(endpoint="https://web.push.apple.com/abc")
    bens_turn()
    bens_turn()
    assert "Topic" not in sent[0] and sent[0]["Authorization"].startswith("vapid t=")


def test_the_key_never_changes_for_a_secret_key(settings):
    settings.SECRET_KEY = "a secret key"
    assert (
        crypto.server_key() == "BJ1BytaJSKmX3OrvaEmBwMjQn7OUCn3bNgl9FNIf2mGa3BPTtJGfCODRLctHPJN2EbK0R-U-QhC44Tq57CknDkk"
    )


def test_a_device_gets_pushes_after_a_rotation_of_the_secret_key(phone, settings):
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new key", [settings.SECRET_KEY]
    bens_turn()
    assert phone.titles == ["Your turn"] and crypto.server_key() != phone.server_key


@pytest.mark.django_db
def test_the_move_of_a_player_without_push_asks_nothing_about_it():
    import_game()
    with CaptureQueriesContext(connection) as queries:
        send_move("ada")
    assert last_mail("ben").kind == "turn" and not Player.objects.filter(has_push=True).exists()
    assert not [query for query in queries if "pushdevice" in query["sql"] or "'push'" in query["sql"]]
    assert not OutgoingMail.objects.filter(channel="push").exists()


def test_a_process_at_rest_has_not_loaded_the_libraries(settings):
    code = (
        "import sys, django; django.setup(); import splendor_site.urls, games.jobs.tasks; "
        "assert 'games.channels.push.crypto' in sys.modules; print(*{'py_vapid', 'http_ece'} & set(sys.modules))"
    )
    env = {"DJANGO_SETTINGS_MODULE": "tests.settings", "PYTHONPATH": ":".join(sys.path)}
    assert subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True).stdout == b"\n"


def test_a_change_of_hours_pushes_no_waiting_turn_again(clock, ben, phone):
    save_preferences(ben, digest_at=time(18))
    bens_turn()
    save_preferences(ben, time_zone="Europe/Berlin")
    run_due_tasks()
    assert len(phone.pushes) == 1


@pytest.mark.parametrize("whose", ["player", "host"])
def test_a_push_waits_without_failing_while_others_for_its_player_or_service_hang(clock, service, ben, phone, whose):
    host = service.origin.removeprefix("https://")
    hanging = [(ben.pk, "a"), (ben.pk, "b")] if whose == "player" else [(-number, host) for number in range(4)]
    with ExitStack() as requests:
        for player_id, each in hanging:
            requests.enter_context(in_flight.sending(player_id, each, timezone.now()))
        bens_turn()
        assert not phone.requests and ben.mails.get(channel="push").attempts == 0
    clock.live(seconds=2)
    assert phone.titles == ["Your turn"]
