"""Why a message did not arrive."""

from enum import StrEnum, auto

from games.text import _

_WORTH_A_RETRY = (408, 425, 429)


class Failure(StrEnum):
    PRIVATE = auto()
    UNKNOWN_HOST = auto()
    UNREACHABLE = auto()
    CERTIFICATE = auto()
    TOO_SLOW = auto()
    NOT_HTTP = auto()
    REDIRECT = auto()
    REFUSED = auto()


class NotDelivered(Exception):
    """The operator sees the message, so it holds no part of the URL and nothing that the other server wrote."""

    def __init__(self, trouble: Failure, status: int | None = None) -> None:
        super().__init__(f"webhook: {trouble} {status or ''}".strip())
        self.trouble, self.status = trouble, status

    @property
    def permanent(self) -> bool:
        if self.status:
            return self.status < 500 and self.status not in _WORTH_A_RETRY
        return self.trouble in (Failure.PRIVATE, Failure.NOT_HTTP)


def explain(trouble: Failure, status: int | None = None) -> str:
    """For the webhook's owner."""
    match trouble:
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
