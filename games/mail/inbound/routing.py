"""Which seat a mail leads to. The token is the authority, wherever in the mail it has survived."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings

from games.core import fast_queries, tokens
from games.core.tokens import Purpose
from games.mail.parse import Headers, ParsedMail
from games.models import OutgoingMail
from games.notices.kinds import KINDS

SEAT_PURPOSES = (Purpose.REPLY, Purpose.RESIGN, Purpose.DIGEST)
_BODY_MARK = re.compile(rf"\[ref:\s?{tokens.PATTERN}\]", re.IGNORECASE)
_MAX_TRIED = 10
_SHORTEST_SECRET = 20


class Route(NamedTuple):
    purpose: Purpose
    seat_id: int | None
    position: int  # for the doctor's mail, its number


def tag_of(address: str) -> str | None:
    """What follows the "+" in an address of ours: empty where there is no "+", and None for anybody else's."""
    local, _, domain = address.strip("<> ").lower().rpartition("@")
    name, _, tag = local.strip('"').partition("+")
    return tag if f"{name}@{domain}" == settings.SERVICE_ADDRESS else None


def first_tag(recipient: str, head: Headers) -> str:
    """From the envelope or, where a forwarder has stripped it there, from the headers."""
    addresses = (recipient, *head.delivered_to, *(address for _name, address in head.recipients))
    return next(filter(None, map(tag_of, addresses)), "")


def route_by_token(text: str) -> Route | None:
    token = tokens.decode(text)
    if token is None:
        return None
    if token.purpose is Purpose.DOCTOR:
        return Route(token.purpose, None, token.subject) if token.signed_with("") else None
    if token.purpose not in SEAT_PURPOSES:
        return None
    owner = fast_queries.player_in_seat(token.subject)
    return Route(token.purpose, token.subject, token.detail) if owner and token.signed_with(owner.key) else None


def route_by_content(parsed: ParsedMail) -> Route | None:
    """By the mail that it answers, the mark in its text, or the older mails of its thread, in that order."""
    references = parsed.headers.references
    marks = (route_by_token(mark[5:-1].strip()) for mark in parsed.search(_BODY_MARK)[:_MAX_TRIED])
    return route_by_references(references[:1]) or next(filter(None, marks), None) or route_by_references(references[1:])


def find_sent_mail(message_id: str) -> OutgoingMail | None:
    """The mail that went out with this Message-ID, be it ours or the one that a provider put in its place."""
    bare = message_id.strip("<> ")
    local = bare.partition("@")[0]
    mails = OutgoingMail.objects.select_related("player")
    if (token := tokens.decode(local)) and token.purpose is Purpose.MESSAGE:
        mail = mails.filter(pk=token.subject).first()
        return mail if mail and token.signed_with(mail.player.key) else None
    guessable = len(local) < _SHORTEST_SECRET or local.isdecimal()  # some providers simply count their mails
    return None if guessable else mails.exclude(provider_id="").filter(provider_id__in=[bare, local]).first()


def route_by_references(message_ids: Iterable[str]) -> Route | None:
    for message_id in list(message_ids)[:_MAX_TRIED]:
        if (mail := find_sent_mail(message_id)) and mail.seat_id:
            return Route(KINDS[mail.kind].reply_purpose, mail.seat_id, mail.position)
    return None
