from django.urls import path

from . import guide, review, views

urlpatterns = [
    path("", guide.front, name="front"),
    path("rules/", guide.rules, name="rules"),
    path("games/<slug:game_id>/", views.game, name="game"),
    path("games/<slug:game_id>/at/<int:position>/", views.game, name="position"),
    path("games/<slug:game_id>/guide/", guide.guide, name="guide"),
    path("games/<slug:game_id>/review/", review.review, name="review"),
    path("games/<slug:game_id>/record.json", views.record, name="record"),
    path("play/<slug:token>/", views.play, name="play"),
    path("play/<slug:token>/at/<int:position>/", views.play),
    path("play/<slug:token>/guide/", guide.guide_by_link),
    path("play/<path:mangled>", views.mend_link),
]
