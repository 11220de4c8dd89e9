"""Wiping a player out of stored mail: their own, and the others' mail that names or quotes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import Any, Self

from django.db.models import Q, QuerySet

from games.models import IncomingMail, MailboxMail, OutgoingMail, Player, Seat
from games.notices import kinds
from games.text import use_language
from games.text.seat_names import seat_name

_COMMANDS = ("plan", "void_plan", "offers")  # details that stay as they are, even if a player is called "buy"
_WAITING = IncomingMail.State.WAITING
_BATCH = 500


@dataclass(frozen=True)
class Traces:
    addresses: set[str]
    names: set[str]
    games: set[str]

    @classmethod
    def of(cls, player: Player) -> Self:
        seats = list(player.seats.values_list("game_id", "name"))
        # An address that they only asked to move to may be somebody else's.
        former = player.mails.filter(kind=kinds.AddressChanged.kind).values_list("address", flat=True)
        reused = Player.objects.filter(email__in=former).values_list("email", flat=True)
        return cls(
            addresses={address for address in {player.email, *(set(former) - set(reused))} if address},
            names={player.name, *(name for _game, name in seats)} - {""},
            games={game for game, _name in seats},
        )


def erase_from_mail(player: Player) -> None:
    """No move and no mail of another player is lost: only words go."""
    traces = Traces.of(player)
    _wipe_incoming(player, traces)
    _wipe_outgoing(traces)
    _wipe_mailbox(player, traces)


def _wipe_incoming(player: Player, traces: Traces) -> None:
    kept = IncomingMail.objects.filter(emptied=False)
    own = kept.filter(Q(seat__player=player) | Q(seat=None, sender__in=traces.addresses))
    own.filter(state=_WAITING).update(state=IncomingMail.State.DONE, outcome="ignored: the account was erased")
    _empty(own)
    _empty(kept.filter(Q(sender__in=traces.addresses) | Q(envelope_sender__in=traces.addresses)))
    for games in _batches(traces.games):  # a rival's reply quotes the table, with its names and chat
        _empty(kept.filter(seat__game_id__in=games))
    address = re.compile(_any_of(traces.addresses).encode(), re.IGNORECASE)
    seatless = kept.filter(seat=None).values_list("pk", "raw")  # bounces, and "new" with them in Cc
    for found in _batches([pk for pk, raw in seatless.iterator(10) if address.search(raw)]):
        _empty(kept.filter(pk__in=found))


def _empty(mails: QuerySet[IncomingMail]) -> None:
    mails.exclude(state=_WAITING).update(raw=b"", sender="", envelope_sender=None, emptied=True)
    mails.filter(state=_WAITING).update(emptied=True)  # it may hold a move, so its words go once it is read


def _wipe_outgoing(traces: Traces) -> None:
    kept = OutgoingMail.objects.filter(emptied=False)
    telling = [kept.filter(seat__game_id__in=games) for games in _batches(traces.games)]
    telling += [kept.filter(seat=None, details__icontains=address) for address in traces.addresses]
    mention = re.compile(_any_of(traces.names | traces.addresses))
    for mails in telling:
        mails.filter(due_at=None).update(details={}, emptied=True)
        for mail in mails.select_related("player"):
            with use_language(mail.player.language):
                details = _without(mention, mail.details)
            mails.filter(pk=mail.pk).update(details=details)
    OutgoingMail.objects.filter(address__in=traces.addresses).delete()  # a rival once asked to move there


def _without(mention: re.Pattern[str], details: Any) -> Any:
    if isinstance(details, dict):
        return {key: each if key in _COMMANDS else _without(mention, each) for key, each in details.items()}
    if isinstance(details, list):
        return [_without(mention, each) for each in details]
    return mention.sub(lambda _found: seat_name("", ""), details) if isinstance(details, str) else details


def _wipe_mailbox(player: Player, traces: Traces) -> None:
    """Only a trial site, whose mail goes to the local mailbox page, has any of these."""
    MailboxMail.objects.filter(address__in=traces.addresses).delete()
    rivals = {
        address
        for games in _batches(traces.games)
        for address in Seat.objects.filter(game_id__in=games).values_list("player__email", flat=True)
    }
    asked_for = set(player.mails.exclude(address="").values_list("address", flat=True))
    name, address = (re.compile(_any_of(words)) for words in (traces.names, traces.addresses))
    telling = []
    for pk, to, raw in MailboxMail.objects.values_list("pk", "address", "raw").iterator(100):
        mail = message_from_bytes(bytes(raw), EmailMessage, policy=policy.default)
        game, text = mail["X-Splendor-Game"], _text_of(mail)
        named = not game and (to in rivals or to in asked_for) and name.search(text)
        if game in traces.games or named or address.search(text):
            telling.append(pk)
    for batch in _batches(telling):
        MailboxMail.objects.filter(pk__in=batch).delete()


def _text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return " ".join(f"{mail['To']} {mail['Subject']} {body.get_content() if body else ''}".split())


def _any_of(words: set[str]) -> str:
    """A pattern for any of these as a whole word; with none, one that never matches."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return rf"(?<!\w)(?:{choices})(?!\w)"


def _batches(values: Iterable[Any]) -> list[list[Any]]:
    every = list(values)
    return [every[at : at + _BATCH] for at in range(0, len(every), _BATCH)]
