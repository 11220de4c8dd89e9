"""Taking one's data away, and erasing the account."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.accounts.downloading import everything_about
from games.accounts.erasing import erase
from games.declined import Declined
from games.mail.reading import Unreadable, read
from games.web.telling import or_why_not
from games.web.visitors import PlayerVisit, sign_out, signed_in
from games.wording import _


@require_http_methods(["GET", "HEAD", "POST"])
@signed_in
def my_data(request: PlayerVisit) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/my_data.html")
    with or_why_not(request):
        if request.POST.get("do") != "erase":
            return JsonResponse(
                everything_about(request.player, _own_lines),
                json_dumps_params={"ensure_ascii": False, "indent": 1},
                headers={"Content-Disposition": 'attachment; filename="splendor.json"'},
            )
        if not request.POST.get("sure"):
            raise Declined(_("Tick the box first, to say that you are sure."))
        erase(request.player)
        sign_out(request)
        messages.success(request, _("Your account is erased."))
        return redirect("front")
    return redirect("my-data")


def _own_lines(raw: bytes) -> list[str]:
    try:
        return next(read(raw).writings(), [])
    except Unreadable:
        return []
