"""The SMTP server: checks each recipient, reads the mail from the socket and hands it to `inbox.accept`.

It answers 250 only once the mail is stored, and relays nothing. aiosmtpd parses the commands. Some of its private
methods are overridden here, so pyproject.toml caps its version.
"""

import asyncio
import logging
import re
import ssl
import time
from functools import cache
from typing import NamedTuple

from aiosmtpd.smtp import SMTP, Envelope, Session, TLSSetupException, syntax
from django.conf import settings

from games.core import tokens
from games.core.tokens import Purpose
from games.mail.parse import MAX_BYTES, Unreadable

from . import inbox, postmaster, routing
from .connections import SMALL_MAIL_BYTES, TOO_MANY_CONNECTIONS, ConnectionPool, Lane

log = logging.getLogger(__name__)
# Silence aiosmtpd's logger, which repeats each command, including the token in a reply address.
logging.getLogger("mail.log").setLevel(logging.CRITICAL + 1)

MAX_RECIPIENTS = 20
MAX_REFUSED_RECIPIENTS = 50  # in a row
IDLE_TIMEOUT_SECONDS = 300.0  # RFC 5321, 4.5.3.2.7
MAX_READ_BYTES = 4 * MAX_BYTES  # an oversized mail is read this far, to refuse it properly; then the client is dropped

STORED = "250 2.0.0 Stored"
TRY_LATER = "451 4.3.0 The mail cannot be stored just now; try again later"
NO_SUCH_ADDRESS = "550 5.1.1 No such address here, and no relaying"
_POSTMASTER_FULL = "452 4.2.2 The postmaster has had too much mail today; try again later"
_INVALID_TOKEN = "550 5.1.1 This reply address is not valid, or has been revoked. Reply to your newest game mail."

_PLAIN_ADDRESS = re.compile(r"<([\w+-]+(?:\.[\w+-]+)*@[\w-]+(?:\.[\w-]+)*)> ?((?:\w.*)?)", re.ASCII)
_END_OF_DATA = b"\r\n.\r\n"  # accepting bare line feeds here would allow SMTP smuggling


class ReceivedMail(NamedTuple):
    """A mail as it was read from the socket, with its envelope."""

    sender: str
    recipients: list[str]
    raw: bytes
    too_large: bool  # `raw` may hold only its start
    out_of_memory: bool  # other connections had used up the memory for incoming mail, so `raw` holds only its start
    unterminated: bool  # reading was given up at MAX_READ_BYTES


