from django.urls import path

from . import lists, login, my_data, settings

urlpatterns = [
    path("sign-in/", login.ask_for_link, name="sign-in"),
    path("sign-in/<slug:token>/", login.arrive),
    path("sign-out/", login.leave, name="sign-out"),
    path("language/", login.choose_language, name="language"),
    path("welcome/", settings.welcome, name="welcome"),
    path("settings/", settings.settings_page, name="settings"),
    path("new-address/<slug:token>/", settings.new_address),
    path("my-data/", my_data.my_data, name="my-data"),
    path("my-games/", lists.my_games, name="my-games"),
    path("players/<slug:handle>/", lists.player_page, name="player"),
    path("leaderboard/", lists.leaderboard, name="leaderboard"),
]
