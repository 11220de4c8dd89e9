"""With "push first", a turn's mail follows only if the player has not looked, and no turn is ever lost."""

from datetime import time, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.preferences import save_preferences
from games.accounts.recovery import revoke_links
from games.core import links
from games.engine import HOUSE, Deal
from games.jobs import sweep
from games.jobs.tasks import TASKS
from games.mail.inbound import inbox
from games.mail.send.channel import MailChannel
from games.models import Player, PushDevice, Seat
from games.notices import delivery
from games.play.game_start import new_game
from tests.support.in_process import import_game, last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, reload


@pytest.fixture
def phone(clock, phone):
    phone.client.post("/notifications/", {"do": "save", "push_first": "on"})
    return phone


def bens_turn():
    loaded = import_game()
    reply(last_mail("ada", "turn"), "reserve 31")
    return reload(loaded)


def tap(phone):
    Client().get(phone.pushes[-1].content["path"])


def run_all_but_pushes():
    for _ in range(3):
        for task, subject in sweep.due_work(timezone.now()):
            if task != "send_push":
                TASKS[task].run(subject)


def test_the_mail_follows_after_an_hour_and_only_then_does_the_clock_start(phone, clock):
    loaded = bens_turn()
    clock.live(step=600, minutes=59)
    assert phone.titles == ["Your turn"] and not mails("ben", "turn") and reload(loaded).game.clock_from is None
    clock.live(minutes=1)
    assert len(mails("ben", "turn")) == 1 and reload(loaded).game.clock_from == timezone.now()


def test_a_player_who_looks_and_never_moves_gets_no_turn_mail_but_reminders_that_take_a_move(phone, clock):
    loaded = bens_turn()
    clock.live(minutes=10)
    tap(phone)
    assert reload(loaded).game.clock_from == timezone.now()
    clock.live(hours=37)
    assert [mail.kind for mail in mails("ben")] == ["start", "reminder"]
    reply(last_mail("ben"), "reserve deck 1")
    assert reload(loaded).game.position == 2


def test_a_player_who_moves_gets_no_mail(phone, clock):
    loaded = bens_turn()
    Client().post(phone.pushes[0].content["path"], {"move": "reserve deck 1", "position": 1})
    clock.live(hours=2)
    assert reload(loaded).game.position == 2 and not mails("ben", "turn")


@pytest.mark.parametrize("status", [410, 403, 503])
def test_the_mail_goes_at_once_if_no_device_took_the_push(phone, clock, status):
    phone.status = status
    bens_turn()
    clock.live(seconds=2)
    assert len(mails("ben", "turn")) == 1


def test_one_device_that_takes_the_push_is_enough(service, ben, phone, clock):
    service.add_device(ben).status = 503
    bens_turn()
    clock.live(step=60, minutes=5)
    assert phone.pushes and not mails("ben", "turn")


def test_the_mail_goes_after_a_minute_if_no_worker_sends_pushes(phone, clock):
    import_game()
    turn = last_mail("ada", "turn")
    inbox.accept(turn.answer("reserve 31"), way="test", recipient=turn.reply_to, envelope_sender=turn.to)
    run_all_but_pushes()
    assert not mails("ben", "turn")
    clock.skip(seconds=61)
    run_all_but_pushes()
    assert len(mails("ben", "turn")) == 1


def test_a_turn_that_was_seen_at_the_table_is_still_mailed_if_its_push_fails(ben, phone, clock):
    phone.status, loaded = 403, import_game()
    Seat.objects.filter(player=ben).update(present_until=timezone.now() + timedelta(minutes=1))
    reply(last_mail("ada", "turn"), "reserve 31")
    Client().get(links.seat(loaded.seats[1]))
    assert reload(loaded).game.seen and not mails("ben", "turn")
    clock.live(step=31, seconds=93)
    assert len(mails("ben", "turn")) == 1


