"""Sets, tests and removes a player's webhook, and renews its secret."""

import secrets
from base64 import b64encode
from datetime import timedelta

from games.channels.http.errors import Failure, explain
from games.channels.http.ssrf import is_private_without_lookup
from games.channels.http.target_url import Target
from games.core.declined import Declined
from games.core.locks import lock_account
from games.core.player_identity import clean_line
from games.core.rate_limits import RateLimit
from games.core.transactions import atomic_write
from games.models import OutgoingMail, Player, Webhook
from games.models.integrations import MAX_WEBHOOK_URL_LENGTH
from games.notices import kinds, outbox
from games.text import _

from .formats import SECRET_PREFIX

TEST_LIMIT = RateLimit("webhook tests", 10, timedelta(hours=1))


def set_webhook(player: Player, url: str, message_format: str) -> str:
    """Save the player's webhook, and return the receipt. Raises Declined.

    Only a new URL gets a new secret: whoever ran the old one knows the old secret.
    """
    url, shape = _clean_url(url), Webhook.Shape(message_format)
    if is_private_without_lookup(Target.parse(url).host):
        raise Declined(explain(Failure.PRIVATE))
    with lock_account(player):
        old = Webhook.objects.filter(player=player).first()
        if old and (old.url, old.shape) == (url, shape):
            return _("Your webhook is as it was.")
        secret = old.secret if old and old.url == url else _new_secret()
        _set_has_webhook(player, has_webhook=True)
        Webhook(player=player, url=url, shape=shape, secret=secret).save()
    if old and old.secret != secret and shape == Webhook.Shape.JSON:
        return _("Your webhook is saved. Its new address has a new secret.")
    return _("Your webhook is saved.")


def renew_secret(player: Player) -> None:
    """Sign every message from now on with a new secret. Raises Declined."""
    with lock_account(player):
        if not Webhook.objects.filter(player=player).update(secret=_new_secret()):
            raise Declined(_("You have no webhook."))


def remove_webhook(player: Player) -> None:
    with atomic_write():
        _set_has_webhook(player, has_webhook=False)
        Webhook.objects.filter(player=player).delete()


def send_test(player: Player) -> None:
    """Queue a test message. It goes through the outbox like any notice, but is not retried. Raises Declined."""
    if not player.has_webhook:
        raise Declined(_("You have no webhook to test."))
    if not TEST_LIMIT.consume(player.pk):
        raise Declined(_("You can send {most} tests an hour. Try again later.", most=TEST_LIMIT.limit))
    with atomic_write():
        outbox.notify_player(player, kinds.WebhookTest(), asked_for=True)


def is_being_tested(player: Player) -> bool:
    """Return whether a test message is still waiting to be sent."""
    return OutgoingMail.objects.filter(player=player, kind=kinds.WebhookTest.kind, due_at__isnull=False).exists()


def _clean_url(text: str) -> str:
    """Return the URL without surrounding quotes or brackets, and with https:// if it has no scheme. Raises Declined."""
    url = clean_line(text[: 2 * MAX_WEBHOOK_URL_LENGTH]).strip("<>\"'“”` ")
    url = url if "://" in url else f"https://{url}"
    if len(url) > MAX_WEBHOOK_URL_LENGTH:
        raise Declined(_("A webhook's address has at most {most} characters.", most=MAX_WEBHOOK_URL_LENGTH))
    try:
        Target.parse(url)
    except ValueError:
        example = "https://ntfy.sh/my-topic"
        raise Declined(_("That is not a web address. One looks like {example}", example=example)) from None
    return url


def _new_secret() -> str:
    return SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def _set_has_webhook(player: Player, has_webhook: bool) -> None:
    player.has_webhook = has_webhook
    player.save(update_fields=["has_webhook"])
