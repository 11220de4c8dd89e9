"""Tests sending through mail providers, and their webhooks for incoming mail and bounces.

The payloads are built from each provider's documentation and Anymail's source. No provider is called.
"""

import base64
import hashlib
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from games.mail.inbound import inbox
from games.mail.send import provider
from games.models import IncomingMail, OutgoingMail, Player
from tests.support.in_process import import_game, last_mail, mails, moves_of, run_due_tasks

pytestmark = pytest.mark.django_db
SECRET = {"Authorization": f"Basic {base64.b64encode(b'name:secret').decode()}"}
MOVE, ADA = "سفید آبی سبز بردار", "ada@example.org"


@pytest.fixture(autouse=True)
def secrets(settings):
    settings.ANYMAIL = {"WEBHOOK_SECRET": "name:secret", "MAILGUN_WEBHOOK_SIGNING_KEY": "key"}


def mailgun_signature(key=b"key"):
    return {
        "timestamp": "1800000000",
        "token": "t",
        "signature": hmac.new(key, b"1800000000t", hashlib.sha256).hexdigest(),
    }


def inbound_webhook(name, mail, text):
    """Return the path and body with which a provider posts a reply. A dict is posted as a form, a string as JSON."""
    raw, to, message_id = mail.answer(text, Message_ID="<r@example.org>").decode(), mail.reply_to, "<r@example.org>"
    return {
        "mailgun": ("mailgun/inbound_mime/", {"body-mime": raw, "sender": ADA, "recipient": to} | mailgun_signature()),
        "sendgrid": ("sendgrid/inbound/", {"email": raw, "envelope": json.dumps({"from": ADA, "to": [to]})}),
        "postmark": (
            "postmark/inbound/",
            json.dumps(
                {
                    "FromFull": {"Email": ADA, "Name": "Ada"},
                    "ToFull": [{"Email": to, "Name": ""}],
                    "OriginalRecipient": to,
                    "Subject": "Re: Splendor",
                    "MessageID": "1",
                    "TextBody": text,
                    "HtmlBody": f"<p>{text}</p>",
                    "Headers": [{"Name": "Message-ID", "Value": message_id}],
                }
            ),
        ),
        "mailjet": (
            "mailjet/inbound/",
            json.dumps(
                {
                    "Sender": ADA,
                    "Recipient": to,
                    "Headers": {"From": ADA, "To": to, "Subject": "Re: Splendor", "Message-ID": message_id},
                    "Parts": [],
                    "Text-part": text,
                }
            ),
        ),
        "sparkpost": (
            "sparkpost/inbound/",
            json.dumps(
                [
                    {
                        "msys": {
                            "relay_message": {
                                "protocol": "smtp",
                                "msg_from": ADA,
                                "rcpt_to": to,
                                "content": {"email_rfc822": raw, "email_rfc822_is_base64": False},
                            }
                        }
                    }
                ]
            ),
        ),
    }[name]


def post(client, path, body, headers=SECRET):
    kind = {"content_type": "application/json"} if isinstance(body, str) else {}
    status = client.post(f"/anymail/{path}", body, headers=headers, **kind).status_code
    run_due_tasks()
    return status


@pytest.mark.parametrize("name", ["mailgun", "sendgrid", "postmark", "mailjet", "sparkpost"])
def test_a_webhook_plays_once_however_often_it_comes_and_never_without_its_secret(client, name):
    loaded = import_game()
    path, body = inbound_webhook(name, last_mail("ada"), MOVE)
    assert (post(client, path, body, headers={}), moves_of(loaded)) == (400, [])
    assert [post(client, path, body) for _ in range(2)] == [200, 200]
    assert (moves_of(loaded), IncomingMail.objects.count(), mails("ada", "refusal")) == (
        ["take white blue green"],
        1,
        [],
    )


def test_a_webhook_with_no_secret_set_does_not_exist_and_a_signature_can_be_that_secret(client, settings):
    loaded, turn = import_game(), last_mail("ada")
    settings.ANYMAIL = {"MAILGUN_WEBHOOK_SIGNING_KEY": "key"}
    assert post(client, *inbound_webhook("postmark", turn, MOVE)) == 404
    path, body = inbound_webhook("mailgun", turn, MOVE)
    assert (post(client, path, body | mailgun_signature(b"guess")), moves_of(loaded)) == (400, [])
    assert (post(client, path, body), len(moves_of(loaded))) == (200, 1)


