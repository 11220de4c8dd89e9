"""Starts and stops the SMTP server, the LMTP server and the IMAP poller together."""

import asyncio
import socket
import threading

from django.conf import settings

from .certificate import Certificate
from .connections import ConnectionPool
from .lmtp import LmtpSession
from .smtp import SmtpSession


class InboundServer:
    """Serves SMTP and LMTP on listening sockets, and reads the IMAP mailbox if one is set, in threads of its own."""

    def __init__(self, smtp: socket.socket | None, lmtp: socket.socket | None) -> None:
        """Prepare the threads. Raises ImproperlyConfigured if the TLS certificate cannot be used."""
        self._smtp, self._lmtp = smtp, lmtp
        chain = settings.TLS_CERTIFICATE
        self._certificate = Certificate(chain, settings.TLS_KEY) if smtp and chain else None
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._listen, name="smtp", daemon=True)]
        if settings.IMAP:
            from .imap import Poller  # most sites need not load imapclient

            poller = Poller(settings.IMAP, self._stopping)
            self._threads.append(threading.Thread(target=poller.run, name="imap", daemon=True))

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        """Close the sockets, and wait until each mail in progress is stored and has had its reply."""
        if not self._stopping.is_set() and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._closing.set)
        self._stopping.set()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()

    def is_alive(self) -> bool:
        """Return whether every thread is running. An unreachable mailbox is no failure: the poller keeps trying."""
        return all(thread.is_alive() for thread in self._threads)

    def _listen(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        pool, certificate = ConnectionPool(), self._certificate
        listeners = (
            (self._smtp, lambda: SmtpSession(pool, certificate.context() if certificate else None)),
            (self._lmtp, lambda: LmtpSession(pool)),
        )
        servers = [
            await self._loop.create_server(make_session, sock=sock, backlog=1024)
            for sock, make_session in listeners
            if sock
        ]
        await self._closing.wait()
        for server in servers:
            server.close()
        await pool.close()
        pool.threads.shutdown()
