"""Reading an ordinary mailbox. Marks on the server say what is done, so no UID is ever remembered."""

import logging
import ssl
import threading
import time
from datetime import timedelta

from django.db import Error as DatabaseTrouble
from django.db import close_old_connections
from django.utils import timezone
from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError

from games.clocks import outages
from games.core.server_address import ServerAddress, is_loopback
from games.mail.parse import MAX_BYTES

from . import relayed

log = logging.getLogger(__name__)

MARK = "SplendorDone"  # not \Seen, which anyone who looks into the mailbox sets
OLDEST = timedelta(days=60)  # so that a first start does not read years of mail
LOOK_EVERY = 15.0  # seconds, where the server has told of nothing new
_LONGEST_REST = 60.0
_PATIENCE = 30


def connect(mailbox: ServerAddress) -> IMAPClient:
    """A password goes unencrypted only to this very machine. Raises OSError or IMAPClientError."""
    tls = ssl.create_default_context()
    client = IMAPClient(mailbox.host, mailbox.port, ssl=mailbox.scheme == "imaps", ssl_context=tls, timeout=_PATIENCE)
    try:
        if mailbox.scheme != "imaps" and not is_loopback(mailbox.host):
            client.starttls(tls)
        client.login(mailbox.user, mailbox.password)
    except BaseException:
        client.shutdown()
        raise
    return client


class Poller:
    def __init__(self, mailbox: ServerAddress, stopping: threading.Event) -> None:
        self.mailbox, self.stopping, self.rest = mailbox, stopping, 1.0

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                with connect(self.mailbox) as client:
                    self._watch(client)
            except Exception as problem:  # its message may quote a mail or the password
                log.warning("the IMAP mailbox cannot be read (%s); trying again", type(problem).__name__)
                self.stopping.wait(self.rest)
                self.rest = min(2 * self.rest, _LONGEST_REST)
            finally:
                close_old_connections()

    def _watch(self, client: IMAPClient) -> None:
        flags = client.select_folder(self.mailbox.path or "INBOX").get(b"PERMANENTFLAGS", ())
        keeps_our_mark = b"\\*" in flags or MARK.encode() in flags
        undone = ["UNKEYWORD", MARK] if keeps_our_mark else ["UNSEEN"]
        passed_over: set[int] = set()  # UIDs hold for as long as a connection does
        while not self.stopping.is_set():
            found = set(client.search([*undone, "UNDELETED", "SINCE", (timezone.now() - OLDEST).date()])) - passed_over
            for uid in sorted(found):
                if self.stopping.is_set():
                    return
                passed_over.add(uid)
                stored = _take(client, uid)
                marks = [MARK, *([SEEN] if stored else [])] if keeps_our_mark else [SEEN]
                if stored is not None:
                    client.add_flags(uid, marks, silent=True)
            self.rest = 1.0
            outages.record_heartbeat(outages.IMAP)
            close_old_connections()
            if not found:
                self._wait(client)

    def _wait(self, client: IMAPClient) -> None:
        if not client.has_capability("IDLE"):
            self.stopping.wait(LOOK_EVERY)
            client.noop()
            return
        client.idle()
        until = time.monotonic() + LOOK_EVERY
        while not self.stopping.is_set() and time.monotonic() < until:
            asked = time.monotonic()
            if client.idle_check(timeout=0.5) or time.monotonic() - asked < 0.4:  # a dropped line ends it early
                break
        client.idle_done()


def _take(client: IMAPClient, uid: int) -> bool | None:
    """Whether the mail was stored; None for one that must stay unmarked."""
    size = client.fetch(uid, ["RFC822.SIZE"]).get(uid, {}).get(b"RFC822.SIZE", 0)
    part = "HEADER" if size > MAX_BYTES else ""
    raw = client.fetch(uid, [f"BODY.PEEK[{part}]"]).get(uid, {}).get(f"BODY[{part}]".encode())
    if raw is None:  # deleted meanwhile
        return None
    try:
        return relayed.accept_relayed(raw, way="imap", cut=bool(part))
    except (DatabaseTrouble, IMAPClientError):
        raise
    except Exception as problem:
        log.error("a mail in the IMAP mailbox was left there: %s", type(problem).__name__)
        return None
