"""The Django models: every table of the database."""

from .accounts import BrowserSession, FirstVisit, MailedLink, SubmittedForm
from .faults import Fault
from .games import Game, Move, Remark, Seat
from .incidents import Incident
from .integrations import ApiKey, PushDevice, Webhook
from .jobs import Erasure, FollowUp, Heartbeat, Job, Outage, Tally
from .lobby import Block, Cancellation, Invitation
from .mail import HeldCommands, IncomingMail, MailboxMail, OutgoingMail
from .oauth import OAuthGrant
from .players import Player, StandInDelay, Vacation
from .ratings import Rating, RatingChange
from .recovery import Restore, SigningKey
from .reviews import Review

__all__ = [
    "ApiKey",
    "Block",
    "BrowserSession",
    "Cancellation",
    "Erasure",
    "Fault",
    "FirstVisit",
    "FollowUp",
    "Game",
    "Heartbeat",
    "HeldCommands",
    "Incident",
    "IncomingMail",
    "Invitation",
    "Job",
    "MailboxMail",
    "MailedLink",
    "Move",
    "OAuthGrant",
    "Outage",
    "OutgoingMail",
    "Player",
    "PushDevice",
    "Rating",
    "RatingChange",
    "Remark",
    "Restore",
    "Review",
    "Seat",
    "SigningKey",
    "StandInDelay",
    "SubmittedForm",
    "Tally",
    "Vacation",
    "Webhook",
]
