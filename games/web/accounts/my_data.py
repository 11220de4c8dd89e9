"""The “My data” page, where a player downloads their personal data or erases their account."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.core.declined import Declined
from games.privacy.erasure import erase_account
from games.privacy.export import export_personal_data
from games.text import _
from games.web.auth import PlayerRequest, require_sign_in, sign_out
from games.web.flash import flash_declined


@require_http_methods(["GET", "HEAD", "POST"])
@require_sign_in
def my_data(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/my_data.html")
    with flash_declined(request):
        if request.POST.get("do") != "erase":
            return JsonResponse(
                export_personal_data(request.player),
                json_dumps_params={"ensure_ascii": False, "indent": 1},
                headers={"Content-Disposition": 'attachment; filename="splendor.json"'},
            )
        if not request.POST.get("sure"):
            raise Declined(_("Tick the box first, to say that you are sure."))
        erase_account(request.player)
        sign_out(request)
        messages.success(request, _("Your account is erased."))
        return redirect("front")
    return redirect("my-data")
