"""URL routes of the puzzles."""

from django.urls import path, re_path

from . import daily_mail, solving

urlpatterns = [
    path("puzzles/", solving.todays_puzzle, name="puzzles"),
    path("puzzles/daily/", daily_mail.daily_mail_page, name="daily-puzzle"),
    path("puzzles/mailed/<slug:token>/", solving.mailed_puzzle),
    path("puzzles/stop/<slug:token>/", daily_mail.stop),
    re_path(r"^puzzles/(?P<token>[A-Za-z2-7]{44})/$", daily_mail.confirm),
    path("puzzles/<slug:puzzle_id>/", solving.any_puzzle, name="puzzle"),
]
