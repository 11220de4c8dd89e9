"""Declares how a player's games are exported: each as a record, with their own seat, chat and reserved cards."""

from collections.abc import Iterator
from typing import Any

from django.forms.models import model_to_dict

from games.accounts.game_lists import hosted_without_playing
from games.core import bulk
from games.core.loaded_game import load_game
from games.models import Player, Remark, Seat
from games.privacy.registry import PersonalData

from .export import public_record

_GAME_FIELDS = ["id", "title", "status", "created_at", "started_at", "ended_at", "public", "rated"]


def _games(player: Player) -> Iterator[dict[str, Any]]:
    for batch in bulk.in_batches(player.seats.all(), 50):
        seats = list(batch)
        chat: dict[int, list[dict[str, Any]]] = {}
        for remark in Remark.objects.filter(seat__in=seats).order_by("number"):
            chat.setdefault(remark.seat_id, []).append(model_to_dict(remark, ["kind", "position", "text", "at"]))
        yield from (_game(seat, chat.get(seat.pk, [])) for seat in seats)


def _game(seat: Seat, chat: list[dict[str, Any]]) -> dict[str, Any]:
    loaded = load_game(seat.game_id)
    if seat not in loaded.seats:  # it has left an open game since its batch was read
        return _game(Seat.objects.get(pk=seat.pk), chat)
    game, seat = loaded.game, loaded.seat(seat.pk)
    about = {
        **model_to_dict(game, _GAME_FIELDS),
        "hosted_by_you": game.host_id == seat.player_id,
        "your_seat": model_to_dict(
            seat, ["number", "name", "accepted", "place", "plan", "dropped_plan", "timeouts", "stand_in"]
        ),
        "your_chat": chat,
    }
    if game.started_at is None:  # its seats would tell which of the invited addresses have a name here
        return about
    reserved = list(loaded.state.hands[seat.number].reserved)
    return about | {"your_reserved_cards": reserved, "record": public_record(loaded)}


def _hosted_games(player: Player) -> Iterator[dict[str, Any]]:
    for batch in bulk.in_batches(hosted_without_playing(player), 50):
        for game in batch:
            record = {"record": public_record(load_game(game.pk))} if game.started_at else {}
            yield model_to_dict(game, _GAME_FIELDS) | record


DATA = PersonalData(
    export=lambda player: {"games": _games(player), "games_hosted_without_playing": _hosted_games(player)}
)
