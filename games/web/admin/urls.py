from django.urls import path

from . import model_admins  # noqa: F401  it registers its models
from .site import site

urlpatterns = [path("admin/", site.urls)]
