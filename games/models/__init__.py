"""The Django models: every table of the database."""

from .accounts import BrowserSession, FirstVisit, MailedLink, SubmittedForm
from .clubs import Club, Member
from .faults import Fault
from .games import Game, Move, Remark, Seat
from .incidents import Incident
from .integrations import ApiKey, PushDevice, Webhook
from .jobs import Erasure, FollowUp, Heartbeat, Job, Outage, Tally
from .lobby import Block, Cancellation, Invitation
from .mail import HeldCommands, IncomingMail, MailboxMail, OutgoingMail
from .oauth import OAuthGrant
from .players import Player, StandInDelay, Vacation
from .puzzles import MailedPuzzle, PuzzleSubscription, StoredPuzzle
from .ratings import Rating, RatingChange
from .recovery import Restore, SigningKey
from .reviews import Review
from .tournaments import Entrant, LogEntry, Pairing, Round, Tournament

__all__ = [
    "ApiKey",
    "Block",
    "BrowserSession",
    "Cancellation",
    "Club",
    "Entrant",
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
    "LogEntry",
    "MailboxMail",
    "MailedLink",
    "MailedPuzzle",
    "Member",
    "Move",
    "OAuthGrant",
    "Outage",
    "OutgoingMail",
    "Pairing",
    "Player",
    "PushDevice",
    "PuzzleSubscription",
    "Rating",
    "RatingChange",
    "Remark",
    "Restore",
    "Review",
    "Round",
    "Seat",
    "SigningKey",
    "StandInDelay",
    "StoredPuzzle",
    "SubmittedForm",
    "Tally",
    "Tournament",
    "Vacation",
    "Webhook",
]
