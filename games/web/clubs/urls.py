"""URL routes for clubs."""

from django.urls import path

from . import club_page, join_page, long_lists, my_clubs, organiser_pages

urlpatterns = [
    path("clubs/", my_clubs.my_clubs, name="clubs"),
    path("clubs/new/", my_clubs.new_club, name="new-club"),
    path("clubs/<slug:club_id>/", club_page.club, name="club"),
    path("clubs/<slug:club_id>/members/", long_lists.members, name="club-members"),
    path("clubs/<slug:club_id>/ratings/", long_lists.ratings, name="club-ratings"),
    path("clubs/<slug:club_id>/invite/", organiser_pages.invite, name="club-invite"),
    path("clubs/<slug:club_id>/manage/", organiser_pages.organise, name="club-organise"),
    path("join/<slug:code>/", join_page.join, name="club-join"),
    path("member/<slug:token>/", club_page.club_by_link, name="member"),
]
