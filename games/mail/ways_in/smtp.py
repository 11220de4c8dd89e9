"""The inbound SMTP server. It answers 250 only for a stored mail, and relays nothing."""

import asyncio
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

from aiosmtpd.smtp import SMTP, Envelope, Session
from django.conf import settings
from django.db import close_old_connections

from games.mail import inbox
from games.mail.addressing import tag_of
from games.mail.reading import MAX_BYTES

log = logging.getLogger(__name__)


class _LongLines(SMTP):
    line_length_limit = MAX_BYTES  # HTML often comes in one line


class _Door:
    def __init__(self) -> None:
        self.storing = ThreadPoolExecutor(4, thread_name_prefix="inbound")

    async def handle_RCPT(self, server: SMTP, session: Session, envelope: Envelope, address: str, _: list[str]) -> str:
        if tag_of(address) is None:
            return "550 5.1.1 No such address here, and no relaying"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        return await asyncio.get_running_loop().run_in_executor(self.storing, _store, envelope)


def _store(envelope: Envelope) -> str:
    try:
        for recipient in envelope.rcpt_tos:
            inbox.accept(
                envelope.original_content or b"", way="smtp", recipient=recipient, envelope_sender=envelope.mail_from
            )
    except inbox.Rejected as rejected:
        return f"552 5.3.4 {rejected}" if rejected.too_large else f"550 5.7.1 {rejected}"
    except Exception as problem:
        log.error("could not store a mail: %s", type(problem).__name__)
        return "451 4.3.0 The mail cannot be stored just now; try again later"
    finally:
        close_old_connections()
    return "250 2.0.0 Stored"


class MailServer:
    """Serves SMTP on a listening socket, in a thread of its own."""

    def __init__(self, listener: socket.socket) -> None:
        self.loop, self.door = asyncio.new_event_loop(), _Door()
        self.server = self.loop.run_until_complete(self.loop.create_server(self._session, sock=listener))
        self.thread = threading.Thread(target=self.loop.run_forever, name="smtp", daemon=True)

    def start(self) -> None:
        self.thread.start()

    def stop(self) -> None:
        self.loop.call_soon_threadsafe(self.server.close)
        self.door.storing.shutdown()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()

    def _session(self) -> SMTP:
        domain = settings.SERVICE_ADDRESS.partition("@")[2]
        return _LongLines(self.door, data_size_limit=MAX_BYTES, enable_SMTPUTF8=True, hostname=domain, loop=self.loop)
