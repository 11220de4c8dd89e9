"""Sending a webhook's row of the outbox."""

from games.core.transactions import atomic_write
from games.mail.compose import NoticeContext
from games.mail.send import Undeliverable
from games.models import Webhook
from games.notices import delivery
from games.text import use_language

from .content import TEST, build_content
from .errors import NotDelivered
from .formats import format_message
from .http_client import post
from .target_url import Target

MAX_ATTEMPTS = 8  # over about two hours; the mail goes regardless, so stale news is not worth more


def send_webhook(mail_id: int) -> None:
    delivery.send(mail_id, _deliver)


def _deliver(context: NoticeContext) -> str | None:
    webhook = Webhook.objects.filter(player=context.player).first()
    if webhook is None:
        return None
    with use_language(context.player.language):
        message = format_message(build_content(context), webhook, context.now)
    try:
        status = post(Target.of(webhook.url), *message)
    except NotDelivered as problem:
        _note(webhook, tried_at=context.now, trouble=problem.trouble, status=problem.status)
        last = context.mail.kind == TEST or context.mail.attempts + 1 >= MAX_ATTEMPTS
        raise Undeliverable(str(problem), permanent=problem.permanent or last) from None
    _note(webhook, tried_at=context.now, trouble="", status=status)
    return ""


def _note(webhook: Webhook, **attempt: object) -> None:
    with atomic_write():  # the secret changes with the URL, and unlike the URL it may stand in a logged query
        Webhook.objects.filter(pk=webhook.pk, secret=webhook.secret).update(**attempt)
