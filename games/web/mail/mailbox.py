"""The local mailbox: everybody's mail on one page, for a site that has no way to send any yet."""

import html
import re
import time
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import parse_qs, urlencode, urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from games.core.player_identity import get_or_create_player
from games.core.server_address import is_loopback
from games.core.transactions import atomic_write
from games.engine import HOUSE
from games.mail.inbound import inbox
from games.models import MailboxMail
from games.play.setup import new_game
from games.text import _, language

from .mailbox_message import MailboxMessage

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

LONGEST_REPLY = 10_000
_MAILS_LISTED = 16
_PATIENCE = 3.0  # seconds to wait for the mail that an action brings
_FROM_A_PROXY = re.compile(r"HTTP_(FORWARDED|VIA|X_FORWARDED_.*|X_REAL_IP|.*_(CLIENT|CONNECTING)_IP|CLIENT_IP)")
_FRAME_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


def private(view: View[P]) -> View[P]:
    """It shows everyone's secrets, so it is only for a browser on this very machine."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        names = (request.META.get("REMOTE_ADDR", ""), urlsplit(f"//{request.get_host()}").hostname or "")
        proxied = any(map(_FROM_A_PROXY.fullmatch, request.META))
        if not settings.LOCAL_MAILBOX or proxied or not all(map(is_loopback, names)):
            raise Http404
        return view(request, *args, **kwargs)

    return guarded


@private
@require_safe
def mailbox(request: HttpRequest, number: int | None = None) -> HttpResponse:
    newest = [MailboxMessage(row) for row in MailboxMail.objects.order_by("-pk")[:_MAILS_LISTED]]
    shown = MailboxMessage(get_object_or_404(MailboxMail, pk=number)) if number else next(iter(newest), None)
    page = {"mails": newest, "mail": shown, "asked": request.GET, "longest": LONGEST_REPLY}
    return render(request, "mailbox.html", page)


@private
@require_safe
@xframe_options_sameorigin
def html_part(request: HttpRequest, number: int) -> HttpResponse:
    """A `mailto:` leads to the reply form here, as it would lead to a draft in a mail program."""

    def to_the_form(link: re.Match[str]) -> str:
        target = urlsplit(html.unescape(link[1]))
        words = parse_qs(target.query).get("body", [""])[0].partition("\r\n")[0]
        return f'href="{reverse("mail", args=[number])}?{html.escape(urlencode({"to": target.path, "text": words}))}"'

    markup = re.sub(
        r'href="(mailto:[^"]*)"', to_the_form, MailboxMessage(get_object_or_404(MailboxMail, pk=number)).html
    )
    markup = markup.replace("<head>", '<head><base target="_top">', 1)
    return HttpResponse(markup, headers={"Content-Security-Policy": _FRAME_POLICY})


@private
@require_POST
def reply(request: HttpRequest, number: int) -> HttpResponse:
    mail, before = MailboxMessage(get_object_or_404(MailboxMail, pk=number)), _newest()
    try:
        mail.answer(request.POST.get("text", "")[:LONGEST_REPLY], request.POST.get("to", ""))
    except inbox.Rejected:
        messages.error(request, _("That reply leads to no game. Answer a newer mail."))
        return redirect("mail", number)
    messages.success(request, _("The reply from {address} is sent.", address=mail.to))
    return _on_to_the_mail_after(before, mail.to)


@private
@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    before = _newest()
    with atomic_write():
        domain = "example.org" if language() == "en" else f"{language()}.example.org"  # a player has one language
        names = {f"ada@{domain}": _("Ada"), f"ben@{domain}": _("Ben")}
        players = [
            get_or_create_player(at, name=name, language=language(), confirmed=True) for at, name in names.items()
        ]
        new_game(HOUSE, players, hints=True)
    return _on_to_the_mail_after(before)


def _newest() -> int:
    return MailboxMail.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def _on_to_the_mail_after(number: int, reader: str = "") -> HttpResponse:
    """A turn mail if one has come, since that is the one to answer next; or else the same reader's own."""
    deadline = time.monotonic() + _PATIENCE
    while _newest() == number and time.monotonic() < deadline:
        time.sleep(0.05)
    time.sleep(0.2)  # for the others of the same occasion
    fresh = map(MailboxMessage, MailboxMail.objects.filter(pk__gt=number).order_by("-pk")[:_MAILS_LISTED])
    best = max(fresh, key=lambda mail: (mail.kind == "turn", mail.to == reader), default=None)
    return redirect("mail", best.number) if best else redirect("mailbox")
