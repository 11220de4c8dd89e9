"""URL routes of a tournament's JSON and CSV."""

from django.urls import path

from . import views

urlpatterns = [
    path("tournaments/<slug:tournament_id>/standings.json", views.standings_json, name="tournament-standings-json"),
    path("tournaments/<slug:tournament_id>/standings.csv", views.standings_csv, name="tournament-standings-csv"),
    path("tournaments/<slug:tournament_id>/results.csv", views.results_csv, name="tournament-results-csv"),
]
