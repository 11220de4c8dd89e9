"""Erases a player from stored mail: their own, and other players' mail that names or quotes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import Any, Self

from django.db.models import Q, QuerySet

from games.core.tokens import Purpose
from games.models import HeldCommands, IncomingMail, MailboxMail, OutgoingMail, Player, Seat
from games.notices import kinds
from games.text import use_language
from games.text.seat_names import seat_name

_COMMAND_KEYS = ("plan", "void_plan", "offers")  # never redacted, even if a player is called "buy"
# An answer can speak of games other than its own, as the one to a reply to a digest does.
_ANSWER_KINDS = [kind for kind, notice in kinds.KINDS.items() if issubclass(notice, kinds.Answer)]
_WAITING = IncomingMail.State.WAITING
_BATCH_SIZE = 500


@dataclass(frozen=True)
class Identifiers:
    """The addresses, names and game ids by which stored mail can refer to a player."""

    addresses: set[str]
    names: set[str]
    games: set[str]

    @classmethod
    def of(cls, player: Player) -> Self:
        seats = list(player.seats.values_list("game_id", "name"))
        # Only addresses that they really had count: one that they merely asked for may be somebody else's.
        former = player.mails.filter(kind=kinds.AddressChanged.kind).values_list("address", flat=True)
        reused = Player.objects.filter(email__in=former).values_list("email", flat=True)
        return cls(
            addresses={address for address in {player.email, *(set(former) - set(reused))} if address},
            names={player.name, *(name for _game, name in seats)} - {""},
            games={game for game, _name in seats},
        )


def erase_from_mail(player: Player) -> None:
    """Remove the player's text, names and addresses. Other players lose no waiting move and no unsent mail."""
    identifiers = Identifiers.of(player)
    _erase_incoming(player, identifiers)
    _erase_outgoing(identifiers)
    for address in identifiers.addresses:  # they sent the commands, or one would invite them
        HeldCommands.objects.filter(Q(sender=address) | Q(commands__icontains=address)).delete()
    _erase_local_mailbox(player, identifiers)


def _erase_incoming(player: Player, identifiers: Identifiers) -> None:
    with_text = IncomingMail.objects.filter(emptied=False)
    own = with_text.filter(Q(seat__player=player) | Q(seat=None, sender__in=identifiers.addresses))
    own.filter(state=_WAITING).update(state=IncomingMail.State.DONE, outcome="ignored: the account was erased")
    _erase_text(own)
    _erase_text(with_text.filter(Q(sender__in=identifiers.addresses) | Q(envelope_sender__in=identifiers.addresses)))
    for games in _batches(identifiers.games):  # a rival's reply quotes the table, with its names and chat
        _erase_text(with_text.filter(seat__game_id__in=games))
        _erase_text(with_text.filter(purpose=Purpose.DIGEST, seat__player__in=_players_of(games)))
    address = re.compile(_whole_word_pattern(identifiers.addresses).encode(), re.IGNORECASE)
    seatless = with_text.filter(seat=None).values_list("pk", "raw")  # bounces, and "new" with them in Cc
    for found in _batches([pk for pk, raw in seatless.iterator(10) if address.search(raw)]):
        _erase_text(with_text.filter(pk__in=found))


def _erase_text(mails: QuerySet[IncomingMail]) -> None:
    mails.exclude(state=_WAITING).update(raw=b"", sender="", envelope_sender=None, emptied=True)
    mails.filter(state=_WAITING).update(emptied=True)  # it may hold a move, so process.py erases it afterwards


def _erase_outgoing(identifiers: Identifiers) -> None:
    with_text = OutgoingMail.objects.filter(emptied=False)
    affected = [with_text.filter(seat__game_id__in=games) for games in _batches(identifiers.games)]
    affected += [with_text.filter(seat=None, details__icontains=address) for address in identifiers.addresses]
    mention = re.compile(_whole_word_pattern(identifiers.names | identifiers.addresses))
    for games in _batches(identifiers.games):
        answers = with_text.filter(kind__in=_ANSWER_KINDS, player__in=_players_of(games)).values_list("pk", "details")
        found = [pk for pk, details in answers.iterator(100) if _redact(mention, details) != details]
        affected += [with_text.filter(pk__in=batch) for batch in _batches(found)]
    for mails in affected:
        mails.filter(due_at=None).update(details={}, emptied=True)
        for mail in mails.select_related("player"):
            with use_language(mail.player.language):
                details = _redact(mention, mail.details)
            mails.filter(pk=mail.pk).update(details=details)
    # Another player may once have asked to change to one of these addresses.
    OutgoingMail.objects.filter(address__in=identifiers.addresses).delete()


def _players_of(games: list[str]) -> QuerySet[Player]:
    return Player.objects.filter(seats__game_id__in=games)


def _redact(mention: re.Pattern[str], details: Any) -> Any:
    """Return a notice's details with every match of `mention` replaced by the name of an erased player."""
    if isinstance(details, dict):
        return {key: each if key in _COMMAND_KEYS else _redact(mention, each) for key, each in details.items()}
    if isinstance(details, list):
        return [_redact(mention, each) for each in details]
    return mention.sub(lambda _found: seat_name("", ""), details) if isinstance(details, str) else details


def _erase_local_mailbox(player: Player, identifiers: Identifiers) -> None:
    """Delete the mail that mentions the player from the local mailbox, which only a trial site uses."""
    MailboxMail.objects.filter(address__in=identifiers.addresses).delete()
    rivals = {
        address
        for games in _batches(identifiers.games)
        for address in Seat.objects.filter(game_id__in=games).values_list("player__email", flat=True)
    }
    requested_addresses = set(player.mails.exclude(address="").values_list("address", flat=True))
    name, address = (re.compile(_whole_word_pattern(words)) for words in (identifiers.names, identifiers.addresses))
    affected = []
    for pk, to, raw in MailboxMail.objects.values_list("pk", "address", "raw").iterator(100):
        mail = message_from_bytes(bytes(raw), EmailMessage, policy=policy.default)
        game, text = mail["X-Splendor-Game"], _text_of(mail)
        may_name_any_game = not game or mail["X-Splendor-Kind"] in _ANSWER_KINDS
        named = may_name_any_game and (to in rivals or to in requested_addresses) and name.search(text)
        if game in identifiers.games or named or address.search(text):
            affected.append(pk)
    for batch in _batches(affected):
        MailboxMail.objects.filter(pk__in=batch).delete()


def _text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return " ".join(f"{mail['To']} {mail['Subject']} {body.get_content() if body else ''}".split())


def _whole_word_pattern(words: set[str]) -> str:
    """Return a pattern that matches any of `words` as a whole word. With no words, it never matches."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return rf"(?<!\w)(?:{choices})(?!\w)"


def _batches(values: Iterable[Any]) -> list[list[Any]]:
    items = list(values)
    return [items[at : at + _BATCH_SIZE] for at in range(0, len(items), _BATCH_SIZE)]
