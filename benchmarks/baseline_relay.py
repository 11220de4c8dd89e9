"""The baseline for benchmarks/service.py: an SMTP server that stores each reply durably and sends a fixed mail."""

import smtplib
import sqlite3
import sys
import threading
from typing import Any

from aiosmtpd.controller import Controller

_BODY = ("x" * 74 + "\r\n") * 300


class Relay:
    def __init__(self, database: str, sink: int) -> None:
        self.store = sqlite3.connect(database, check_same_thread=False)
        self.store.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE mail (raw BLOB)")
        self.out = smtplib.SMTP("127.0.0.1", sink, "relay.example")

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        with self.store:
            self.store.execute("INSERT INTO mail VALUES (?)", [envelope.original_content])
        position = int(envelope.rcpt_tos[0].partition("@")[0]) + 1
        head = f"X-Splendor-Kind: turn\r\nX-Splendor-Position: {position}\r\nReply-To: {position}@relay.example"
        self.out.sendmail("relay@relay.example", [envelope.mail_from], f"{head}\r\n\r\n{_BODY}".encode())
        return "250 OK"


if __name__ == "__main__":
    Controller(Relay(sys.argv[1], int(sys.argv[2])), "127.0.0.1", int(sys.argv[3])).start()
    print("ready", flush=True)
    threading.Event().wait()
