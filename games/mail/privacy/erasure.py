"""Erases a player from stored mail: their own, and other players' mail that names or quotes them."""

import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import Any

from django.db.models import Max, Q, QuerySet

from games.core.bulk import batches, change_in_batches, in_batches
from games.core.tokens import Purpose
from games.core.transactions import atomic_write
from games.models import Erasure, Game, HeldCommands, IncomingMail, MailboxMail, OutgoingMail, Player, Seat
from games.notices import club_kinds, kinds
from games.reader.commands.rival_words import has_tag, unpunctuated
from games.text import use_language
from games.text.seat_names import seat_name

_COMMAND_KEYS = ("plan", "void_plan", "offers", "asks", "shows")  # never redacted, even if a player is called "buy"
# An answer can speak of games other than its own, as the one to a reply to a digest does.
_ANSWER_KINDS = [kind for kind, notice in kinds.KINDS.items() if issubclass(notice, kinds.Answer)]
_MEMBER_KINDS = [kind for kind, notice in kinds.KINDS.items() if issubclass(notice, club_kinds.MemberNotice)]
_WAITING = IncomingMail.State.WAITING
_NOTES = "mail"  # this package's key in `Erasure.notes`
_TABLES = {"incoming": IncomingMail, "outgoing": OutgoingMail, "mailbox": MailboxMail}


@dataclass(frozen=True)
class Identifiers:
    """The addresses, names, games and clubs by which stored mail can refer to a player."""

    addresses: set[str]
    names: set[str]
    games: set[str]
    clubs: set[str]
    # By table, the newest row when the erasure began. An address in a later one may be that of a new account.
    last_ids: dict[str, int]


def begin_erasure(erasure: Erasure) -> None:
    """Stop the player's mail in both directions, and note what `finish_erasure` must search for."""
    player = erasure.player
    # Only addresses that they really had count: one that they merely asked for may be somebody else's.
    former = set(player.mails.filter(kind=kinds.AddressChanged.kind).values_list("address", flat=True))
    reused = set(Player.objects.filter(email__in=former).values_list("email", flat=True))
    addresses = sorted(address for address in {player.email, *(former - reused)} if address)
    erasure.notes[_NOTES] = {
        "addresses": addresses,
        "names": sorted({player.name, *player.seats.values_list("name", flat=True).distinct()} - {""}),
        "open_games": list(player.seats.filter(game__status=Game.Status.OPEN).values_list("game_id", flat=True)),
        "clubs": list(player.memberships.values_list("club_id", flat=True)),
        "last_ids": {
            name: table._default_manager.aggregate(id=Max("pk"))["id"] or 0 for name, table in _TABLES.items()
        },
    }
    waiting = IncomingMail.objects.filter(state=_WAITING)
    replies = Q(seat__player=player) | Q(member__player=player) | Q(puzzle_player=player)
    _discard(waiting.filter(replies | Q(seat=None, sender__in=addresses)))
    player.mails.filter(due_at__isnull=False).update(state=OutgoingMail.State.DROPPED, due_at=None)
    for address in addresses:  # they sent the commands, or one would invite them
        HeldCommands.objects.filter(Q(sender=address) | Q(commands__icontains=address)).delete()


def finish_erasure(erasure: Erasure) -> None:
    """Remove the player's text, names and addresses. Other players lose no waiting move and no unsent mail."""
    player, notes = erasure.player, erasure.notes.get(_NOTES)
    if notes is None:  # this was done before a kill, and the mail of their games since then does not name them
        return
    games = {*player.seats.values_list("game_id", flat=True), *notes["open_games"]}  # they have left the open ones
    clubs = set(notes.get("clubs", ()))  # an older release may have begun the erasure
    names = {*notes["names"], *map(unpunctuated, notes["names"] if clubs else ())} - {""}
    identifiers = Identifiers(set(notes["addresses"]), names, games, clubs, notes["last_ids"])
    _erase_incoming(identifiers)
    change_in_batches(IncomingMail.objects.filter(puzzle_player=player), _erase_text)  # from whatever address
    _erase_outgoing(identifiers)
    _erase_local_mailbox(player, identifiers)
    del erasure.notes[_NOTES]
    with atomic_write():
        Erasure.objects.filter(pk=erasure.pk).update(notes=erasure.notes)


def _discard(mails: QuerySet[IncomingMail]) -> None:
    done = {"state": IncomingMail.State.DONE, "outcome": "ignored: the account was erased"}
    mails.update(**done, raw=b"", sender="", envelope_sender=None, emptied=True)


def _erase_incoming(identifiers: Identifiers) -> None:
    with_text, addresses = IncomingMail.objects.filter(emptied=False), identifiers.addresses
    earlier = with_text.filter(pk__lte=identifiers.last_ids["incoming"])
    change_in_batches(earlier.filter(Q(sender__in=addresses) | Q(envelope_sender__in=addresses)), _erase_text)
    for games in batches(identifiers.games):  # a rival's reply quotes the table, with its names and chat
        change_in_batches(with_text.filter(seat__game_id__in=games), _erase_text)
        change_in_batches(with_text.filter(purpose=Purpose.DIGEST, seat__player__in=_players_of(games)), _erase_text)
    for clubs in batches(identifiers.clubs):  # a member's reply quotes the standings
        change_in_batches(with_text.filter(member__club__in=clubs), _erase_text)
        change_in_batches(with_text.filter(seat__game__in=_games_of(clubs)), _erase_text)  # or challenges them
    address = re.compile(_whole_word_pattern(addresses).encode(), re.IGNORECASE)
    for seatless in in_batches(earlier.filter(seat=None), 10):  # bounces, and "new" with them in Cc
        if found := [pk for pk, raw in seatless.values_list("pk", "raw") if address.search(raw)]:
            change_in_batches(with_text.filter(pk__in=found), _erase_text)


