from django.urls import URLPattern, URLResolver, include, path

urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("games.web.tables.urls")),
    path("", include("games.web.accounts.urls")),
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.post.urls")),
    path("", include("games.web.extras.urls")),
]

handler400 = "games.web.errors.bad_request"
handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
handler500 = "games.web.errors.crashed"
