"""The root URL configuration: the routes of each `games.web` package, and the error pages."""

from django.urls import include, path

_PACKAGES = (
    "practice",  # before "game", which answers every other path under a seat's link
    *("game", "accounts", "lobby", "clubs", "tournaments", "tournament_data", "statistics", "puzzles", "lesson"),
    *("integrations", "app", "mail", "api", "admin"),
)

urlpatterns = [path("", include(f"games.web.{package}.urls")) for package in _PACKAGES]

handler400 = "games.web.errors.bad_request"
handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
handler500 = "games.web.errors.server_error"
