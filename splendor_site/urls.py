from django.urls import include, path

_PARTS = ("game", "accounts", "lobby", "connections", "mail", "api", "admin")

urlpatterns = [path("", include(f"games.web.{part}.urls")) for part in _PARTS]

handler400 = "games.web.errors.bad_request"
handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
handler500 = "games.web.errors.crashed"
