"""The routes of the puzzles."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
