from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path


def _not_built(request: HttpRequest, **_: str) -> HttpResponse:
    raise Http404


urlpatterns = [
    path("leaderboard/", _not_built, name="leaderboard"),
    path("connections/", _not_built, name="connections"),
    path("games/<slug:game_id>/review/", _not_built, name="review"),
]
