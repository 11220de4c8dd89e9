from django.urls import path

from . import calendar, page

urlpatterns = [
    path("connections/", page.connections, name="connections"),
    path("calendar/<slug:token>.ics", calendar.feed),
]
