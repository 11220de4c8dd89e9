"""Acts on a mail that answers none of ours, and asks for the daily puzzle or for its end.

The From address may be forged, so no puzzle is sent until the sender confirms.
"""

from games.accounts.mail_limits import canonical_mailbox
from games.core.declined import Declined
from games.core.player_identity import clean_address
from games.mail.parse import Headers
from games.models import Player
from games.notices import outbox
from games.notices.puzzle_kinds import PuzzleAnswer
from games.puzzles import invitations, subscriptions, wording
from games.reader.intent import Intent
from games.text import _, use_language

from .new_games import language_of

_MAY_NOT_BE_MAILED = "`puzzles` from an address that may not be mailed now"


def is_request(intent: Intent) -> bool:
    return intent.has("puzzles", "stop puzzles")


def reason_to_ignore(headers: Headers, intent: Intent) -> str:
    """Return why the request gets no answer, or "". It writes nothing, so it can precede storing."""
    try:
        address = clean_address(headers.sender)
    except Declined:
        return "`puzzles` with no usable sender"
    if intent.has("stop puzzles"):
        return "" if _subscriber(address) else "`puzzles off` from an address that gets none"
    is_flood = invitations.REQUEST_LIMIT.is_reached(canonical_mailbox(address))
    return _MAY_NOT_BE_MAILED if is_flood or not invitations.may_be_asked(address) else ""


def run(headers: Headers, intent: Intent, lines: list[str]) -> str:
    """Return the outcome, for the operator. A new player's language is guessed from `lines`."""
    if reason := reason_to_ignore(headers, intent):
        return f"ignored: {reason}"
    address = clean_address(headers.sender)
    if intent.has("stop puzzles") and (player := _subscriber(address)):
        subscriptions.unsubscribe(player)
        with use_language(player.language):  # the answer also tells them of a forged request
            notice = PuzzleAnswer(_("Switched off"), [wording.switched_off()])
        outbox.notify_player(player, notice, asked_for=True)
        return "followed, answered"
    with use_language(language_of("puzzles", intent, lines, headers.language)):
        is_asked = invitations.request_by_mail(address)
    return "`puzzles` waits to be confirmed" if is_asked else f"ignored: {_MAY_NOT_BE_MAILED}"


def _subscriber(address: str) -> Player | None:
    return Player.objects.filter(email=address, puzzle_subscription__isnull=False).first()
