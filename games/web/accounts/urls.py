"""URL routes of the account pages."""

from django.urls import path

from . import games_and_ratings, login, my_data, new_address, settings_pages

urlpatterns = [
    path("sign-in/", login.request_link, name="sign-in"),
    path("sign-in/<slug:token>/", login.confirm_sign_in),
    path("sign-out/", login.sign_out_view, name="sign-out"),
    path("language/", login.choose_language, name="language"),
    path("welcome/", settings_pages.welcome, name="welcome"),
    path("settings/", settings_pages.settings_page, name="settings"),
    path("new-address/", new_address.enter_code, name="new-address"),
    path("new-address/<slug:token>/", new_address.open_link),
    path("my-data/", my_data.my_data, name="my-data"),
    path("my-games/", games_and_ratings.my_games, name="my-games"),
    path("players/<slug:handle>/", games_and_ratings.player_profile, name="player"),
    path("leaderboard/", games_and_ratings.leaderboard, name="leaderboard"),
]
