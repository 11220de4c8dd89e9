from django.urls import path
from django.views.generic import RedirectView

_soon = RedirectView.as_view(url="/")

urlpatterns = [
    path("sign-in/", _soon, name="sign-in"),
    path("sign-out/", _soon, name="sign-out"),
    path("my-games/", _soon, name="my-games"),
    path("settings/", _soon, name="settings"),
    path("my-data/", _soon, name="my-data"),
    path("players/<slug:handle>/", _soon, name="player"),
    path("language/", _soon, name="language"),
]
