"""The admin site and its login. There are no passwords: `splendor admin` prints a one-time login link."""

import time
from datetime import timedelta
from typing import Any

from django.contrib import admin, auth
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, path

from games.core import links
from games.core.transactions import atomic_write

_OPERATOR_USERNAME = "operator"
_SESSION_LIFETIME = timedelta(hours=12)


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Splendor"
    index_title = "Mail, players, games and clubs"
    enable_nav_sidebar = False  # the lists need the full page width

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [path("enter/<slug:token>/", self.login_by_link), *super().get_urls()]

    def has_permission(self, request: HttpRequest) -> bool:
        """Expire admin access on its own schedule, since the same session may be a player's and last far longer."""
        signed_in_at = request.session.get("operator_since", 0)
        return super().has_permission(request) and time.time() - signed_in_at < _SESSION_LIFETIME.total_seconds()

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Replace Django's password form with a page that says how to get a login link."""
        return render(request, "admin_login.html", {"valid": False}, status=403)

    def login_by_link(self, request: HttpRequest, token: str) -> HttpResponse:
        """Log the operator in on POST. The token depends on the time of the last login, so it works only once."""
        operator = User.objects.filter(username=_OPERATOR_USERNAME).first()
        if operator is None or not default_token_generator.check_token(operator, token):
            return self.login(request)
        if request.method != "POST":
            return render(request, "admin_login.html", {"valid": True})
        with atomic_write():
            auth.login(request, operator)
        request.session["operator_since"] = time.time()
        return redirect("admin:index")


def operator_login_link() -> str:
    """Return a one-time admin login URL, creating the operator's user if needed."""
    with atomic_write():
        rights = {"is_staff": True, "is_superuser": True, "password": "!"}
        operator, _ = User.objects.get_or_create(username=_OPERATOR_USERNAME, defaults=rights)
    return links.site(f"/admin/enter/{default_token_generator.make_token(operator)}/")


site = OperatorSite()
