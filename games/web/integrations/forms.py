"""The form for a player's webhook."""

from django import forms

from games.models import Webhook
from games.models.integrations import MAX_WEBHOOK_URL_LENGTH
from games.text import lazy

_SHAPES = [
    (Webhook.Shape.NTFY, "ntfy"),
    (Webhook.Shape.SLACK, "Slack"),
    (Webhook.Shape.DISCORD, "Discord"),
    (Webhook.Shape.JSON, lazy("Signed JSON")),
]


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=lazy("The webhook’s address"),
        widget=forms.TextInput(
            {"dir": "ltr", "inputmode": "url", "maxlength": MAX_WEBHOOK_URL_LENGTH, "autocomplete": "off"}
        ),
    )
    shape = forms.ChoiceField(label=lazy("Its kind"), choices=_SHAPES)
