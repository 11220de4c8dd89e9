from .games import Game, Move, Remark, Seat
from .mail import IncomingMail, MailboxMail, OutgoingMail
from .players import Player, Vacation
from .work import Heartbeat, Job, Outage, Tally

__all__ = [
    "Game",
    "Heartbeat",
    "IncomingMail",
    "Job",
    "MailboxMail",
    "Move",
    "Outage",
    "OutgoingMail",
    "Player",
    "Remark",
    "Seat",
    "Tally",
    "Vacation",
]
