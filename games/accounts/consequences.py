"""Says what a change of address or a revocation ends. Each sentence is true both before the action and after it."""

from django.utils import timezone

from games.models import Player
from games.text import _, format_datetime, join_list, ngettext

from .email_change import pending_link
from .recovery import seats_with_plans


def of_email_change(player: Player) -> list[str]:
    kept = _("Your games, ratings, settings, calendar feed, webhook and API keys stay as they are.")
    ended = _("The links and reply addresses in your old mailbox stop working, and your other browsers are signed out.")
    return [ended, *_devices(player), kept]


def of_revoking(player: Player) -> list[str]:
    sentences = [
        _("The links and reply addresses in your earlier mail stop working, and your other browsers are signed out."),
        _("Your calendar feed gets a new address. If you use the feed, subscribe to it again."),
        *_devices(player),
    ]
    if player.has_webhook:
        sentences.append(_("Your webhook is removed. If it was your own, set it up again."))
    if names := list(player.api_keys.order_by("pk").values_list("name", flat=True)):
        sentences.append(_("These API keys stop working: {names}", names=join_list(names)))
    if plans := seats_with_plans(player).count():
        dropped = ngettext("Your plan in {count} game is dropped.", "Your plans in {count} games are dropped.", plans)
        sentences.append(dropped)
    if link := pending_link(player):
        sentences.append(_("The change of your address to {address} is cancelled.", address=link.address))
    if player.away_until and player.is_away(timezone.now()):
        when = format_datetime(player.away_until, player.zone)
        sentences.append(
            _("Your vacation goes on until {when}. If you did not ask for it, end it in your settings.", when=when)
        )
    return sentences


def _devices(player: Player) -> list[str]:
    sentence = _("Notifications are switched off on all your devices. Turn them on again on each one.")
    return [sentence] if player.has_push else []
