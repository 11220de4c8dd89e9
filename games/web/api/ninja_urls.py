"""The django-ninja URL routes. They are separate so that urls.py can import them on the first API request."""

from django.urls import path

from .routes import api

urlpatterns = [path("api/v1/", api.urls)]
