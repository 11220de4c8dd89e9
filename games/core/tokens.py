"""Signed tokens for reply addresses, links and Message-IDs. Their format never changes: old mail must keep working.

A token is lower-case base32 of: one byte of purpose, two varints, and an HMAC over these and a player's key.
In a reply address or a Message-ID, the HMAC's last bytes are XORed with the era (see eras.py), which is 0 at first.
"""

import hmac
import re
from base64 import b32decode, b32encode
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from django.conf import settings

from games.models import Member, Player, Seat

from .eras import FIRST_ERA, current_era

PATTERN = r"[a-z2-7]{24,39}"
_MAC_BYTES = 12
ERA_BYTES = 4
_POSITIONS = 1 << 16  # a NOTICE or DIGEST token packs the position into this many values, below the mail's id


class Purpose(IntEnum):
    """What a token may be used for. The comments say what its `subject` and `detail` hold."""

    REPLY = 1  # seat, position
    RESIGN = 2  # seat, position: a reply to the mail that asks "are you sure?"
    LINK = 3  # seat
    MESSAGE = 4  # outgoing mail
    INVITATION = 5  # seat
    UNSUBSCRIBE = 6  # player
    CALENDAR = 7  # player
    DOCTOR = 8  # a random number
    DIGEST = 9  # the first game's seat, outgoing mail (or 0) and position: a reply to a mail about several games
    NOTICE = 10  # seat, outgoing mail and position: a reply whose meaning depends on what that mail offered
    LOST = 11  # never signed: the route of a reply to a mail whose table was lost in a restore
    LIVE = 12  # seat: a page's live connection, which tells only that something has changed
    MEMBER_LINK = 13  # member: their own page of a club
    MEMBER = 14  # member, outgoing mail: a reply to a mail of a club or a tournament
    PUZZLE = 15  # player, outgoing mail: a reply to a mail about the daily puzzle
    PUZZLE_LINK = 16  # player, the day's ordinal: the page on which they answer that day's puzzle
    STOP_PUZZLES = 17  # player


REPLY_PURPOSES = (
    Purpose.REPLY,
    Purpose.RESIGN,
    Purpose.DIGEST,
    Purpose.NOTICE,
    Purpose.MEMBER,
    Purpose.PUZZLE,
)  # those of reply addresses


class Token(NamedTuple):
    """A decoded token, whose signature has not been checked."""

    purpose: Purpose
    subject: int
    detail: int
    text: str

    def signed_with(self, key: str) -> bool:
        """Return whether a token that carries no era, such as a link's, is valid for this player's key.

        The site's older secret keys count too, so that a rotation breaks no mailed link.
        """
        return self.era(key) == FIRST_ERA

    def era(self, key: str) -> int | None:
        """Return the era in which the token was signed with this player's key, or None if it was not.

        Only 8 bytes of the signature vouch for an era that the site does not know. Such a token must change nothing.
        """
        tail = int.from_bytes(_from_base32(self.text)[-ERA_BYTES:])
        claim = _claim(*self[:3])
        for secret in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS):
            mac = _mac(claim, key, secret)
            era = tail ^ int.from_bytes(mac[-ERA_BYTES:])
            if hmac.compare_digest(self.text, _encode(claim, mac, era)):
                return era
        return None


def sign(purpose: Purpose, subject: int, detail: int = 0, *, key: str) -> str:
    """Return a token signed with the site's secret key and `key`, a player's key."""
    claim = _claim(purpose, subject, detail)
    era = current_era() if purpose in (*REPLY_PURPOSES, Purpose.MESSAGE) else FIRST_ERA
    return _encode(claim, _mac(claim, key, settings.SECRET_KEY), era)


def decode(text: str) -> Token | None:
    """Parse a token in either case, or return None. Trust the result only after `signed_with` or `era`."""
    if text.isascii() and re.fullmatch(PATTERN, text.lower()):
        with suppress(ValueError, IndexError):
            raw = _from_base32(text)
            subject, rest = _read_varint(raw[1:])
            return Token(Purpose(raw[0]), subject, _read_varint(rest)[0], text.lower())
    return None


