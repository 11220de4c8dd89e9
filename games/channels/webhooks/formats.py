"""News in the form that each kind of receiver takes. In none of them can a name be a mention or markup."""

import hmac
import html
import json
import re
from base64 import b64decode, b64encode
from datetime import datetime
from typing import NamedTuple

from games.models import Webhook
from games.text import _

from .content import WebhookContent

SECRET_PREFIX = "whsec_"
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>#\[\]():-]|(?<=^\d)\.")
_DISCORD_NO_EMBEDS = 1 << 2
_JSON = {"Content-Type": "application/json"}


class Message(NamedTuple):
    headers: dict[str, str]
    body: bytes


def format_message(news: WebhookContent, webhook: Webhook, now: datetime) -> Message:
    match Webhook.Shape(webhook.shape):
        case Webhook.Shape.SLACK:
            return _slack(news)
        case Webhook.Shape.DISCORD:
            return _discord(news)
        case Webhook.Shape.NTFY:
            return _ntfy(news)
        case Webhook.Shape.JSON:
            return _signed(news, webhook.secret, now)


def _slack(news: WebhookContent) -> Message:
    text = html.escape(_without_mentions("\n".join([news.title, *news.lines])), quote=False)
    link = f"<{news.link}|{html.escape(_('Open Splendor'), quote=False)}>"
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        {"type": "section", "text": {"type": "mrkdwn", "text": link, "verbatim": True}},
    ]
    return Message(_JSON, _encoded({"text": text, "mrkdwn": False, "unfurl_links": False, "blocks": blocks}))


def _discord(news: WebhookContent) -> Message:
    title, *lines = (_DISCORD_MARKUP.sub(r"\\\g<0>", _without_mentions(line)) for line in (news.title, *news.lines))
    content = "\n".join([f"**{title}**", *lines, news.link])
    return Message(
        _JSON, _encoded({"content": content, "allowed_mentions": {"parse": []}, "flags": _DISCORD_NO_EMBEDS})
    )


def _ntfy(news: WebhookContent) -> Message:
    title = f"=?UTF-8?B?{b64encode(news.title.encode()).decode()}?="  # RFC 2047, which ntfy reads in any header
    headers = {"Content-Type": "text/plain; charset=utf-8", "X-Title": title, "X-Click": news.link, "X-Markdown": "no"}
    return Message(headers, "\n".join(news.lines or [news.title]).encode())


def _signed(news: WebhookContent, secret: str, now: datetime) -> Message:
    """As the Standard Webhooks specification has it, so that its libraries can check the signature."""
    data = {"title": news.title, "text": " ".join(news.lines), "url": news.link, **news.facts}
    body = _encoded({"type": news.kind, "timestamp": news.at.isoformat(timespec="seconds"), "data": data})
    sent = str(int(now.timestamp()))
    mac = hmac.digest(b64decode(secret.removeprefix(SECRET_PREFIX)), f"{news.id}.{sent}.".encode() + body, "sha256")
    signature = f"v1,{b64encode(mac).decode()}"
    return Message({**_JSON, "webhook-id": news.id, "webhook-timestamp": sent, "webhook-signature": signature}, body)


def _without_mentions(text: str) -> str:
    """Chat servers that copy these shapes may find @channel in any text; a space of no width breaks it."""
    return text.replace("@", "@\u200b")


def _encoded(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode()
