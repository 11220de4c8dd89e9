"""The ways in which a POST can fail, and a sentence that explains each."""

from enum import StrEnum, auto

from games.text import _

_RETRYABLE_STATUSES = (408, 425, 429)


class Failure(StrEnum):
    """The cause of a failed delivery. Its value is stored in `Webhook.trouble` and `PushDevice.trouble`."""

    PRIVATE = auto()
    UNKNOWN_HOST = auto()
    UNREACHABLE = auto()
    CERTIFICATE = auto()
    TOO_SLOW = auto()
    NOT_HTTP = auto()
    REDIRECT = auto()
    REFUSED = auto()
    OLD_KEY = auto()  # of a push: the device subscribed with a key that the site no longer has


class NotDelivered(Exception):
    """Raised when a delivery fails. Operators see the message, so it holds nothing from the URL or the response."""

    def __init__(self, failure: Failure, status: int | None = None) -> None:
        super().__init__(f"{failure} {status or ''}".strip())
        self.failure, self.status = failure, status

    @property
    def permanent(self) -> bool:
        """Whether a retry would be pointless."""
        if self.status:
            return self.status < 500 and self.status not in _RETRYABLE_STATUSES
        return self.failure in (Failure.PRIVATE, Failure.NOT_HTTP, Failure.OLD_KEY)


def explain(failure: Failure, status: int | None = None) -> str:
    """Return the sentence that tells the player why the delivery failed."""
    match failure:
        case Failure.PRIVATE:
            return _("That address leads into a private network, and this site sends only to public ones.")
        case Failure.UNKNOWN_HOST:
            return _("No server of that name was found.")
        case Failure.UNREACHABLE:
            return _("The server could not be reached.")
        case Failure.CERTIFICATE:
            return _("No secure connection could be made. The server's certificate may not be valid.")
        case Failure.TOO_SLOW:
            return _("The server took too long to answer.")
        case Failure.NOT_HTTP:
            return _("The answer was not that of a web server.")
        case Failure.REDIRECT:
            return _("The server pointed to another address, and we follow no redirect. Give the final address.")
        case Failure.REFUSED:
            return _("The server refused the message, with status {status}.", status=status)
        case Failure.OLD_KEY:
            return _("The site has a new key. Open the site on that device, and notifications work again.")
