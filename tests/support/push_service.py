"""A push service on loopback, over TLS. It checks each push as RFC 8030 and 8292 say, and decrypts it by RFC 8291.

It shares no code with the libraries that the site sends with.
"""

import hmac
import json
import re
import secrets
import ssl
import struct
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from games.channels.http import client as http_client
from games.channels.push import crypto

from .sign_in import client_of

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Mobile Safari/537.36"


class Push(NamedTuple):
    headers: dict
    content: dict


class Subscription:
    """What a browser holds. `pushes` are those that were taken, and `status` is the answer to the next."""

    def __init__(self, origin, server_key):
        self.path, self.server_key = f"/push/{secrets.token_urlsafe(16)}", server_key
        self.origin, self.key, self.auth = origin, ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.pushes, self.requests, self.status = [], 0, 201

    @property
    def data(self):
        """The subscription as the site's scripts report it."""
        keys = {"p256dh": _encode(self.point), "auth": _encode(self.auth)}
        return {"endpoint": self.origin + self.path, "keys": keys, "serverKey": self.server_key}

    @property
    def titles(self):
        return [push.content["title"].partition(":")[0] for push in self.pushes]

    def check_signature(self, authorization):
        token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
        assert key == self.server_key
        signed, _, signature = token.rpartition(".")
        r, s = map(int.from_bytes, struct.unpack("32s32s", _decode(signature)))
        _public_key(_decode(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        header, claims = (json.loads(_decode(part)) for part in signed.split("."))
        assert header["alg"] == "ES256" and claims["aud"] == self.origin
        assert 0 < claims["exp"] - time.time() <= 86400 and claims["sub"].startswith(("mailto:", "https://"))

    def decrypt(self, body):
        salt, record_size, key_length, sender = struct.unpack("!16sIB65s", body[:86])
        assert key_length == 65 and len(body) <= 4096 and len(body) - 86 <= record_size
        shared = self.key.exchange(ec.ECDH(), _public_key(sender))
        material = _hkdf(self.auth, shared, b"WebPush: info\0" + self.point + sender)
        key = _hkdf(salt, material, b"Content-Encoding: aes128gcm\0")[:16]
        nonce = _hkdf(salt, material, b"Content-Encoding: nonce\0")[:12]
        record = AESGCM(key).decrypt(nonce, body[86:], None).rstrip(b"\0")
        assert record.endswith(b"\2")
        return record[:-1]


class PushService(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.subscriptions, self.faults = f"https://127.0.0.1:{self.server_port}", {}, []
        self.certificate = folder / "push-service.pem"
        self.certificate.write_bytes(_certificate_and_key())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)

    def subscribe(self, server_key=None):
        subscription = Subscription(self.origin, server_key or crypto.server_key())
        self.subscriptions[subscription.path] = subscription
        return subscription

    def add_device(self, player, user_agent=ANDROID):
        """Turn notifications on in a new browser. Return its subscription, whose `client` has the browser's cookies."""
        subscription = self.subscribe()
        subscription.client = client_of(player, headers={"User-Agent": user_agent})
        subscription.client.post("/notifications/", {"do": "add", "subscription": json.dumps(subscription.data)})
        player.refresh_from_db()
        return subscription


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        subscription, headers = self.server.subscriptions[self.path], self.headers
        body, status = self.rfile.read(int(headers["Content-Length"])), subscription.status
        subscription.requests += 1
        try:
            subscription.check_signature(headers["Authorization"])
            assert headers["TTL"].isdecimal() and headers["Content-Encoding"] == "aes128gcm"
            assert re.fullmatch(r"[\w-]{1,32}", headers.get("Topic", "none"), re.ASCII)
            push = Push(dict(headers), json.loads(subscription.decrypt(body)))
        except Exception as fault:
            self.server.faults.append(fault)
            status = 400
        if status == 201:
            subscription.pushes.append(push)
        self.send_response(status)
        self.end_headers()

    def log_message(self, *args):
        pass


@contextmanager
def running_push_service(folder, settings, monkeypatch):
    """Run the service, and let the site reach and trust it. Fails if it got a push that breaks the protocol."""
    with PushService(folder) as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1/32")]
        trusting = ssl.create_default_context(cafile=service.certificate)
        monkeypatch.setattr(http_client, "_tls_context", lambda: trusting)
        try:
            yield service
        finally:
            service.shutdown()
    assert not service.faults


def _certificate_and_key():
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test push service")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(datetime(2020, 1, 1, tzinfo=UTC))
        .not_valid_after(datetime(2120, 1, 1, tzinfo=UTC))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    return certificate.public_bytes(Encoding.PEM) + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())


def _hkdf(salt, material, info):
    return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _encode(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text):
    return urlsafe_b64decode(text + "==")
