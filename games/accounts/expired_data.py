"""Forgetting old sessions, unused links, and the addresses that were only ever typed into the sign-in form."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from games.models import BrowserSession, MailedLink, OutgoingMail, Player
from games.notices import kinds

_GRACE = timedelta(days=1)  # for a bounce or a complaint to find its player
_BATCH = 500


def delete_expired(now: datetime) -> None:
    """Call it inside `writing()`."""
    BrowserSession.objects.filter(expire_date__lt=now).delete()
    stale = dict(MailedLink.objects.filter(expires_at__lt=now - _GRACE).values_list("pk", "player_id")[:_BATCH])
    MailedLink.objects.filter(pk__in=stale).delete()
    strangers = Player.objects.filter(pk__in=stale.values(), confirmed=False, mail=Player.Mail.OK)
    other_mail = OutgoingMail.objects.filter(player=OuterRef("pk")).exclude(kind=kinds.SignInLink.kind)
    strangers.filter(~Exists(other_mail), seats=None, hosted=None, mailed_links=None).delete()
