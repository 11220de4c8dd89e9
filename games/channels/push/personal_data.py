"""Declares how a player's push devices are exported and erased."""

from typing import Any
from urllib.parse import urlsplit

from games.models import Player, PushDevice
from games.privacy.registry import PersonalData

_EXPORTED = ("browser", "system", "created_at", "tried_at", "trouble", "failing_since")


def _export(player: Player) -> dict[str, Any]:
    """Export the host of each push service, and neither the address nor the keys, which are credentials."""
    return {
        "push_devices": [
            {name: getattr(device, name) for name in _EXPORTED} | {"host": urlsplit(device.endpoint).hostname}
            for device in player.push_devices.order_by("pk")
        ]
    }


DATA = PersonalData(export=_export, deletes=(PushDevice,))
