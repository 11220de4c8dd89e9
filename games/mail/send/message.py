from dataclasses import dataclass, field


@dataclass
class RenderedMail:
    """A mail in its final words."""

    to: str
    to_name: str
    from_name: str
    subject: str
    text: str
    html: str  # empty for a player who wants text alone
    message_id: str
    reply_to: str = ""
    headers: dict[str, str] = field(default_factory=dict)  # in ASCII
