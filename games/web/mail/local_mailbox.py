"""The local mailbox: a page for reading and writing every player's mail, on a site that cannot send mail yet."""

import html
import re
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.core.player_identity import get_or_create_player
from games.core.server_address import is_loopback
from games.core.transactions import atomic_write
from games.engine import HOUSE
from games.mail.inbound import inbox
from games.models import IncomingMail, MailboxMail
from games.play.game_start import new_game
from games.text import _, command_word, language

from . import mailbox_answers
from .fresh_mail import FreshMailForm
from .mailbox_message import MAX_TEXT_LENGTH, MailboxMessage

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

MAILS_PER_PAGE = 16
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
    """Show a mail, by default the newest, beside the page of the list that holds it or that `?page=` names."""
    shown = None if number is None else MailboxMessage(get_object_or_404(MailboxMail, pk=number))
    own_page = MailboxMail.objects.filter(pk__gt=number).count() // MAILS_PER_PAGE + 1 if shown else 1
    pages = Paginator(MailboxMail.objects.order_by("-pk"), MAILS_PER_PAGE)
    page = pages.get_page(request.GET.get("page", "")[:9] or own_page)
    mails = [MailboxMessage(row) for row in page]
    context = {
        "mails": mails,
        "page": page,
        "mail": shown or next(iter(mails), None),
        "query": request.GET,
        "max_reply_length": MAX_TEXT_LENGTH,
    }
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
    mail, before = MailboxMessage(get_object_or_404(MailboxMail, pk=number)), mailbox_answers.newest_mail_id()
    try:
        sent = mail.send_reply(request.POST.get("text", "")[:MAX_TEXT_LENGTH], request.POST.get("to", ""))
    except inbox.Rejected:
        messages.error(request, _("That reply leads to no game. Answer a newer mail."))
        return redirect("mail", number)
    messages.success(request, _("The reply from {address} is sent.", address=mail.to))
    return _redirect_to_answer(request, sent, before) or redirect("mail", number)


@localhost_only
@require_http_methods(["GET", "HEAD", "POST"])
def write(request: HttpRequest) -> HttpResponse:
    """Show the form for a fresh mail, and on POST send it and show the answer."""
    form = FreshMailForm(request.POST if request.method == "POST" else None, initial={"text": command_word("new")})
    if form.is_valid():
        before = mailbox_answers.newest_mail_id()
        try:
            sent = form.send()
        except inbox.Rejected:
            message = _("That mail leads to no game. To start one, write “{new}”.", new=command_word("new"))
            form.add_error(None, message)
        else:
            messages.success(request, _("The mail from {address} is sent.", address=form.cleaned_data["sender"]))
            return _redirect_to_answer(request, sent, before) or redirect("mail-write")
    return render(request, "local_mailbox_write.html", {"form": form})


@localhost_only
@require_POST
def start_demo(request: HttpRequest) -> HttpResponse:
    """Start a game between two demo players and show its first mail."""
    before = mailbox_answers.newest_mail_id()
    with atomic_write():
        domain = (
            "example.org" if language() == "en" else f"{language()}.example.org"
        )  # separate demo players per language
        names = {f"ada@{domain}": _("Ada"), f"ben@{domain}": _("Ben")}
        players = [
            get_or_create_player(address, name=name, language=language(), confirmed=True)
            for address, name in names.items()
        ]
        game = new_game(HOUSE, players, hints=True).game
    if turn := mailbox_answers.wait_for_first_turn(game.pk, before):
        return redirect("mail", turn.number)
    messages.warning(request, _("The game has begun, but its first mail has not come yet. Look again in a moment."))
    return redirect("game", game.pk)


def _redirect_to_answer(request: HttpRequest, sent: IncomingMail | None, after_id: int) -> HttpResponse | None:
    """Redirect to the mail that answers `sent`. If there is none, say so and return None."""
    if sent and (answer := mailbox_answers.wait_for_answer(sent, after_id)):
        return redirect("mail", answer.number)
    if sent is None or sent.outcome.startswith("ignored"):
        messages.warning(request, _("The service ignored it, as it does automatic mail and mail past a limit."))
    else:
        messages.warning(request, _("No mail has come in answer yet. If one does, it will be in the list."))
    return None