class SmtpSession(SMTP):
    """One client's connection. A mail passes through `check_recipient`, `smtp_DATA`, `_read_mail` and `store`."""

    line_length_limit = 64 * 1024  # for a command; a mail's lines may be as long as the mail
    announces_size = True

    def __init__(self, pool: ConnectionPool, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(
            _Hooks(),
            data_size_limit=MAX_BYTES if self.announces_size else None,
            enable_SMTPUTF8=True,
            hostname=settings.SERVICE_ADDRESS.partition("@")[2],
            ident="Splendor",
            tls_context=tls,
            timeout=IDLE_TIMEOUT_SECONDS,
            auth_exclude_mechanism=("LOGIN", "PLAIN"),  # all of aiosmtpd's: nobody logs in here
            loop=asyncio.get_running_loop(),
        )
        self.pool = pool
        self.idle_since = time.monotonic()
        self.buffered_bytes = self.refused_recipients = 0
        self.receiving = self.storing = False

    def __dir__(self) -> list[str]:
        """List only the commands. For each connection, aiosmtpd reads every attribute that is listed, to find them.

        The full list was measured at 0.2 ms of processor time a move.
        """
        return _command_names(type(self))  # type: ignore[arg-type]  # mypy takes a class to be unhashable

    async def check_recipient(self, address: str, *, first: bool) -> str | None:
        """Return the reply that refuses a recipient, or None to accept it.

        Storing a mail verifies its token, so the first recipient's token is only decoded here, which needs no query.
        Later ones are verified at once, because the single reply after DATA cannot refuse just one recipient.
        """
        tag = routing.tag_of(address)
        if tag is None:
            return None if postmaster.is_address(address) else NO_SUCH_ADDRESS
        if not tag:
            return None
        token = tokens.decode(tag)
        if token is None or token.purpose not in (*tokens.REPLY_PURPOSES, Purpose.DOCTOR):
            return _INVALID_TOKEN
        if first:
            return None
        route = await self.pool.run_in_thread(routing.route_by_token, tag)
        return None if route else _INVALID_TOKEN

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """Read a mail, store it and reply.

        This replaces aiosmtpd's method, which keeps an object for each line, refuses long lines, and cannot give
        LMTP's reply for each recipient.
        """
        assert self.envelope is not None
        if not self.envelope.rcpt_tos or arg:
            await self.push("501 5.5.4 DATA takes no argument" if arg else "503 5.5.1 No valid recipient")
            return
        self.receiving = True
        try:
            await self.push("354 End data with <CR><LF>.<CR><LF>")
            mail = await self._read_mail(self.envelope)
            self.storing = True
            if mail.out_of_memory:
                replies = ["452 4.3.1 Too much mail is arriving; try again later"] * self.reply_count(mail)
            else:
                replies = await self.pool.run_in_thread(self.store, mail, _lane_of(mail))
        finally:
            self.receiving = self.storing = False
            self.buffered_bytes = 0
            self._set_post_data_state()  # type: ignore[no-untyped-call]
        if STORED in replies:
            self.idle_since = time.monotonic()
        await self.push("\r\n".join(replies))
        if mail.unterminated:
            self.disconnect("421 4.3.4 The mail does not end")

    async def _read_mail(self, envelope: Envelope) -> ReceivedMail:
        """Read up to the end-of-data line. Of a mail that is too large to buffer, keep only the start."""
        buffer, size = bytearray(b"\r\n"), 0  # the leading line break makes the first line like any other
        truncated: bytes | None = None
        while size <= MAX_READ_BYTES:
            searched = max(len(buffer) - len(_END_OF_DATA) + 1, 0)
            chunk = await self._reader.read(MAX_BYTES)  # whatever has arrived so far
            if not chunk:
                raise ConnectionResetError
            self._reset_timeout()
            buffer += chunk
            size += len(chunk)
            if (end := buffer.find(_END_OF_DATA, searched)) >= 0:
                self._reader.feed_data(bytes(buffer[end + len(_END_OF_DATA) :]))  # put back any pipelined command
                size -= len(buffer) - end - 2
                del buffer[end + 2 :]
                break
            self.buffered_bytes = len(buffer)
            if truncated is None and (size > MAX_BYTES + len(_END_OF_DATA) or not self.pool.has_memory_for(self)):
                truncated = bytes(buffer[2:SMALL_MAIL_BYTES])
            if truncated is not None:
                del buffer[: -len(_END_OF_DATA)]
        # Undo dot-stuffing. A client that sends bare line feeds doubles the dots after those too.
        raw = bytes(memoryview(buffer.replace(b"\n..", b"\n."))[2:]) if truncated is None else truncated
        return ReceivedMail(
            envelope.mail_from or "",
            envelope.rcpt_tos,
            raw,
            too_large=size > MAX_BYTES,
            out_of_memory=truncated is not None and size <= MAX_BYTES,
            unterminated=size > MAX_READ_BYTES,
        )

    def store(self, mail: ReceivedMail) -> list[str]:
        """Store the mail for each recipient, and return the replies to DATA. Runs in a thread, and never raises."""
        if mail.too_large:
            return [f"552 5.3.4 {Unreadable('size', MAX_BYTES)}"]
        replies = [self.store_for(recipient, mail) for recipient in dict.fromkeys(mail.recipients)]
        # One reply serves all recipients. Trying again is safe for those that have the mail, which ignore a duplicate.
        return [next((each for each in (TRY_LATER, _POSTMASTER_FULL, STORED) if each in replies), replies[0])]

    def store_for(self, recipient: str, mail: ReceivedMail) -> str:
        """Store the mail for one recipient, and return the reply for that recipient."""
        try:
            inbox.accept(mail.raw, way="smtp", recipient=recipient, envelope_sender=mail.sender)
        except inbox.Rejected as rejected:
            log.info("refused a mail way=smtp: %s", rejected, extra={"repeats": True})
            return f"552 5.3.4 {rejected}" if rejected.too_large else f"550 5.7.1 {rejected}"
        except postmaster.TooMuchMail:
            return _POSTMASTER_FULL
        except Exception as error:  # its message may quote the mail, and the log formatter leaves that out
            log.exception("could not store a mail: %s", type(error).__name__)
            return TRY_LATER
        return STORED

    def reply_count(self, mail: ReceivedMail) -> int:
        """Return how many replies the client expects after DATA."""
        return 1

    def disconnect(self, reply: str) -> None:
        """Send a last reply and drop the connection."""
        if isinstance(self.transport, asyncio.WriteTransport) and not self.transport.is_closing():
            self.transport.write(f"{reply}\r\n".encode())
            self.transport.abort()  # close() would wait for a peer that does not read

    def connection_lost(self, error: Exception | None) -> None:
        self.pool.clients.discard(self)
        super().connection_lost(error)

    async def _handle_client(self) -> None:
        if self.pool.admit(self):
            await super()._handle_client()
        else:
            self.disconnect(TOO_MANY_CONNECTIONS)

    def _timeout_cb(self) -> None:
        self.disconnect("421 4.4.2 Idle for too long")

    def _getaddr(self, arg: str) -> tuple[str | None, str | None]:
        """Split the argument of MAIL or RCPT into its address and its options.

        A plain address skips aiosmtpd's parser, which defines a class on every call. That was measured at 0.42 ms of
        processor time a move, against 0.02 ms for this, and aiosmtpd has no public hook for it.
        """
        plain = _PLAIN_ADDRESS.fullmatch(arg)
        return (plain[1], plain[2]) if plain else super()._getaddr(arg)


@cache
def _command_names(session: type) -> list[str]:
    return [name for name in dir(session) if name.startswith("smtp_")]


def _lane_of(mail: ReceivedMail) -> Lane:
    """Sort a mail by its size and its envelope, without a query. Robots that follow RFC 3834 have a null sender."""
    is_reply = mail.sender.strip("<>") and any(tokens.decode(routing.tag_of(each) or "") for each in mail.recipients)
    if len(mail.raw) > SMALL_MAIL_BYTES:
        return Lane.LARGE_REPLY if is_reply else Lane.LARGE_OTHER
    return Lane.REPLY if is_reply else Lane.OTHER


class _Hooks:
    """The handler that aiosmtpd calls for EHLO, for RCPT and after an exception."""

    async def handle_EHLO(
        self, server: SmtpSession, session: Session, envelope: Envelope, hostname: str, lines: list[str]
    ) -> list[str]:
        session.host_name = hostname
        extensions = [line for line in lines[:-1] if not line.startswith("250-AUTH")]
        return ["\r\n".join([*extensions, "250 PIPELINING"])]  # joined, so that they go out as one packet

    async def handle_RCPT(
        self, server: SmtpSession, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients; send to the others separately"
        refusal = await server.check_recipient(address, first=not envelope.rcpt_tos)
        server.refused_recipients = server.refused_recipients + 1 if refusal else 0
        if server.refused_recipients > MAX_REFUSED_RECIPIENTS:
            server.disconnect("421 4.7.0 Too many refused recipients")
            raise asyncio.CancelledError
        if refusal is None:
            envelope.rcpt_tos.append(address)
        return refusal or "250 2.1.5 OK"

    async def handle_exception(self, error: Exception) -> str:
        """Log the error and ask the client to retry. aiosmtpd would refuse for good, and quote the exception."""
        if not isinstance(error, TLSSetupException | ConnectionError):
            log.error("a mail dialogue failed: %s", type(error).__name__, exc_info=error, extra={"repeats": True})
        return TRY_LATER