def _erase_text(mails: QuerySet[IncomingMail]) -> None:
    mails.filter(state=_WAITING).update(emptied=True)  # it may hold a move, so process.py erases it afterwards
    mails.exclude(state=_WAITING).update(raw=b"", sender="", envelope_sender=None, emptied=True)


def _erase_outgoing(identifiers: Identifiers) -> None:
    mention = re.compile(_whole_word_pattern(identifiers.names | identifiers.addresses))

    def erase_details(mails: QuerySet[OutgoingMail]) -> None:
        mails.filter(due_at=None).update(details={}, emptied=True)
        for mail in mails.filter(emptied=False).select_related("player"):
            with use_language(mail.player.language):
                details = _redact(mention, mail.details)
            if details != mail.details:
                OutgoingMail.objects.filter(pk=mail.pk).update(details=details)

    def erase_mentions(mails: QuerySet[OutgoingMail]) -> None:
        for batch in in_batches(mails):
            found = [pk for pk, details in batch.values_list("pk", "details") if _redact(mention, details) != details]
            change_in_batches(with_text.filter(pk__in=found), erase_details)

    with_text, earlier = OutgoingMail.objects.filter(emptied=False), Q(pk__lte=identifiers.last_ids["outgoing"])
    for address in identifiers.addresses:
        change_in_batches(with_text.filter(earlier, seat=None, details__icontains=address), erase_details)
    for games in batches(identifiers.games):
        change_in_batches(with_text.filter(seat__game_id__in=games), erase_details)
        erase_mentions(with_text.filter(kind__in=_ANSWER_KINDS, player__in=_players_of(games)))
    for clubs in batches(identifiers.clubs):
        erase_mentions(
            with_text.filter(kind__in=[club_kinds.MemberAnswer.kind, *_ANSWER_KINDS], player__in=_members_of(clubs))
        )
    # Another player may once have asked to change to one of these addresses.
    change_in_batches(OutgoingMail.objects.filter(earlier, address__in=identifiers.addresses), QuerySet.delete)


def _players_of(games: list[str]) -> QuerySet[Player]:
    return Player.objects.filter(seats__game_id__in=games)


def _members_of(clubs: list[str]) -> QuerySet[Player]:
    return Player.objects.filter(memberships__club__in=clubs)


def _games_of(clubs: list[str]) -> QuerySet[Game]:
    return Game.objects.filter(pairing__round__tournament__club__in=clubs)


def _redact(mention: re.Pattern[str], details: Any) -> Any:
    """Return a notice's details with every match of `mention` replaced by the name of an erased player."""
    if isinstance(details, dict):
        redacted = {key: each if key in _COMMAND_KEYS else _redact(mention, each) for key, each in details.items()}
        if "offers" in details:
            redacted["offers"] = [_redact_offer(mention, offer) for offer in details["offers"]]
        return redacted
    if isinstance(details, list):
        return [_redact(mention, each) for each in details]
    return mention.sub(lambda _found: seat_name("", ""), details) if isinstance(details, str) else details


def _redact_offer(mention: re.Pattern[str], offer: str) -> str:
    """Take the name out of "challenge Jo Green [id12]". No other offer holds one."""
    return f"{offer.split()[0]} {offer.split()[-1]}" if has_tag(offer) and mention.search(offer) else offer


def _erase_local_mailbox(player: Player, identifiers: Identifiers) -> None:
    """Delete the mail that mentions the player from the local mailbox, which only a trial site uses."""
    rivals = {
        address
        for games in batches(identifiers.games)
        for address in Seat.objects.filter(game_id__in=games).values_list("player__email", flat=True)
    }
    games = set(identifiers.games)
    for clubs in batches(identifiers.clubs):
        games.update(_games_of(clubs).values_list("pk", flat=True))
        rivals.update(_members_of(clubs).values_list("email", flat=True))
    requested_addresses = set(player.mails.exclude(address="").values_list("address", flat=True))
    name, address = (re.compile(_whole_word_pattern(words)) for words in (identifiers.names, identifiers.addresses))

    def mentions_player(pk: int, to: str, raw: bytes | memoryview) -> bool:
        mail = message_from_bytes(bytes(raw), EmailMessage, policy=policy.default)
        game, text = mail["X-Splendor-Game"], _text_of(mail)
        their_game = game in games
        may_name_any_game = not game or mail["X-Splendor-Kind"] in (*_ANSWER_KINDS, *_MEMBER_KINDS)
        if (their_game or (may_name_any_game and (to in rivals or to in requested_addresses))) and name.search(text):
            return True
        is_earlier = pk <= identifiers.last_ids["mailbox"]
        return is_earlier and bool(their_game or to in identifiers.addresses or address.search(text))

    for mails in in_batches(MailboxMail.objects.all(), 100):
        if found := [row[0] for row in mails.values_list("pk", "address", "raw") if mentions_player(*row)]:
            change_in_batches(mails.filter(pk__in=found), QuerySet.delete)


def _text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return " ".join(f"{mail['To']} {mail['Subject']} {body.get_content() if body else ''}".split())


def _whole_word_pattern(words: set[str]) -> str:
    """Return a pattern that matches any of `words` as a whole word. With no words, it never matches."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    return rf"(?<!\w)(?:{choices})(?!\w)"
