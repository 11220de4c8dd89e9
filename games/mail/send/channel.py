"""The mail channel, which gives a notice its addresses and headers and sends it by the configured transport."""

from django.conf import settings
from django.core.mail import get_connection
from django.utils.crypto import salted_hmac

from games.core import links, tokens
from games.core.tokens import Purpose
from games.core.transactions import atomic_write, release_connection
from games.mail.compose.render import render_mail, unsubscribe_link
from games.models import MailboxMail, Member, OutgoingMail, Player, Seat
from games.notices import kinds
from games.notices.channel import Channel, NoticeContext
from games.notices.club_kinds import MemberNotice
from games.notices.puzzle_kinds import PuzzleNotice
from games.text import _, use_language

from . import budget, slow_domains, smtp
from .dkim_signing import key_pair, sign_mail
from .message import RenderedMail
from .mime import to_bytes


class MailChannel(Channel):
    name, task = OutgoingMail.Channel.MAIL.value, "send_mail"
    starts_clocks = has_digest = waits_at_table = True

    def accepts(self, player: Player, notice: kinds.Notice) -> bool:
        return player.email is not None and not isinstance(notice, kinds.ChannelTest)

    def send(self, context: NoticeContext) -> str | None:
        row, player = context.row, context.player
        to = row.address or player.email or ""
        slow_domains.check(to)
        with use_language(player.language):
            token = _reply_token(context)
            body = render_mail(context, token)
            if body is None:
                return None
            mail = RenderedMail(
                to=to,
                to_name=player.name if player.confirmed else "",
                from_name=_("Splendor"),
                subject=body.subject,
                text=body.text,
                html=body.html,
                message_id=links.message_id(row.pk, player),
                reply_to=token and links.reply_address(token),
                headers=_headers(context) | body.headers,
            )
        with budget.spend(budget.priority_of(context.notice)):
            return transmit(mail)

    def on_queued(self, row: OutgoingMail) -> None:
        """Remember a seat's first mail, so that later ones can thread under it."""
        if row.seat and row.seat.first_mail is None:
            row.seat.first_mail = row.pk
            row.seat.save(update_fields=["first_mail"])

    def on_dead_address(self, context: NoticeContext) -> None:
        if not context.row.address:  # otherwise it was not the player's own address
            Player.objects.filter(pk=context.row.player_id, email=context.player.email).update(mail=Player.Mail.BOUNCED)

    def is_stopped(self, context: NoticeContext) -> bool:
        """Return whether mail to the player is stopped.

        Two mails that they asked for are exempt: one about the account, such as the sign-in link that lets them resume
        mail, and an answer to someone who only unsubscribed.
        """
        row, player = context.row, context.player
        about_account = row.seat_id is None and not isinstance(context.notice, MemberNotice | PuzzleNotice)
        exempt = row.asked_for and (about_account or player.mail == Player.Mail.UNSUBSCRIBED)
        return player.email is None or not (player.reachable or exempt)


def transmit(mail: RenderedMail) -> str:
    """Hand a mail to the provider, the SMTP server or the local mailbox. Raises Undeliverable.

    Return the id that the provider gave the mail, or "".
    """
    if settings.MAIL_PROVIDER:
        from . import provider  # most sites need not load Anymail

        release_connection()
        return provider.send(mail)
    if settings.EMAIL_URL:
        release_connection()
        smtp.send(mail.to, sign_mail(to_bytes(mail)))
    else:
        with atomic_write():
            MailboxMail.objects.create(address=mail.to, raw=to_bytes(mail))
    return ""


def check_settings() -> None:
    """Raise ImproperlyConfigured for a setting that would make every mail fail."""
    if settings.DKIM_KEY:
        key_pair(settings.DKIM_KEY)
    if settings.MAIL_PROVIDER:
        get_connection()


def _reply_token(context: NoticeContext) -> str:
    """Return the token of the reply address, or "" for a mail that takes no reply."""
    if context.seat and context.notice.reply_purpose is Purpose.NOTICE:
        return tokens.for_notice(context.seat, context.row.position, context.row.pk)
    if context.seat:
        return tokens.for_seat(context.seat, context.notice.reply_purpose, context.row.position)
    if isinstance(context.notice, MemberNotice):
        member = Member(pk=context.notice.member, player=context.player)
        return tokens.for_member(member, Purpose.MEMBER, context.row.pk)
    if isinstance(context.notice, PuzzleNotice):
        return tokens.for_player(context.player, Purpose.PUZZLE, context.row.pk)
    if isinstance(context.notice, kinds.Digest) and (games := context.notice.shown):
        seat, position = Seat(pk=games[0].seat_id, player=context.player), games[0].position
        if len(games) == 1:
            return tokens.for_seat(seat, Purpose.REPLY, position)
        return tokens.for_notice(seat, position, context.row.pk, Purpose.DIGEST)
    return ""


def _headers(context: NoticeContext) -> dict[str, str]:
    row, player, seat = context.row, context.player, context.seat
    headers = {
        "X-Splendor-Kind": row.kind,
        "Content-Language": player.language,
        "Auto-Submitted": "auto-replied" if row.asked_for and row.cause else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
    }
    if unsubscribe := unsubscribe_link(context):
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    if isinstance(context.notice, MemberNotice):
        headers["References"] = _thread_id(context.notice)
    if seat:
        headers |= {"X-Splendor-Game": seat.game_id, "X-Splendor-Position": str(row.position)}
        if seat.first_mail not in (None, row.pk):
            headers["In-Reply-To"] = headers["References"] = links.message_id(seat.first_mail, player)
    return headers


def _thread_id(notice: MemberNotice) -> str:
    """Return an id that a member's mails about one tournament all cite, so that mail programs thread them.

    No mail has this id, and unlike a Message-ID of ours it leads nowhere.
    """
    topic = f"{notice.member} {getattr(notice, 'tournament', '')}"
    digest = salted_hmac("mail thread", topic, algorithm="sha256").hexdigest()[:20]
    return f"<thread.{digest}@{settings.SERVICE_ADDRESS.partition('@')[2]}>"
