"""Formats a webhook message for Slack, Discord, ntfy or signed JSON. Names cannot become mentions or markup."""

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
_JSON_HEADERS = {"Content-Type": "application/json"}


class Message(NamedTuple):
    headers: dict[str, str]
    body: bytes


def format_message(content: WebhookContent, webhook: Webhook, now: datetime) -> Message:
    """Return the HTTP headers and body for this content, in the webhook's format."""
    match Webhook.Shape(webhook.shape):
        case Webhook.Shape.SLACK:
            return _slack(content)
        case Webhook.Shape.DISCORD:
            return _discord(content)
        case Webhook.Shape.NTFY:
            return _ntfy(content)
        case Webhook.Shape.JSON:
            return _signed_json(content, webhook.secret, now)


def _slack(content: WebhookContent) -> Message:
    text = html.escape(_without_mentions("\n".join([content.title, *content.lines])), quote=False)
    link = f"<{content.link}|{html.escape(_('Open Splendor'), quote=False)}>"
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
        {"type": "section", "text": {"type": "mrkdwn", "text": link, "verbatim": True}},
    ]
    return Message(
        _JSON_HEADERS, _encode_json({"text": text, "mrkdwn": False, "unfurl_links": False, "blocks": blocks})
    )


def _discord(content: WebhookContent) -> Message:
    title, *lines = (
        _DISCORD_MARKUP.sub(r"\\\g<0>", _without_mentions(line)) for line in (content.title, *content.lines)
    )
    text = "\n".join([f"**{title}**", *lines, content.link])
    return Message(
        _JSON_HEADERS, _encode_json({"content": text, "allowed_mentions": {"parse": []}, "flags": _DISCORD_NO_EMBEDS})
    )


def _ntfy(content: WebhookContent) -> Message:
    title = f"=?UTF-8?B?{b64encode(content.title.encode()).decode()}?="  # RFC 2047, which ntfy reads in any header
    headers = {
        "Content-Type": "text/plain; charset=utf-8",
        "X-Title": title,
        "X-Click": content.link,
        "X-Markdown": "no",
    }
    return Message(headers, "\n".join(content.lines or [content.title]).encode())


def _signed_json(content: WebhookContent, secret: str, now: datetime) -> Message:
    """Return JSON signed as the Standard Webhooks specification says, so that its libraries can verify it."""
    data = {"title": content.title, "text": " ".join(content.lines), "url": content.link, **content.data}
    body = _encode_json({"type": content.kind, "timestamp": content.at.isoformat(timespec="seconds"), "data": data})
    timestamp = str(int(now.timestamp()))
    mac = hmac.digest(
        b64decode(secret.removeprefix(SECRET_PREFIX)), f"{content.id}.{timestamp}.".encode() + body, "sha256"
    )
    signature = f"v1,{b64encode(mac).decode()}"
    return Message(
        {**_JSON_HEADERS, "webhook-id": content.id, "webhook-timestamp": timestamp, "webhook-signature": signature},
        body,
    )


def _without_mentions(text: str) -> str:
    """Put a zero-width space after each @, since Slack or Discord lookalikes may find @channel in any text."""
    return text.replace("@", "@\u200b")


def _encode_json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode()
