"""The local mailbox: a page for reading and answering every player's mail, on a site that cannot send mail yet."""

import html
import re
import time
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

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
from games.play.game_start import new_game
from games.text import _, language

from .mailbox_message import MailboxMessage

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

MAX_REPLY_LENGTH = 10_000
_MAX_MAILS_LISTED = 16
_MAIL_TIMEOUT_SECONDS = 3.0  # how long to wait for the mail that a reply or a new game causes
_PROXY_HEADERS = re.compile(r"HTTP_(FORWARDED|VIA|X_FORWARDED_.*|X_REAL_IP|.*_(CLIENT|CONNECTING)_IP|CLIENT_IP)")
_FRAME_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


def localhost_only(view: View[P]) -> View[P]:
    """Decorate a view to answer 404 unless the mailbox is on and the request comes directly from this machine.

    The mailbox shows every player's signed links.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        hosts = (request.META.get("REMOTE_ADDR", ""), urlsplit(f"//{request.get_host()}").hostname or "")
        proxied = any(map(_PROXY_HEADERS.fullmatch, request.META))
        if not settings.LOCAL_MAILBOX or proxied or not all(map(is_loopback, hosts)):
            raise Http404
        return view(request, *args, **kwargs)

    return wrapper


@localhost_only
@require_safe
def mailbox(request: HttpRequest, number: int | None = None) -> HttpResponse:
    newest = [MailboxMessage(row) for row in MailboxMail.objects.order_by("-pk")[:_MAX_MAILS_LISTED]]
    shown = MailboxMessage(get_object_or_404(MailboxMail, pk=number)) if number else next(iter(newest), None)
    context = {"mails": newest, "mail": shown, "query": request.GET, "max_reply_length": MAX_REPLY_LENGTH}
    return render(request, "local_mailbox.html", context)


@localhost_only
@require_safe
@xframe_options_sameorigin
def html_part(request: HttpRequest, number: int) -> HttpResponse:
    """Serve a mail's HTML for the page's iframe, with each `mailto:` link pointed at the mailbox's reply form."""

    def link_to_reply_form(link: re.Match[str]) -> str:
        target = urlsplit(html.unescape(link[1]))
        text = parse_qs(target.query).get("body", [""])[0].partition("\r\n")[0]
        query = urlencode({"to": unquote(target.path), "text": text})
        return f'href="{reverse("mail", args=[number])}?{html.escape(query)}"'

    markup = re.sub(
        r'href="(mailto:[^"]*)"', link_to_reply_form, MailboxMessage(get_object_or_404(MailboxMail, pk=number)).html
    )
    markup = markup.replace("<head>", '<head><base target="_top">', 1)
    return HttpResponse(markup, headers={"Content-Security-Policy": _FRAME_POLICY})


@localhost_only
@require_POST
def reply(request: HttpRequest, number: int) -> HttpResponse:
    mail, before = MailboxMessage(get_object_or_404(MailboxMail, pk=number)), _newest_mail_id()
    try:
        mail.send_reply(request.POST.get("text", "")[:MAX_REPLY_LENGTH], request.POST.get("to", ""))
    except inbox.Rejected:
        messages.error(request, _("That reply leads to no game. Answer a newer mail."))
        return redirect("mail", number)
    messages.success(request, _("The reply from {address} is sent.", address=mail.to))
    return _redirect_to_new_mail(before, mail.to)


@localhost_only
@require_POST
def start_demo(request: HttpRequest) -> HttpResponse:
    """Start a game between two demo players and show its first mail."""
    before = _newest_mail_id()
    with atomic_write():
        domain = (
            "example.org" if language() == "en" else f"{language()}.example.org"
        )  # separate demo players per language
        names = {f"ada@{domain}": _("Ada"), f"ben@{domain}": _("Ben")}
        players = [
            get_or_create_player(address, name=name, language=language(), confirmed=True)
            for address, name in names.items()
        ]
        new_game(HOUSE, players, hints=True)
    return _redirect_to_new_mail(before)


def _newest_mail_id() -> int:
    return MailboxMail.objects.order_by("-pk").values_list("pk", flat=True).first() or 0


def _redirect_to_new_mail(after_id: int, recipient: str = "") -> HttpResponse:
    """Wait briefly for mail newer than `after_id`, and redirect to it.

    Prefer a turn mail, since it is the one to answer next, and then a mail to `recipient`.
    """
    deadline = time.monotonic() + _MAIL_TIMEOUT_SECONDS
    while _newest_mail_id() == after_id and time.monotonic() < deadline:
        time.sleep(0.05)
    time.sleep(0.2)  # let the other players' mails about the same event arrive
    new_mails = map(MailboxMessage, MailboxMail.objects.filter(pk__gt=after_id).order_by("-pk")[:_MAX_MAILS_LISTED])
    best = max(new_mails, key=lambda mail: (mail.kind == "turn", mail.to == recipient), default=None)
    return redirect("mail", best.number) if best else redirect("mailbox")
