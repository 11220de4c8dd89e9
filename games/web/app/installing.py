"""Views for what a browser needs to install the site. It fetches them with no cookie, so the URL names the language."""

import json
from contextlib import AbstractContextManager
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.text import _, direction, language, use_language
from games.web.templating import static_url

_ICON_COLOR = "#12403f"
_ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 192, "maskable"), ("maskable", 512, "maskable"))


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    with _language_in_url(request):
        data = {
            "id": "/",
            "name": _("Splendor by mail"),
            "short_name": _("Splendor"),
            "lang": language(),
            "dir": direction(),
            "start_url": reverse("my-games"),
            "scope": "/",
            "display": "standalone",
            "background_color": _ICON_COLOR,
            "theme_color": _ICON_COLOR,
            "icons": [
                {"src": static_url(f"app/{name}-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
                | {"type": "image/png"}
                for name, size, purpose in _ICONS
            ],
            "shortcuts": [
                {"name": _("Next game"), "url": "/next/"},
                {"name": _("New game"), "url": reverse("new-game")},
            ],
        }
        return JsonResponse(data, content_type="application/manifest+json", headers={"Content-Language": language()})


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_worker_script(), content_type="text/javascript; charset=utf-8")


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    """Serve the only page that the service worker stores. It is the same for every visitor."""
    with _language_in_url(request):
        return HttpResponse(render_to_string("app/offline.html"), headers={"Content-Language": language()})


def _language_in_url(request: HttpRequest) -> AbstractContextManager[object]:
    code = request.GET.get("lang", "")
    return use_language(code if code in dict(settings.LANGUAGES) else language())


@cache
def _worker_script() -> str:
    """Return the worker's code after its settings. They change with what it stores, so browsers then store it anew."""
    pages = {}
    for code, _name in settings.LANGUAGES:
        with use_language(code):
            pages[code] = render_to_string("app/offline.html")  # it names its files by their hashes
    config = {
        "version": sha256(json.dumps(pages).encode()).hexdigest()[:10],
        "offlinePages": {code: f"{reverse('offline')}?lang={code}" for code in pages},
        "offlineFiles": [static_url("site.css"), static_url("icon.svg")],
        "icon": static_url("app/icon-192.png"),
        "badge": static_url("app/badge-96.png"),
        "syncUrl": reverse("sync-device"),
    }
    source = Path(str(finders.find("app/service_worker.js"))).read_text("utf-8")
    return f"const config = {json.dumps(config)};\n{source}"
