from django.urls import path

from . import review, sheets, views

urlpatterns = [
    path("", sheets.front, name="front"),
    path("rules/", sheets.rules, name="rules"),
    path("games/<slug:game_id>/", views.game, name="game"),
    path("games/<slug:game_id>/at/<int:position>/", views.game, name="position"),
    path("games/<slug:game_id>/guide/", sheets.guide, name="guide"),
    path("games/<slug:game_id>/review/", review.review, name="review"),
    path("games/<slug:game_id>/record.json", views.record, name="record"),
    path("play/<slug:token>/", views.play, name="play"),
    path("play/<slug:token>/at/<int:position>/", views.play),
    path("play/<slug:token>/guide/", sheets.guide_by_link),
    path("play/<path:mangled>", views.mend_link),
]
