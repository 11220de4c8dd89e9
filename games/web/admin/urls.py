"""URL routes of the admin."""

from django.urls import path

from . import club_admins, model_admins  # noqa: F401  importing them registers the models
from .site import site

urlpatterns = [path("admin/", site.urls)]
