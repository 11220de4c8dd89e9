"""The local mailbox's form for a mail that replies to nothing, such as `new` with friends in Cc."""

from email.message import EmailMessage
from typing import Any

from django import forms
from django.conf import settings

from games.core.declined import Declined
from games.core.player_identity import clean_address, clean_line
from games.models import IncomingMail
from games.text import _, lazy
from games.web.lobby.forms import MAX_ADDRESS_LIST_LENGTH, parse_addresses

from .mailbox_message import MAX_TEXT_LENGTH, is_service_address, submit

MAX_SUBJECT_LENGTH = 200
_ADDRESS = {"dir": "ltr", "inputmode": "email", "autocapitalize": "none", "spellcheck": "false"}


def _field(label: Any, max_length: int, widget: forms.Widget, **options: Any) -> forms.CharField:
    errors = {
        "required": lazy("Fill this in."),
        "max_length": lazy("That is longer than {most} characters, so nothing was done.", most=max_length),
    }
    return forms.CharField(label=label, max_length=max_length, widget=widget, error_messages=errors, **options)


class FreshMailForm(forms.Form):
    sender = _field(
        lazy("From"),
        254,
        forms.TextInput(_ADDRESS | {"placeholder": "ada@example.org"}),
        help_text=lazy("Any address will do. The answer lands in this mailbox."),
    )
    to = _field(lazy("To"), 254, forms.TextInput(_ADDRESS), initial=lambda: settings.SERVICE_ADDRESS)
    cc = _field(
        lazy("Cc"),
        MAX_ADDRESS_LIST_LENGTH,
        forms.TextInput(_ADDRESS | {"placeholder": "ben@example.org, cleo@example.org"}),
        required=False,
    )
    subject = _field(lazy("Subject"), MAX_SUBJECT_LENGTH, forms.TextInput({"dir": "auto"}), required=False)
    text = _field(lazy("Message"), MAX_TEXT_LENGTH, forms.Textarea({"dir": "auto", "rows": 4}), required=False)

    def clean_sender(self) -> str:
        return _address(self.cleaned_data["sender"])

    def clean_to(self) -> str:
        to: str = self.cleaned_data["to"]
        if not is_service_address(to):
            raise forms.ValidationError(
                _("Mail from here can go only to {address}. Put your friends in Cc.", address=settings.SERVICE_ADDRESS)
            )
        return to

    def clean_cc(self) -> list[str]:
        return [_address(each) for each in parse_addresses(self.cleaned_data["cc"]) if not is_service_address(each)]

    def send(self) -> IncomingMail | None:
        """Submit the mail of this valid form. Raises inbox.Rejected."""
        mail, typed = EmailMessage(), self.cleaned_data
        mail["From"], mail["To"], mail["Subject"] = typed["sender"], typed["to"], clean_line(typed["subject"])
        if typed["cc"]:
            mail["Cc"] = ", ".join(typed["cc"])
        mail.set_content(typed["text"])
        return submit(mail, typed["sender"], typed["to"])


def _address(text: str) -> str:
    if "=?" in text:  # Python would decode it as an encoded word when it is put into a header
        raise forms.ValidationError(_("An address here cannot hold “=?”."))
    try:
        return clean_address(text)
    except Declined as declined:
        raise forms.ValidationError(declined.message) from None
