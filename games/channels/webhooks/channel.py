"""The webhook channel, which posts turn, reminder and result notices to a URL that the player chose."""

from games.channels.http.client import post
from games.channels.http.errors import NotDelivered
from games.channels.http.target_url import Target
from games.core.transactions import atomic_write, release_connection
from games.models import Fault, OutgoingMail, Player, Webhook
from games.notices import kinds
from games.notices.channel import Channel, NoticeContext, Undeliverable
from games.text import use_language

from .content import build_content
from .formats import format_message

MAX_ATTEMPTS = 8  # over about two hours; the notice is also mailed, so later retries are not worthwhile
_KINDS = (kinds.Turn, kinds.Reminder, kinds.Result, kinds.WebhookTest)


class WebhookChannel(Channel):
    name, task = OutgoingMail.Channel.WEBHOOK.value, "send_webhook"
    starts_clocks = has_digest = False  # a player cannot answer a webhook

    def accepts(self, player: Player, notice: kinds.Notice) -> bool:
        return player.has_webhook and isinstance(notice, _KINDS)

    def send(self, context: NoticeContext) -> str | None:
        webhook = Webhook.objects.filter(player=context.player).first()
        if webhook is None:
            return None
        with use_language(context.player.language):
            message = format_message(build_content(context), webhook, context.now)
        release_connection()
        try:
            status = post(Target.parse(webhook.url), *message)
        except NotDelivered as error:
            _record_attempt(webhook, tried_at=context.now, trouble=error.failure, status=error.status)
            is_last_attempt = isinstance(context.notice, kinds.WebhookTest) or context.row.attempts + 1 >= MAX_ATTEMPTS
            fault = Fault.PLAYER if error.permanent or is_last_attempt else Fault.DEFERRED
            raise Undeliverable(f"webhook: {error}", fault) from None
        _record_attempt(webhook, tried_at=context.now, trouble="", status=status)
        return ""


def _record_attempt(webhook: Webhook, **attempt: object) -> None:
    """Store the result for the owner to see, unless they have replaced the webhook meanwhile."""
    with atomic_write():  # match the secret, which changes with the URL, to keep the URL out of logged queries
        Webhook.objects.filter(pk=webhook.pk, secret=webhook.secret).update(**attempt)
