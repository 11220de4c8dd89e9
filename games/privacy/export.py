"""Everything that is stored about a player, as they may have it: no hidden card, token, or address of another."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.db.models import F, Q
from django.forms.models import model_to_dict
from django.utils import timezone

from games.core.declined import Declined
from games.core.loaded_game import load_game
from games.core.rate_limits import RateLimit
from games.models import ApiKey, FirstVisit, IncomingMail, Player, Rating, RatingChange, Remark, Seat, Webhook
from games.records.export import public_record
from games.text import _

DOWNLOADS = RateLimit("downloads", 10, timedelta(hours=1))
_CREDENTIAL = re.compile(r"@|://|[\w-]{24}")  # an address, a link or a token


def export_personal_data(player: Player, words_of: Callable[[bytes], list[str]]) -> dict[str, Any]:
    """`words_of` gives the sender's own lines of a stored mail. Raises Declined."""
    if not DOWNLOADS.consume(player.pk):
        message = _("You can download your data {most} times an hour.", most=DOWNLOADS.limit)
        raise Declined(message, code="rate_limited")
    own_mail = IncomingMail.objects.filter(
        Q(seat__in=player.seats.all()) | Q(seat=None, emptied=False, sender__in=[player.email])
    )
    chat: dict[int, list[dict[str, Any]]] = {}
    for remark in Remark.objects.filter(seat__player=player).order_by("number"):
        chat.setdefault(remark.seat_id, []).append(model_to_dict(remark, ["kind", "position", "text", "at"]))
    webhook = Webhook.objects.filter(player=player).first()
    return {
        "made_at": timezone.now(),
        "account": model_to_dict(player, exclude=["id", "key"]),
        "first_signed_in_at": FirstVisit.objects.filter(player=player).values_list("at", flat=True).first(),
        "sessions": list(player.sessions.values("expire_date")),
        "unused_links": list(player.mailed_links.values("purpose", "address", "expires_at")),
        "vacations": list(player.vacations.order_by("starts").values("starts", "ends", "stand_in")),
        "games": [_game(seat, chat.get(seat.pk, [])) for seat in player.seats.order_by("pk")],
        "rating": Rating.objects.filter(player=player).values("value", "mu", "sigma", "games", "wins").first(),
        "rating_changes": list(
            RatingChange.objects.filter(player=player).order_by("at").values("game", "before", "after", "at")
        ),
        "api_keys": list(ApiKey.objects.filter(player=player).values("name", "created_at", "used_at")),
        # The rest of a webhook's URL lets anyone post to it.
        "webhook": webhook and {"shape": webhook.shape, "host": urlsplit(webhook.url).hostname},
        "mail_to_you": list(
            player.mails.order_by("pk").values(
                "kind", "channel", "position", "state", "created_at", "sent_at", game=F("seat__game_id")
            )
        ),
        "mail_from_you": [
            _incoming(mail, player, words_of) for mail in own_mail.select_related("seat").order_by("pk").iterator(10)
        ],
    }


def _game(seat: Seat, chat: list[dict[str, Any]]) -> dict[str, Any]:
    loaded = load_game(seat.game_id)
    game, seat = loaded.game, loaded.seat(seat.pk)
    about = {
        **model_to_dict(game, ["id", "status", "created_at", "started_at", "ended_at", "public", "rated"]),
        "hosted_by_you": game.host_id == seat.player_id,
        "your_seat": model_to_dict(seat, ["number", "name", "accepted", "place", "plan", "timeouts", "stand_in"]),
        "your_chat": chat,
    }
    if game.started_at is None:  # its seats would tell which of the invited addresses have a name here
        return about
    reserved = list(loaded.state.hands[seat.number].reserved)
    return about | {"your_reserved_cards": reserved, "record": public_record(loaded)}


def _incoming(mail: IncomingMail, player: Player, words_of: Callable[[bytes], list[str]]) -> dict[str, Any]:
    """Words from any other address may be a rival's, whatever seat they came to."""
    lines = words_of(bytes(mail.raw)) if mail.raw and mail.sender == player.email else []
    return {
        "game": mail.seat and mail.seat.game_id,
        "received_at": mail.received_at,
        "outcome": mail.outcome,
        "words": "\n".join(" ".join(map(_masked, line.split())) for line in lines).strip(),
    }


def _masked(word: str) -> str:
    return "[left out]" if _CREDENTIAL.search(word) else word
