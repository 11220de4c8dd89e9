"""One connection, in what SMTP and LMTP have in common: its limits, and the reading of a mail."""

import asyncio
import logging
import re
import ssl
import time
from functools import cache
from typing import NamedTuple

from aiosmtpd.smtp import SMTP, Envelope, Session, TLSSetupException, syntax
from django.conf import settings

from games.mail.parse import MAX_BYTES

from .connections import SMALL_MAIL, ConnectionPool

log = logging.getLogger(__name__)
logging.getLogger("mail.log").setLevel(logging.CRITICAL + 1)  # aiosmtpd's, which repeats each command, token and all

MAX_RECIPIENTS = 20
MAX_REFUSED_RECIPIENTS = 50  # in a row
IDLE_SECONDS = 300.0  # RFC 5321, 4.5.3.2.7
HANG_UP_PAST = 4 * MAX_BYTES

STORED = "250 2.0.0 Stored"
LATER = "451 4.3.0 The mail cannot be stored just now; try again later"
NOT_OURS = "550 5.1.1 No such address here, and no relaying"
_PLAIN_ADDRESS = re.compile(r"<([\w+-]+(?:\.[\w+-]+)*@[\w-]+(?:\.[\w-]+)*)> ?((?:\w.*)?)", re.ASCII)
_END = b"\r\n.\r\n"  # and nothing laxer, or one mail could smuggle in another


class ReceivedMail(NamedTuple):
    sender: str
    recipients: list[str]
    raw: bytes
    cut: bool = False  # it is too large, and only its start was kept
    crowded_out: bool = False
    endless: bool = False


class BaseSession(SMTP):
    line_length_limit = 64 * 1024  # of a command; a mail's lines may be as long as the mail
    announces_size = True

    def __init__(self, hall: ConnectionPool, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(
            _Hooks(),
            data_size_limit=MAX_BYTES if self.announces_size else None,
            enable_SMTPUTF8=True,
            hostname=settings.SERVICE_ADDRESS.partition("@")[2],
            ident="Splendor",
            tls_context=tls,
            timeout=IDLE_SECONDS,
            loop=asyncio.get_running_loop(),
        )
        self.hall = hall
        self.useful_at = time.monotonic()
        self.held = self.refused = 0
        self.receiving = self.storing = False

    async def refusal_of(self, address: str, earlier: int) -> str | None:
        """The reply that refuses a recipient, after `earlier` accepted ones."""
        raise NotImplementedError

    def replies_to(self, arrival: ReceivedMail) -> list[str]:
        """Store the mail. It runs in a thread, and never raises."""
        raise NotImplementedError

    def each(self, reply: str, arrival: ReceivedMail) -> list[str]:
        """One reply for all recipients, as the protocol gives it."""
        return [reply]

    def dismiss(self, reply: str) -> None:
        if isinstance(self.transport, asyncio.WriteTransport) and not self.transport.is_closing():
            self.transport.write(f"{reply}\r\n".encode())
            self.transport.abort()  # close() would wait for a peer that does not read

    def connection_lost(self, error: Exception | None) -> None:
        self.hall.callers.discard(self)
        super().connection_lost(error)

    async def _handle_client(self) -> None:
        if self.hall.admit(self):
            await super()._handle_client()
        else:
            self.dismiss("421 4.4.5 Too many connections; try again later")

    def __dir__(self) -> list[str]:
        """aiosmtpd looks through all of these for its commands, twice for each connection."""
        kind: type = type(self)
        return _commands_of(kind)

    def _getaddr(self, arg: str) -> tuple[str | None, str | None]:
        """aiosmtpd's own defines a class each time, so a plain address goes round it."""
        plain = _PLAIN_ADDRESS.fullmatch(arg)
        return (plain[1], plain[2]) if plain else super()._getaddr(arg)

    def _timeout_cb(self) -> None:
        self.dismiss("421 4.4.2 Idle for too long")

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """aiosmtpd's own keeps an object for each line, refuses long ones, and has no LMTP replies."""
        assert self.envelope is not None
        if not self.envelope.rcpt_tos or arg:
            await self.push("501 5.5.4 DATA takes no argument" if arg else "503 5.5.1 No valid recipient")
            return
        self.receiving = True
        try:
            await self.push("354 End data with <CR><LF>.<CR><LF>")
            arrival = await self._receive(self.envelope)
            self.storing = True
            if arrival.crowded_out:
                replies = self.each("452 4.3.1 Too much mail is arriving; try again later", arrival)
            else:
                replies = await self.hall.in_thread(self.replies_to, arrival)
        finally:
            self.receiving = self.storing = False
            self.held = 0
            self._set_post_data_state()  # type: ignore[no-untyped-call]
        if STORED in replies:
            self.useful_at = time.monotonic()
        await self.push("\r\n".join(replies))
        if arrival.endless:
            self.dismiss("421 4.3.4 The mail does not end")

    async def _receive(self, envelope: Envelope) -> ReceivedMail:
        text, size = bytearray(b"\r\n"), 0  # begun with a line break, so that the first line is like any other
        start: bytes | None = None  # all that is kept of a mail that has no room
        while size <= HANG_UP_PAST:
            searched = max(len(text) - len(_END) + 1, 0)
            chunk = await self._reader.read(MAX_BYTES)  # all that has come
            if not chunk:
                raise ConnectionResetError
            self._reset_timeout()
            text += chunk
            size += len(chunk)
            if (end := text.find(_END, searched)) >= 0:
                self._reader.feed_data(bytes(text[end + len(_END) :]))  # the next command
                size -= len(text) - end - 2
                del text[end + 2 :]
                break
            self.held = len(text)
            if start is None and (size > MAX_BYTES + len(_END) or not self.hall.has_room_for(self)):
                start = bytes(text[2:SMALL_MAIL])
            if start is not None:
                del text[: -len(_END)]
        if start is None:  # a client that sends bare line feeds doubles the dots after those too
            start, whole = bytes(memoryview(text.replace(b"\n..", b"\n."))[2:]), True
        else:
            whole = False
        cut = size > MAX_BYTES
        return ReceivedMail(
            envelope.mail_from or "", envelope.rcpt_tos, start, cut, not whole and not cut, size > HANG_UP_PAST
        )


@cache
def _commands_of(dialogue: type) -> list[str]:
    return [name for name in dir(dialogue) if name.startswith("smtp_")]


class _Hooks:
    """What aiosmtpd calls."""

    async def handle_EHLO(
        self, dialogue: BaseSession, session: Session, envelope: Envelope, hostname: str, lines: list[str]
    ) -> list[str]:
        session.host_name = hostname
        offers = [line for line in lines[:-1] if not line.startswith("250-AUTH")]
        return ["\r\n".join([*offers, "250 PIPELINING"])]  # as one packet

    async def handle_RCPT(
        self, dialogue: BaseSession, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients; send to the others separately"
        refusal = await dialogue.refusal_of(address, len(envelope.rcpt_tos))
        dialogue.refused = dialogue.refused + 1 if refusal else 0
        if dialogue.refused > MAX_REFUSED_RECIPIENTS:
            dialogue.dismiss("421 4.7.0 Too many refused recipients")
            raise asyncio.CancelledError
        if refusal is None:
            envelope.rcpt_tos.append(address)
        return refusal or "250 2.1.5 OK"

    async def handle_exception(self, problem: Exception) -> str:
        """Temporary, and without the exception's words: aiosmtpd would give both away."""
        if not isinstance(problem, TLSSetupException | ConnectionError):
            log.error("a mail dialogue failed: %s", type(problem).__name__)
        return LATER
