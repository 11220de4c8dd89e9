"""URL routes for tournaments."""

from django.urls import path

from . import new_tournament, organiser_page, tournament_page

urlpatterns = [
    path("tournaments/new/", new_tournament.new_tournament, name="new-tournament"),
    path("tournaments/<slug:tournament_id>/", tournament_page.tournament, name="tournament"),
    path("tournaments/<slug:tournament_id>/manage/", organiser_page.organise, name="tournament-organise"),
    path(
        "member/<slug:token>/tournaments/<slug:tournament_id>/",
        tournament_page.tournament_by_link,
        name="member-tournament",
    ),
]
