"""The admin's door. It has no passwords: `splendor admin` prints a link."""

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

_OPERATOR = "operator"
_STAY = timedelta(hours=12)


class OperatorSite(admin.AdminSite):
    site_header = site_title = "Splendor"
    index_title = "Mail, players and games"
    enable_nav_sidebar = False  # the lists need its width

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [path("enter/<slug:token>/", self.enter), *super().get_urls()]

    def has_permission(self, request: HttpRequest) -> bool:
        """The browser's session may be a player's too, and last far longer."""
        at = request.session.get("operator_since", 0)
        return super().has_permission(request) and time.time() - at < _STAY.total_seconds()

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return render(request, "operator.html", {"valid": False}, status=403)

    def enter(self, request: HttpRequest, token: str) -> HttpResponse:
        """The token is bound to the time of the last entry, so it works once."""
        operator = User.objects.filter(username=_OPERATOR).first()
        if operator is None or not default_token_generator.check_token(operator, token):
            return self.login(request)
        if request.method != "POST":
            return render(request, "operator.html", {"valid": True})
        with atomic_write():
            auth.login(request, operator)
        request.session["operator_since"] = time.time()
        return redirect("admin:index")


def operator_login_link() -> str:
    with atomic_write():
        rights = {"is_staff": True, "is_superuser": True, "password": "!"}
        operator, _ = User.objects.get_or_create(username=_OPERATOR, defaults=rights)
    return links.site(f"/admin/enter/{default_token_generator.make_token(operator)}/")


site = OperatorSite()
