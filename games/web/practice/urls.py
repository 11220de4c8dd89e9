"""URL routes of the practice pages, under a game's own URL and under a seat's signed link."""

from django.urls import include, path

from . import analysis, play_on, retry

_pages = [
    path("analyse/<int:position>/", analysis.analysis_page),
    path("analyse/<int:position>/ask/", analysis.ask_the_bot),
    path("analyse/<int:position>/play-on/", play_on.play_on_view),
    path("retry/<int:number>/", retry.retry_page),
]

urlpatterns = [path("games/<slug:game_id>/", include(_pages)), path("play/<slug:token>/", include(_pages))]
