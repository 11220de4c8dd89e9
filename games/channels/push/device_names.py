"""Names a device by its browser and system, such as "Firefox on Android", so that its owner can tell it from others."""

from games.models import PushDevice
from games.text import _

# A mark in the User-Agent header, and its name. The first match counts, since browsers name their ancestors too.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "Chrome/": "Chrome",
    "AppleWebKit/": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def browser_and_system(user_agent: str) -> tuple[str, str]:
    """Return the two names. One that is not known is ""."""
    return _first_match(_BROWSERS, user_agent), _first_match(_SYSTEMS, user_agent)


def device_name(device: PushDevice) -> str:
    if device.browser and device.system:
        return _("{browser} on {system}", browser=device.browser, system=device.system)
    return device.browser or device.system or _("An unknown browser")


def _first_match(names: dict[str, str], user_agent: str) -> str:
    return next((name for mark, name in names.items() if mark in user_agent), "")
