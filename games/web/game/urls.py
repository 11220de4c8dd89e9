"""URL routes of the game pages, the front page and the rules."""

from django.urls import path

from . import front_and_rules, next_game, review, review_line, views

urlpatterns = [
    path("", front_and_rules.front_page, name="front"),
    path("rules/", front_and_rules.rules, name="rules"),
    path("next/", next_game.next_game, name="next-game"),
    path("games/<slug:game_id>/", views.table_by_account, name="game"),
    path("games/<slug:game_id>/at/<int:position>/", views.table_by_account, name="position"),
    path("games/<slug:game_id>/guide/", front_and_rules.guide, name="guide"),
    path("games/<slug:game_id>/review/", review.review_page, name="review"),
    path("games/<slug:game_id>/review/<int:number>/<slug:line>/<int:step>/", review_line.line_page),
    path("games/<slug:game_id>/record.json", views.download_record, name="record"),
    path("play/<slug:token>/", views.table_by_link, name="play"),
    path("play/<slug:token>/at/<int:position>/", views.table_by_link),
    path("play/<slug:token>/guide/", front_and_rules.guide_by_link),
    path("play/<slug:token>/review/", review.review_by_link),
    path("play/<slug:token>/review/<int:number>/<slug:line>/<int:step>/", review_line.line_by_link),
    path("play/<slug:token>/sign-in/", next_game.mail_sign_in_link),
    path("play/<path:mangled>", views.redirect_mangled_link),
]
