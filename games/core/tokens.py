"""Signed tokens for reply addresses, links and Message-IDs. Their format never changes: old mail must keep working.

A token is lower-case base32 of: one byte of purpose, two varints, and an HMAC over these and a player's key.
"""

import hmac
import re
from base64 import b32decode, b32encode
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from django.conf import settings

from games.models import Player, Seat

PATTERN = r"[a-z2-7]{24,39}"
_MAC_BYTES = 12


class Purpose(IntEnum):
    """Beside each stands what the token's two numbers mean."""

    REPLY = 1  # seat, position
    RESIGN = 2  # seat, position: a reply to the mail that asks "are you sure?"
    LINK = 3  # seat
    MESSAGE = 4  # outgoing mail
    INVITATION = 5  # seat
    UNSUBSCRIBE = 6  # player
    CALENDAR = 7  # player
    DOCTOR = 8  # a random number
    DIGEST = 9  # seat, position of its first game: a reply to a digest of several, which cannot say which it means


class Token(NamedTuple):
    purpose: Purpose
    subject: int
    detail: int
    text: str

    def signed_with(self, key: str) -> bool:
        """True under the site's secret key or any older one, so that a rotation breaks no mailed link."""
        secrets = (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
        return any(hmac.compare_digest(self.text, _signed(*self[:3], key, secret)) for secret in secrets)


def sign(purpose: Purpose, subject: int, detail: int = 0, *, key: str) -> str:
    return _signed(purpose, subject, detail, key, settings.SECRET_KEY)


def decode(text: str) -> Token | None:
    """What a token claims, in any letter case. Trust it only after `signed_with`."""
    if text.isascii() and re.fullmatch(PATTERN, text.lower()):
        with suppress(ValueError, IndexError):
            raw = b32decode(text.upper() + "=" * (-len(text) % 8))
            subject, rest = _read_varint(raw[1:])
            return Token(Purpose(raw[0]), subject, _read_varint(rest)[0], text.lower())
    return None


def for_seat(seat: Seat, purpose: Purpose, position: int = 0) -> str:
    if seat.player is None:
        raise ValueError("a bot's seat has no tokens")
    return sign(purpose, seat.pk, position, key=seat.player.key)


def verify_seat(text: str, purpose: Purpose) -> Seat | None:
    """The seat that a true token of this purpose opens, with its player."""
    token = decode(text)
    if token is None or token.purpose is not purpose:
        return None
    seat = Seat.objects.select_related("player").filter(pk=token.subject).first()
    return seat if seat and seat.player and token.signed_with(seat.player.key) else None


def for_player(player: Player, purpose: Purpose) -> str:
    return sign(purpose, player.pk, key=player.key)


def verify_player(text: str, purpose: Purpose) -> Player | None:
    token = decode(text)
    if token is None or token.purpose is not purpose:
        return None
    player = Player.objects.filter(pk=token.subject).first()
    return player if player and token.signed_with(player.key) else None


def _signed(purpose: Purpose, subject: int, detail: int, key: str, secret: str | bytes) -> str:
    claim = bytes([purpose]) + _varint(subject) + _varint(detail)
    secret = secret.encode() if isinstance(secret, str) else secret
    mac = hmac.digest(secret, b"splendor token " + claim + key.encode(), "sha256")
    return b32encode(claim + mac[:_MAC_BYTES]).decode().rstrip("=").lower()


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number // 128)


def _read_varint(raw: bytes) -> tuple[int, bytes]:
    number = 0
    for at in range(7):
        number |= raw[at] % 128 << 7 * at
        if raw[at] < 128:
            return number, raw[at + 1 :]
    raise ValueError("no id is this large")
