"""The Django models: every table of the database."""

from .accounts import BrowserSession, FirstVisit, MailedLink
from .games import Game, Move, Remark, Seat
from .integrations import ApiKey, Webhook
from .jobs import Heartbeat, Job, Outage, Tally
from .lobby import Block, Cancellation, Invitation
from .mail import HeldCommands, IncomingMail, MailboxMail, OutgoingMail
from .players import Player, StandInDelay, Vacation
from .ratings import Rating, RatingChange
from .reviews import Review

__all__ = [
    "ApiKey",
    "Block",
    "BrowserSession",
    "Cancellation",
    "FirstVisit",
    "Game",
    "Heartbeat",
    "HeldCommands",
    "IncomingMail",
    "Invitation",
    "Job",
    "MailboxMail",
    "MailedLink",
    "Move",
    "Outage",
    "OutgoingMail",
    "Player",
    "Rating",
    "RatingChange",
    "Remark",
    "Review",
    "Seat",
    "StandInDelay",
    "Tally",
    "Vacation",
    "Webhook",
]
