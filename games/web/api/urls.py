"""URL routes of the API. It is imported on its first request, to save memory and start-up time where it is unused."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, resolve, set_urlconf
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def dispatch(request: HttpRequest, rest: str = "") -> HttpResponse:
    """Pass the request to django-ninja, and turn a 404 or 405 into the API's JSON error."""
    from .errors import error_response, exception_response

    urlconf = "games.web.api.ninja_urls"
    try:
        match = resolve(f"/api/v1/{rest.rstrip('/')}", urlconf)
        set_urlconf(urlconf)  # Django resets it after each request
        response: HttpResponse = match.func(request, **match.kwargs)
    except Http404 as exc:
        return exception_response(request, exc)
    if response.status_code == 405:
        not_allowed = error_response(405, "bad_method", f"This path takes {response['Allow']}.")
        not_allowed["Allow"] = response["Allow"]
        return not_allowed
    return response


urlpatterns = [path("api/v1/", dispatch), path("api/v1/<path:rest>", dispatch)]
