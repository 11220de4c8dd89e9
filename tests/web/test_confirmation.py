"""Tests that an account action which ends something asks first, says what ends, and ends nothing else."""

import pytest

from games.accounts.api_keys import create_key
from games.channels.webhooks.configuration import set_webhook
from games.models import ApiKey, HeldCommands, MailedLink, Player, Webhook
from tests.support.in_process import import_game, last_mail, reply
from tests.support.page_forms import form_on, forms_in
from tests.support.scenarios import confirmed_player, reload
from tests.support.sign_in import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def ben():
    player = confirmed_player("ben")
    create_key(player, "<my script>")
    set_webhook(player, "https://hooks.invalid/1", "json")
    return client_of(player, enforce_csrf_checks=True)


def stored():
    return [list(model.objects.order_by("pk").values_list()) for model in (Player, ApiKey, Webhook)]


def confirm(client, question):
    form = next(form for form in forms_in(question.text, question.request["PATH_INFO"]) if "sure" in form.fields)
    return form.send(client, follow=True)


@pytest.mark.parametrize(
    ("page", "action"),
    [("/settings/", "revoke"), *(("/connections/", each) for each in ("revoke key", "remove webhook", "renew secret"))],
)
def test_nothing_ends_until_the_question_is_answered(ben, page, action):
    before = stored()
    question = form_on(ben, page, do=action).send(ben)
    assert stored() == before and "<my script>" not in question.text
    assert 'role="alert"' not in confirm(ben, question).text and stored() != before


def test_revoking_names_and_ends_all_that_a_thief_could_have_left(ben):
    form_on(ben, "/settings/", do="address").filled(email="thief@example.net").send(ben)
    form_on(ben, "/settings/", do="vacation").filled(until="5 days").send(ben)
    Player.objects.update(has_webhook=False)  # so that the game posts nothing
    loaded = import_game()
    start = last_mail("ben", "start")
    reply(start, "plan reserve 31")
    reply(start, "name Thief", From="thief@example.net")
    Player.objects.filter(name="Ben").update(has_webhook=True)
    assert HeldCommands.objects.exists()
    question = form_on(ben, "/settings/", do="revoke").send(ben)
    for page in (question, confirm(ben, question)):
        for word in ("calendar feed", "webhook is", "my script", "plan in 1 game", "thief@", "vacation goes on"):
            assert word in page.text
    assert not any(model.objects.exists() for model in (ApiKey, Webhook, MailedLink, HeldCommands))
    seat = reload(loaded).seats[1]
    assert (seat.plan, seat.player.has_webhook) == ([], False)


def test_a_webhook_keeps_its_secret_until_it_gets_another_address(ben):
    def save(**fields):
        page = form_on(ben, "/connections/", do="set webhook").filled(**fields).send(ben, follow=True)
        return Webhook.objects.get().secret, "has a new secret" in page.text

    secret = Webhook.objects.get().secret
    assert save() == save(url=" hooks.invalid/1 ") == save(shape="ntfy") == save(shape="json") == (secret, False)
    new_secret, is_announced = save(url="https://hooks.invalid/2")
    assert new_secret != secret and is_announced
