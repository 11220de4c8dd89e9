"""Defines RenderedMail, the form in which an outgoing mail is handed to a transport."""

from dataclasses import dataclass, field


@dataclass
class RenderedMail:
    """An outgoing mail with its final addresses, headers and bodies, not yet encoded as MIME."""

    to: str
    to_name: str
    from_name: str
    subject: str
    text: str
    html: str  # empty for a player who wants text alone
    message_id: str
    reply_to: str = ""
    headers: dict[str, str] = field(default_factory=dict)  # in ASCII
