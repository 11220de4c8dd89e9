"""The URL route of "My statistics"."""

from django.urls import path

from . import views

urlpatterns = [path("statistics/", views.my_statistics, name="statistics")]