def for_seat(seat: Seat, purpose: Purpose, position: int = 0) -> str:
    if seat.player is None:
        raise ValueError("a bot's seat has no tokens")
    return sign(purpose, seat.pk, position, key=seat.player.key)


def for_notice(seat: Seat, position: int, notice_id: int, purpose: Purpose = Purpose.NOTICE) -> str:
    """Return a reply token that also names the outbox row of its mail."""
    token = for_seat(seat, purpose, notice_id * _POSITIONS + position)
    if position < _POSITIONS and decode(token):  # restores skip ids, which can make them too long for a token
        return token
    return for_seat(seat, Purpose.REPLY, position) if purpose is Purpose.NOTICE else for_seat(seat, purpose)


def notice_and_position(token: Token) -> tuple[int | None, int]:
    """Return the id of the outbox row that a reply token names, if it names one, and the position."""
    if token.purpose not in (Purpose.NOTICE, Purpose.DIGEST):
        return None, token.detail
    notice_id, position = divmod(token.detail, _POSITIONS)
    return notice_id or None, position


def verify_seat(text: str, purpose: Purpose) -> Seat | None:
    """Return the token's seat with its player, or None unless the token is valid for this purpose."""
    token = decode(text)
    if token is None or token.purpose is not purpose:
        return None
    seat = Seat.objects.select_related("player").filter(pk=token.subject).first()
    return seat if seat and seat.player and token.signed_with(seat.player.key) else None


def for_member(member: Member, purpose: Purpose, detail: int = 0) -> str:
    if member.player is None:
        raise ValueError("a member who was never mailed has no tokens")
    return sign(purpose, member.pk, detail, key=member.player.key)


def verify_member(text: str, purpose: Purpose) -> Member | None:
    """Return the token's member with their player and club, or None unless the token is valid for this purpose."""
    token = decode(text)
    if token is None or token.purpose is not purpose:
        return None
    member = Member.objects.select_related("player", "club").filter(pk=token.subject).first()
    return member if member and member.player and token.signed_with(member.player.key) else None


def for_player(player: Player, purpose: Purpose, detail: int = 0) -> str:
    return sign(purpose, player.pk, detail, key=_key_of(player, purpose))


def verify_player(text: str, purpose: Purpose) -> Player | None:
    """Return the token's player, or None unless the token is valid for this purpose."""
    token = decode(text)
    if token is None or token.purpose is not purpose:
        return None
    player = Player.objects.filter(pk=token.subject).first()
    return player if player and token.signed_with(_key_of(player, purpose)) else None


def _key_of(player: Player, purpose: Purpose) -> str:
    """A calendar's address was never mailed, so it keeps its key when the player moves to another mailbox."""
    return player.calendar_key if purpose is Purpose.CALENDAR and player.calendar_key else player.key


def _claim(purpose: Purpose, subject: int, detail: int) -> bytes:
    return bytes([purpose]) + _varint(subject) + _varint(detail)


def _mac(claim: bytes, key: str, secret: str | bytes) -> bytes:
    secret = secret.encode() if isinstance(secret, str) else secret
    return hmac.digest(secret, b"splendor token " + claim + key.encode(), "sha256")[:_MAC_BYTES]


def _encode(claim: bytes, mac: bytes, era: int) -> str:
    return b32encode(claim + (int.from_bytes(mac) ^ era).to_bytes(_MAC_BYTES)).decode().rstrip("=").lower()


def _from_base32(text: str) -> bytes:
    return b32decode(text.upper() + "=" * (-len(text) % 8))


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number // 128)


def _read_varint(raw: bytes) -> tuple[int, bytes]:
    number = 0
    for at in range(7):
        number |= raw[at] % 128 << 7 * at
        if raw[at] < 128:
            return number, raw[at + 1 :]
    raise ValueError("no id is this large")
