"""Tests that the SMTP server has no login, although aiosmtpd brings two mechanisms for one."""

import smtplib
import socket
import ssl
import subprocess

from games.mail.inbound.server import InboundServer
from tests.support.servers import require


def test_no_login_is_offered_or_started_even_over_tls(settings, tmp_path):
    settings.TLS_CERTIFICATE, settings.TLS_KEY = str(tmp_path / "chain"), str(tmp_path / "key")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    files = ["-keyout", settings.TLS_KEY, "-out", settings.TLS_CERTIFICATE]
    subprocess.run([require("openssl"), *request.split(), *files], check=True, capture_output=True)
    listener = socket.create_server(("127.0.0.1", 0))
    server = InboundServer(listener, None)
    server.start()
    try:
        with smtplib.SMTP(*listener.getsockname(), "client.example") as client:
            client.starttls(context=ssl.create_default_context(cafile=settings.TLS_CERTIFICATE))
            client.ehlo()
            assert not client.has_extn("auth")
            assert [client.docmd("AUTH", mechanism)[0] for mechanism in ("LOGIN", "PLAIN")] == [504, 504]
    finally:
        server.stop()
