from django.urls import path

from . import invitation, listing, new_game, waiting

urlpatterns = [
    path("new/", new_game.new_game, name="new-game"),
    path("new/bot/", new_game.bot_game, name="bot-game"),
    path("lobby/", listing.lobby, name="lobby"),
    path("games/<slug:game_id>/join/", waiting.join, name="join"),
    path("invitation/<slug:token>/", invitation.invitation, name="invitation"),
    path("invitations/", invitation.blocking, name="invitations"),
]
