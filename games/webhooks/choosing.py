"""A player sets, tests and removes their webhook."""

import secrets
from base64 import b64encode
from datetime import timedelta

from games.declined import Declined
from games.limits import Limit
from games.models import OutgoingMail, Player, Webhook
from games.notices import anew
from games.transactions import writing
from games.wakeups import wake
from games.wording import _

from .guard import is_plainly_private
from .news import TEST
from .shapes import SECRET_PREFIX
from .targets import Target, clean_url
from .trouble import Trouble, explain

TESTS = Limit("webhook tests", 10, timedelta(hours=1))


def set_webhook(player: Player, url: str, shape: str) -> Webhook:
    """It replaces any earlier one, and has a new secret. Raises Declined."""
    url = clean_url(url)
    if is_plainly_private(Target.of(url).host):
        raise Declined(explain(Trouble.PRIVATE))
    secret = SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()
    with writing():
        _mark(player, has_webhook=True)
        webhook = Webhook(player=player, url=url, shape=Webhook.Shape(shape), secret=secret)
        webhook.save()
    return webhook


def remove_webhook(player: Player) -> None:
    with writing():
        _mark(player, has_webhook=False)
        Webhook.objects.filter(player=player).delete()


def send_test(player: Player) -> None:
    """Through the outbox, as real news goes, but tried only once. Raises Declined."""
    if not player.has_webhook:
        raise Declined(_("You have no webhook to test."))
    if not TESTS.allows(player.pk):
        raise Declined(_("You can send {most} tests an hour. Try again later.", most=TESTS.most))
    with writing():
        test = OutgoingMail.objects.create(
            occasion=f"{TEST} {anew()}", kind=TEST, channel=OutgoingMail.Channel.WEBHOOK, player=player, asked_for=True
        )
        wake("send_webhook", test.pk)


def is_being_tested(player: Player) -> bool:
    return OutgoingMail.objects.filter(player=player, kind=TEST, due_at__isnull=False).exists()


def _mark(player: Player, has_webhook: bool) -> None:
    player.has_webhook = has_webhook
    player.save(update_fields=["has_webhook"])
