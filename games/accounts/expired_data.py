"""Deletes expired sessions, forms and links, and unconfirmed players who were only ever typed into a form."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from games.models import BrowserSession, MailedLink, OutgoingMail, Player
from games.notices import kinds, puzzle_kinds

from .submitted_forms import delete_expired_forms

_GRACE_PERIOD = timedelta(days=1)  # lets a late bounce or complaint still be matched to its player
_BATCH_SIZE = 500
_LINK_KINDS = (kinds.SignInLink.kind, puzzle_kinds.PuzzleInvitation.kind)


def delete_expired(now: datetime) -> None:
    """Delete expired sessions and forms, and a batch of old links and unused players. Call this in `atomic_write`."""
    BrowserSession.objects.filter(expire_date__lt=now).delete()
    delete_expired_forms(now)
    expired_links = dict(
        MailedLink.objects.filter(expires_at__lt=now - _GRACE_PERIOD).values_list("pk", "player_id")[:_BATCH_SIZE]
    )
    MailedLink.objects.filter(pk__in=expired_links).delete()
    unconfirmed = Player.objects.filter(pk__in=expired_links.values(), confirmed=False, mail=Player.Mail.OK)
    other_mail = OutgoingMail.objects.filter(player=OuterRef("pk")).exclude(kind__in=_LINK_KINDS)
    unconfirmed.filter(~Exists(other_mail), seats=None, hosted=None, memberships=None, mailed_links=None).delete()
