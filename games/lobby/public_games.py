"""Queries for the public games that the lobby lists, to join or to watch."""

from django.db.models import Count, F, Prefetch, QuerySet

from games.models import Game, Seat


def games_with_a_free_seat() -> QuerySet[Game]:
    waiting = _public_games().filter(status=Game.Status.OPEN).annotate(taken=Count("seats"))
    return waiting.filter(taken__lt=F("size")).order_by("-created_at", "pk")


def games_to_watch() -> QuerySet[Game]:
    return _public_games().filter(started_at__isnull=False).order_by("-active_at", "pk")


def _public_games() -> QuerySet[Game]:
    seats = Prefetch("seats", Seat.objects.select_related("player").order_by("number"))
    return Game.objects.filter(public=True).defer("deal", "salt").select_related("host").prefetch_related(seats)