def test_the_first_mail_with_the_guide_and_seal_is_not_held(ben, phone):
    game = new_game(HOUSE, [ben, confirmed_player("ada")]).game
    run_due_tasks()
    assert (
        phone.titles == ["Your turn"] and Deal.from_data(game.deal).seal(game.salt)[:8] in last_mail("ben", "turn").text
    )


def test_the_mail_about_a_dropped_plan_is_not_held(phone):
    import_game()
    reply(last_mail("ben", "start"), "plan reserve 31")
    reply(last_mail("ada", "turn"), "reserve 31")
    assert phone.titles == ["Your turn"] and "plan was dropped" in last_mail("ben", "turn").text


def test_the_hour_counts_from_the_end_of_quiet_hours(ben, phone, clock):
    save_preferences(ben, quiet_from=time(11), quiet_until=time(15))
    bens_turn()
    clock.live(step=1800, hours=3, minutes=30)
    assert len(phone.pushes) == 1 and not mails("ben", "turn")
    clock.live(minutes=30)
    assert len(mails("ben", "turn")) == 1


def test_a_digest_still_replaces_the_turn_mail_and_starts_the_clock(ben, phone, clock):
    save_preferences(ben, digest_at=time(18))
    loaded = bens_turn()
    clock.live(hours=5)
    assert phone.titles == ["Your turn"] and reload(loaded).game.clock_from is None
    clock.live(hours=1)
    assert [mail.kind for mail in mails("ben")] == ["start", "digest"] and reload(loaded).game.clock_from


def test_a_player_whose_mail_is_stopped_gets_the_push_and_the_usual_wait(ben, phone, clock):
    save_preferences(ben, mail=Player.Mail.UNSUBSCRIBED)
    loaded = bens_turn()
    assert phone.titles == ["Your turn"] and loaded.game.clock_from == timezone.now() + timedelta(days=6)
    tap(phone)
    assert reload(loaded).game.clock_from == timezone.now()


@pytest.mark.parametrize("change", ["choice", "remove", "sign out", "revoke"])
def test_a_held_mail_goes_once_the_push_can_no_longer_be_relied_on(ben, phone, clock, change):
    bens_turn()
    clock.live(minutes=1)
    match change:
        case "choice":
            phone.client.post("/notifications/", {"do": "save"})
        case "remove":
            phone.client.post("/notifications/", {"do": "remove", "device": PushDevice.objects.get().pk})
        case "sign out":
            phone.client.post("/sign-out/")
        case "revoke":
            revoke_links(ben)
    run_due_tasks()
    assert len(mails("ben", "turn")) == 1
    clock.live(hours=2)
    assert len(mails("ben", "turn")) == 1


def test_saving_the_other_settings_keeps_the_choice(ben, phone):
    form = {"name": "Ben", "time_zone": "UTC", "language": "en", "goes_to_next_game": "on"}
    phone.client.post("/settings/", form)
    ben.refresh_from_db()
    assert ben.push_first and ben.goes_to_next_game


def test_undoing_the_choice_while_the_held_mail_is_being_sent_does_not_send_it_twice(phone, ben, clock, monkeypatch):
    bens_turn()
    clock.live(seconds=5)
    clock.skip(minutes=61)
    send = MailChannel.send

    def send_and_undo(channel, context):
        monkeypatch.setattr(MailChannel, "send", send)
        phone.client.post("/notifications/", {"do": "save"})
        delivery.deliver(context.row.pk)
        return send(channel, context)

    monkeypatch.setattr(MailChannel, "send", send_and_undo)
    run_due_tasks()
    assert len(mails("ben", "turn")) == 1


def test_a_short_clock_that_waits_for_its_mail_is_more_urgent_than_a_long_one_that_runs(phone):
    import_game(played=1, seconds_per_move=14 * 86400)
    short = import_game(seconds_per_move=3600)
    reply(last_mail("ada", "turn"), "reserve 31")
    assert phone.client.get("/next/").url == f"/games/{short.game.pk}/"
