"""Sending a webhook's row of the outbox."""

from games.mail import outbox
from games.mail.sending import Undeliverable
from games.mail.writing import Occasion
from games.models import Webhook
from games.transactions import writing
from games.wording import speaking

from .news import TEST, news_of
from .posting import post
from .shapes import shaped
from .targets import Target
from .trouble import NotDelivered

MOST_ATTEMPTS = 8  # over about two hours; the mail goes regardless, so stale news is not worth more


def send_webhook(mail_id: int) -> None:
    outbox.send(mail_id, _deliver)


def _deliver(occasion: Occasion) -> str | None:
    webhook = Webhook.objects.filter(player=occasion.player).first()
    if webhook is None:
        return None
    with speaking(occasion.player.language):
        message = shaped(news_of(occasion), webhook, occasion.now)
    try:
        status = post(Target.of(webhook.url), *message)
    except NotDelivered as problem:
        _note(webhook, tried_at=occasion.now, trouble=problem.trouble, status=problem.status)
        last = occasion.mail.kind == TEST or occasion.mail.attempts + 1 >= MOST_ATTEMPTS
        raise Undeliverable(str(problem), permanent=problem.permanent or last) from None
    _note(webhook, tried_at=occasion.now, trouble="", status=status)
    return ""


def _note(webhook: Webhook, **attempt: object) -> None:
    with writing():  # the secret changes with the URL, and unlike the URL it may stand in a logged query
        Webhook.objects.filter(pk=webhook.pk, secret=webhook.secret).update(**attempt)
