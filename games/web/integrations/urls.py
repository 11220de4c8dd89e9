"""URL routes of the integrations page and the calendar feed."""

from django.urls import path

from . import calendar_feed, setup_page

urlpatterns = [
    path("connections/", setup_page.setup_page, name="connections"),
    path("calendar/<slug:token>.ics", calendar_feed.feed),
]
