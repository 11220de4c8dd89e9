"""URL routes of the admin."""

from django.urls import path

from . import model_admins  # noqa: F401  importing it registers the models
from .site import site

urlpatterns = [path("admin/", site.urls)]
