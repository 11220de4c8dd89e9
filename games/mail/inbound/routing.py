"""Finds the seat, member or puzzle that a mail is for, from a signed token in its address, references or text."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from django.conf import settings

from games.core import eras, fast_queries, tokens
from games.core.tokens import REPLY_PURPOSES, Purpose
from games.mail.parse import Headers, ParsedMail
from games.models import IncomingMail, Member, OutgoingMail, Player
from games.notices.club_kinds import ConfirmMemberCommands, MemberNotice
from games.notices.kinds import KINDS, ConfirmCommands, Digest, Notice
from games.notices.puzzle_kinds import PuzzleNotice

_BODY_REFERENCE = re.compile(rf"\[ref:\s?{tokens.PATTERN}\]", re.IGNORECASE)
_NO_QUOTES = str.maketrans("", "", '"\\')
_MAX_LOOKUPS = 10
_MIN_UNGUESSABLE_ID_LENGTH = 20


class Route(NamedTuple):
    """The seat and position, or the member, that a mail replies to, and the purpose of the token that says so."""

    purpose: Purpose
    seat_id: int | None
    position: int  # for the test mail of the `doctor` command, that mail's random number
    notice_id: int | None = None  # the outbox row that it replies to, for NOTICE, DIGEST, MEMBER or PUZZLE
    member_id: int | None = None
    puzzle_player_id: int | None = None


def tag_of(address: str) -> str | None:
    """Return what follows the "+" in the service's address: "" if there is no "+", and None for any other address.

    Some desktops read the "+" of a mailto link as a space. They then quote the address, drop the space, or take the
    word before it for a name. Others leave the link's percent signs in.
    """
    local, _, domain = unquote(address).translate(_NO_QUOTES).strip("<>' ").lower().rpartition("@")
    service_name, _, service_domain = settings.SERVICE_ADDRESS.rpartition("@")
    if domain != service_domain:
        return None
    name, _, tag = local.strip().replace(" ", "+").partition("+")
    if name == service_name:
        return tag
    token = tokens.decode(local.removeprefix(service_name)) or tokens.decode(local)
    return token.text if token and token.purpose in REPLY_PURPOSES else None


def first_tag(recipient: str, headers: Headers) -> str:
    """Return the tag of the envelope recipient or, if a forwarder stripped it, the first in the headers; else ""."""
    addresses = (recipient, *headers.delivered_to, *(address for _name, address in headers.recipients))
    return next(filter(None, map(tag_of, addresses)), "")


def route_by_token(text: str) -> Route | None:
    """Return the route in a reply token, or None if the token is malformed, forged or revoked.

    Its purpose is LOST if the token's mail showed a table that a restore has lost or, for a member, is lost itself.
    """
    token = tokens.decode(text)
    if token is None:
        return None
    if token.purpose is Purpose.DOCTOR:
        return Route(token.purpose, None, token.subject) if token.signed_with("") else None
    if token.purpose not in REPLY_PURPOSES:
        return None
    key = _key_of(token)
    era = None if key is None else token.era(key)
    if era is None or not eras.may_have_existed(era):
        return None
    if token.purpose is Purpose.PUZZLE:
        route = Route(token.purpose, None, 0, token.detail, puzzle_player_id=token.subject)
        return route if eras.mail_survives(era, token.detail) else _as_lost(route)
    if token.purpose is Purpose.MEMBER:
        route = Route(token.purpose, None, 0, token.detail, token.subject)
        return route if eras.mail_survives(era, token.detail) else _as_lost(route)
    notice_id, position = tokens.notice_and_position(token)
    if not eras.table_survives(era, token.subject, position, notice_id):
        return Route(Purpose.LOST, token.subject, position)
    return Route(token.purpose, token.subject, position, notice_id)


def _key_of(token: tokens.Token) -> str | None:
    """Return the key of the player whom a reply token names."""
    if token.purpose is Purpose.MEMBER:
        return Member.objects.filter(pk=token.subject).values_list("player__key", flat=True).first()
    if token.purpose is Purpose.PUZZLE:
        return Player.objects.filter(pk=token.subject).values_list("key", flat=True).first()
    return fast_queries.key_of_seat(token.subject)


def _as_lost(route: Route) -> Route:
    return route._replace(purpose=route.purpose if route.purpose is Purpose.PUZZLE else Purpose.LOST, notice_id=None)


def route_by_content(parsed: ParsedMail) -> Route | None:
    """Route by the mail that this one answers, else a `[ref:…]` in its text, else the older mails of its thread."""
    references = parsed.headers.references
    body_routes = (route_by_token(found[5:-1].strip()) for found in parsed.search(_BODY_REFERENCE)[:_MAX_LOOKUPS])
    return (
        route_by_references(references[:1]) or next(filter(None, body_routes), None) or _route_by_thread(references[1:])
    )


def _route_by_thread(message_ids: Iterable[str]) -> Route | None:
    """Route by the older mails of a thread. If a restore came after them, the newer ones may be of the lost moves."""
    for message_id in list(message_ids)[:_MAX_LOOKUPS]:
        if (mail := find_sent_mail(message_id)) and (route := _route_of(mail)):
            return _as_lost(route) if eras.predates_a_restore(mail.pk) else route
    return None


def find_sent_mail(message_id: str) -> OutgoingMail | None:
    """Return the mail that we sent with this Message-ID, which may be ours or one that a provider substituted."""
    bare = message_id.strip("<> ")
    local = bare.partition("@")[0]
    mails = OutgoingMail.objects.select_related("player")
    if (token := tokens.decode(local)) and token.purpose is Purpose.MESSAGE:
        mail = mails.filter(pk=token.subject).first()
        era = token.era(mail.player.key) if mail else None
        return mail if era is not None and eras.mail_survives(era, token.subject) else None
    guessable = len(local) < _MIN_UNGUESSABLE_ID_LENGTH or local.isdecimal()  # some providers simply count their mails
    return None if guessable else mails.exclude(provider_id="").filter(provider_id__in=[bare, local]).first()


def route_by_references(message_ids: Iterable[str]) -> Route | None:
    """Return the route of the first Message-ID that belongs to a mail of ours that takes a reply."""
    mails = filter(None, map(find_sent_mail, list(message_ids)[:_MAX_LOOKUPS]))
    return next(filter(None, map(_route_of, mails)), None)


def _route_of(mail: OutgoingMail) -> Route | None:
    if mail.seat_id:
        purpose = KINDS[mail.kind].reply_purpose
        return Route(purpose, mail.seat_id, mail.position, mail.pk if purpose is Purpose.NOTICE else None)
    if issubclass(KINDS[mail.kind], PuzzleNotice):
        return Route(Purpose.PUZZLE, None, 0, mail.pk, puzzle_player_id=mail.player_id)
    if (member_id := mail.details.get("member")) and mail.player.memberships.filter(pk=member_id).exists():
        return Route(Purpose.MEMBER, None, 0, mail.pk, member_id)
    if mail.kind == Digest.kind and (games := Digest.from_details(mail.details).shown):
        purpose, notice_id = (Purpose.REPLY, None) if len(games) == 1 else (Purpose.DIGEST, mail.pk)
        return Route(purpose, games[0].seat_id, games[0].position, notice_id)
    return None


def notice_replied_to(mail: IncomingMail) -> Notice | None:
    """Return the notice that the mail's reply address names, unless its details have been deleted since."""
    if mail.notice_id is None:
        return None
    row = OutgoingMail.objects.filter(pk=mail.notice_id).first()
    # An emptied question about the account still counts, or a late `no` to it could decline a game or an undo.
    if row is None or (row.emptied and row.kind not in (ConfirmCommands.kind, ConfirmMemberCommands.kind)):
        return None
    if mail.member_id:
        is_own = issubclass(KINDS[row.kind], MemberNotice) and row.details.get("member") in (None, mail.member_id)
        return KINDS[row.kind].from_details({"member": mail.member_id} | row.details) if is_own else None
    notice = KINDS[row.kind].from_details(row.details)
    about = notice.shown[0] if isinstance(notice, Digest) and notice.shown else row
    # A restored database may have given the id to another notice, so the seat and the position must match too.
    return notice if (about.seat_id, about.position) == (mail.seat_id, mail.position) else None
