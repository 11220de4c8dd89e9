"""Validates and normalizes players' names and mail addresses, and finds or creates the player for an address."""

import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.models import Player
from games.models.players import MAX_NAME_LENGTH
from games.text import _

from .declined import Declined

_LINK = re.compile(r"://|www\.|[^\s@]@[^\s@]|\w[.。][a-z]{2,}(?![^\W_])|\d+\.\d+\.\d+\.\d+|mailto:", re.IGNORECASE)
_INITIALS = re.compile(r"\b(?:(?:[A-Z]|Dr|Mr|Mrs|Ms|St)\.)+(?=[A-Z][a-z]{3})")  # "J.Smith" is no link
_JOINERS = "\u200c\u200d"  # zero-width joiners, which Persian and emoji need


def clean_line(text: str) -> str:
    """Return the text as one line, without control characters or marks that change the direction of text."""
    allowed = (c for c in " ".join(text.split()) if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", "".join(allowed)).strip(" " + _JOINERS)


def clean_name(text: str) -> str:
    """Return a player's name, normalized. Raises Declined if it is empty, too long or holds a link."""
    name = clean_line(text[: MAX_NAME_LENGTH * 10])
    if not name:
        raise Declined(_("A name cannot be empty."))
    if len(name) > MAX_NAME_LENGTH:
        raise Declined(_("A name has at most {most} characters.", most=MAX_NAME_LENGTH))
    if holds_link(name):
        raise Declined(_("A name cannot hold a link or an address. If it has a dot, put a space after it."))
    return name


def holds_link(line: str) -> bool:
    """Return whether a mail program might turn part of this cleaned line into a link."""
    plain = unicodedata.normalize("NFKC", line).translate(dict.fromkeys(map(ord, _JOINERS)))
    return bool(_LINK.search(_INITIALS.sub("", plain)))


def clean_address(text: str) -> str:
    """Return a mail address in lower case, with its domain in ASCII. Raises Declined if it is unusable."""
    local, _at, domain = clean_line(text[:1000]).lower().rpartition("@")
    try:
        address = f"{local}@{domain.encode('idna').decode()}"
        validate_email(address)
        usable = address.isascii() and len(address) <= 254 and '"' not in local and "[" not in domain
    except (UnicodeError, ValidationError):
        usable = False
    if not usable:
        raise Declined(_("“{text}” is not a mail address.", text=clean_line(text[:80])))
    if strip_plus_tag(address) == settings.SERVICE_ADDRESS:
        raise Declined(_("That is the service's own address."))
    return address


def strip_plus_tag(address: str) -> str:
    return re.sub(r"\+.*@", "@", address)


def default_name(address: str) -> str:
    """Make a name from the start of an address, for use until the player chooses one."""
    first = re.match(r"[a-z]*", address)
    return (first[0][:12] if first else "").capitalize() or "?"


def get_or_create_player(address: str, *, name: str = "", language: str = "en", confirmed: bool = False) -> Player:
    """Return the player with this cleaned address, creating one if need be.

    An existing player keeps their own name and language.
    """
    defaults = {"name": name or default_name(address), "language": language, "confirmed": confirmed}
    player, _created = Player.objects.get_or_create(email=address, defaults=defaults)
    if confirmed and not player.confirmed:
        player.confirmed = True
        player.save(update_fields=["confirmed"])
    return player