def test_a_large_mail_is_taken_from_a_provider_and_a_large_form_is_not(client):
    loaded = import_game()
    assert (
        post(client, *inbound_webhook("sendgrid", last_mail("ada"), f"{MOVE}\n\n" + "> quoted words\n" * 300_000))
        == 200
    )
    assert len(moves_of(loaded)) == 1
    assert client.post("/sign-in/", {"email": "a" * 100_000}).status_code == 413


def sparkpost_event(kind, **more):
    return [{"msys": {"message_event": {"type": kind, "raw_rcpt_to": ADA, "timestamp": "1800000000", **more}}}]


@pytest.mark.parametrize(
    ("name", "event", "state"),
    [
        ("postmark", {"RecordType": "Bounce", "Type": "HardBounce", "Email": ADA}, "bounced"),
        ("postmark", {"RecordType": "Bounce", "Type": "SoftBounce", "Email": ADA}, "ok"),
        ("postmark", {"RecordType": "SpamComplaint", "Type": "SpamComplaint", "Email": ADA}, "complained"),
        ("postmark", {"RecordType": "Delivery", "Recipient": ADA}, "ok"),
        ("sendgrid", [{"event": "bounce", "type": "bounce", "email": ADA}], "bounced"),
        ("sendgrid", [{"event": "bounce", "type": "blocked", "email": ADA}], "ok"),
        ("mailjet", [{"event": "bounce", "hard_bounce": True, "email": ADA}], "bounced"),
        ("mailjet", [{"event": "bounce", "hard_bounce": False, "email": ADA}], "ok"),
        ("brevo", {"event": "soft_bounce", "email": ADA}, "ok"),
        ("sparkpost", sparkpost_event("bounce", bounce_class="10"), "bounced"),
        ("sparkpost", sparkpost_event("bounce", bounce_class="22"), "ok"),
    ],
)
def test_only_a_hard_bounce_or_a_complaint_stops_mail(client, name, event, state):
    import_game()
    assert post(client, f"{name}/tracking/", json.dumps(event)) == 200
    assert Player.objects.get(email=ADA).mail == state


@pytest.fixture
def postmark(settings, monkeypatch):
    """Run a local server that answers as Postmark's API does. Set its `status` to make it fail."""

    class Api(BaseHTTPRequestHandler):
        def do_POST(self):
            server.sent.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            answer = {
                "ErrorCode": 0,
                "Message": "OK",
                "To": server.sent[-1]["To"],
                "MessageID": f"{server.ids}{len(server.sent)}",
            }
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = HTTPServer(("127.0.0.1", 0), Api)
    server.sent, server.status, server.ids = [], 200, "b7bc2f4a-e38e-4336-af7d-e6c392c2f81"
    threading.Thread(target=server.serve_forever, daemon=True).start()
    settings.MAIL_PROVIDER, settings.EMAIL_BACKEND = "postmark", "anymail.backends.postmark.EmailBackend"
    settings.ANYMAIL = {"POSTMARK_SERVER_TOKEN": "t", "POSTMARK_API_URL": f"http://127.0.0.1:{server.server_port}/"}
    yield server
    provider._thread_local.connection = None
    server.shutdown()


def test_mail_goes_out_through_a_provider_and_a_reply_finds_its_seat_by_the_providers_id(postmark):
    loaded = import_game()
    turn = postmark.sent[0]
    assert turn["To"] == f"Ada <{ADA}>" and turn["ReplyTo"].startswith("play+") and turn["HtmlBody"]
    assert {"Name": "X-Splendor-Kind", "Value": "turn"} in turn["Headers"]
    postmark.status = 503
    inbox.accept(f"From: {ADA}\nIn-Reply-To: <{postmark.ids}1@mtasv.example>\n\nreserve 31\n".encode(), way="test")
    run_due_tasks()
    assert moves_of(loaded) == ["reserve 31"]
    assert OutgoingMail.objects.filter(state="waiting", attempts=1, kind="turn").exists()


def test_an_id_that_can_be_guessed_opens_no_seat(postmark):
    postmark.ids = "4"
    import_game()
    with pytest.raises(inbox.Rejected):
        inbox.accept(b"From: eve@example.org\nIn-Reply-To: <41@example.net>\n\nreserve 31\n", way="test")


@pytest.mark.parametrize(("path", "status"), [("postmark/inbound/", 400), ("mandrill/", 404), ("pigeon/", 404)])
def test_a_malformed_or_unknown_webhook_is_refused(client, path, status):
    assert post(client, path, "not JSON") == status
