"""URL routes for creating, finding and joining games."""

from django.urls import path

from . import invitation, lobby_page, new_game, room_actions, waiting_room

urlpatterns = [
    path("new/", new_game.new_game, name="new-game"),
    path("new/bot/", new_game.bot_game, name="bot-game"),
    path("lobby/", lobby_page.lobby, name="lobby"),
    path("games/<slug:game_id>/join/", waiting_room.join, name="join"),
    path("games/<slug:game_id>/room/", room_actions.act_by_account, name="room-action"),
    path("invitation/<slug:token>/", invitation.invitation, name="invitation"),
    path("invitations/", invitation.block_invitations, name="invitations"),
]
