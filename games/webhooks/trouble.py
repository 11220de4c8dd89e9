"""Why a message did not arrive."""

from enum import StrEnum, auto

from games.wording import _

_WORTH_A_RETRY = (408, 425, 429)


class Trouble(StrEnum):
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

    def __init__(self, trouble: Trouble, status: int | None = None) -> None:
        super().__init__(f"webhook: {trouble} {status or ''}".strip())
        self.trouble, self.status = trouble, status

    @property
    def permanent(self) -> bool:
        if self.status:
            return self.status < 500 and self.status not in _WORTH_A_RETRY
        return self.trouble in (Trouble.PRIVATE, Trouble.NOT_HTTP)


def explain(trouble: Trouble, status: int | None = None) -> str:
    """For the webhook's owner."""
    match trouble:
        case Trouble.PRIVATE:
            return _("That address leads into a private network, and this site sends only to public ones.")
        case Trouble.UNKNOWN_HOST:
            return _("No server of that name was found.")
        case Trouble.UNREACHABLE:
            return _("The server could not be reached.")
        case Trouble.CERTIFICATE:
            return _("No secure connection could be made. The server's certificate may not be valid.")
        case Trouble.TOO_SLOW:
            return _("The server took too long to answer.")
        case Trouble.NOT_HTTP:
            return _("The answer was not that of a web server.")
        case Trouble.REDIRECT:
            return _("The server pointed to another address, and we follow no redirect. Give the final address.")
        case Trouble.REFUSED:
            return _("The server refused the message, with status {status}.", status=status)
