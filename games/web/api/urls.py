"""The API is loaded by its first request: it costs memory and start-up time that most sites never need."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, resolve, set_urlconf
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def serve(request: HttpRequest, rest: str = "") -> HttpResponse:
    from .errors import as_error, error

    routes = "games.web.api.ninja_urls"
    try:
        found = resolve(f"/api/v1/{rest.rstrip('/')}", routes)
        set_urlconf(routes)  # Django puts it back after each request
        response: HttpResponse = found.func(request, **found.kwargs)
    except Http404 as missing:
        return as_error(request, missing)
    if response.status_code == 405:
        refusal = error(405, "bad_method", f"This path takes {response['Allow']}.")
        refusal["Allow"] = response["Allow"]
        return refusal
    return response


urlpatterns = [path("api/v1/", serve), path("api/v1/<path:rest>", serve)]
