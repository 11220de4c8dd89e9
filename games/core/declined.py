"""The exception for a player's request that is turned down, which mail, pages and the API each show them."""

from collections.abc import Sequence


class Declined(Exception):
    """Raised when a player's request is not carried out. The message says why, in their language."""

    def __init__(self, message: str, offers: Sequence[str] = (), code: str = "declined") -> None:
        super().__init__(message)
        self.message = message
        self.offers = list(offers)  # commands to send instead
        self.code = code  # for programs: "late", "not_your_turn", a `Cause`, …
