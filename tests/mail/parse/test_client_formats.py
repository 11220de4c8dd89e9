"""Tests each mail program's reply format in tests/cases/reply-forms.json, quoting a mail that is full of commands."""

import base64
import html
import json
import quopri
import re
import textwrap
from pathlib import Path

import pytest
from anymail.inbound import AnymailInboundMessage

from games.commands.command_table import SYNTAX
from games.mail.inbound.provider_webhooks import to_bytes
from games.mail.parse import parse_mail
from games.reader.intent import read_mail_intent
from games.reader.moves.outcomes import Play
from games.reader.moves.reading import read_move
from tools.reader.corpus import hard_tables

FORMS = json.loads((Path(__file__).parents[2] / "cases" / "reply-forms.json").read_text("utf-8"))
QUOTED_COMMAND = "buy 99"
ENCODERS = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring, "8bit": bytes}
FILTERS = {
    "": str,
    "upper": str.upper,
    "capitalize": str.capitalize,
    "softbreak": str,
    "nbsp": lambda text: text.replace(" ", "\xa0"),
    "fold": lambda text: text.replace(" ", "\n", 1),
    "oneline": lambda text: text.replace("\n", ""),
    "wrap": lambda text: "\n".join(textwrap.fill(line, 72, subsequent_indent="> ") for line in text.split("\n")),
    "flowed": lambda text: FILTERS["wrap"](text).replace("word\n> word", "word \n> word"),
    "head": lambda text: "\n".join(text.split("\n")[:3]),
    "tail": lambda text: "\n".join(text.split("\n")[3:]),
}


def build(form, command, first_line):
    """Return the bytes and the envelope sender of a reply in `form` that says `command` and quotes a mail."""
    original = f"{first_line}\n\n{QUOTED_COMMAND}\n{'word ' * 30}word\n\n{QUOTED_COMMAND}"
    values = {
        "COMMAND": command,
        "ORIGINAL": original,
        "ORIGINAL_QUOTED": textwrap.indent(original, "> ", lambda line: True),
        "PLAYER": "robin@example.net",
        "SERVICE": "play@example.org",
        "REPLY_TO": "play+token@example.org",
        "SUBJECT": "Your turn",
        "MESSAGE_ID": "<1@example.org>",
        "NEW_MESSAGE_ID": "<2@example.net>",
        "DATE": "Mon, 4 Jan 2027 10:20:00 +0000",
    }

    def fill(template, escape=str):
        template = template.replace("{{ORIGINAL_HTML}}", f"<div><p>{first_line}</p><p>{QUOTED_COMMAND}</p></div>")
        return re.sub(r"{{(\w+)\|?(\w*)}}", lambda found: escape(FILTERS[found[2]](values[found[1]])), template)

    def render(part, headers=()):
        header_block = "".join(f"{name}: {fill(value)}\n" for name, value in (*headers, *part.get("headers", ())))
        header_block += f"Content-Type: {part['type']}"
        if part["type"].startswith("multipart/"):
            delimiter = f"--{id(part)}".encode()
            body = b"".join(b"%b\n%b\n" % (delimiter, render(child)) for child in part["parts"]) + delimiter + b"--\n"
            return f"{header_block}; boundary={id(part)}\n\n".encode() + body
        if "parts" in part:
            return f"{header_block}\n\n".encode() + render(part["parts"][0])
        if "data" in part:
            return f"{header_block}\nContent-Transfer-Encoding: base64\n\n{part['data']}".encode()
        charset = part["charset"] if command.isascii() else "utf-8"
        data = fill(part["text"], html.escape if "html" in part["type"] else str).encode(charset, "replace")
        header_block += f"; charset={charset}\nContent-Transfer-Encoding: {part['encoding']}"
        return f"{header_block}\n\n".encode() + ENCODERS[part["encoding"]](data)

    return render(form["body"], form["headers"]), fill(form["envelope_from"])


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["name"])
@pytest.mark.parametrize(
    ("command", "first_line"),
    [("take red green blue", "◆ Splendor"), ("قرمز سبز آبی بردار", "◆ اسپلندور"), ("buy 17", "A mail with no mark")],
    ids=["english", "persian", "unmarked"],
)
def test_the_command_is_read_and_the_quote_is_not(form, command, first_line):
    mail = parse_mail(*build(form, command, first_line))
    if form["expect"] == "silent":
        assert mail.robot
        return
    lines = [line.lower().rstrip(".") for text in mail.reply_texts() for line in text]
    assert not any(QUOTED_COMMAND in line for line in lines)
    assert (command in lines and not mail.robot) == (form["expect"] == "move")


def test_nothing_that_a_mail_program_leaves_beside_the_move_keeps_it_from_being_played():
    table = hard_tables()["open"].view(0)
    for form in (form for form in FORMS if form["expect"] == "move"):
        mail = parse_mail(*build(form, "take red red", "◆ Splendor"))
        reading = read_move(read_mail_intent("", mail.reply_texts(), SYNTAX).lines, table)
        assert isinstance(reading, Play), (form["name"], reading)


@pytest.mark.parametrize("command", ["buy 17", "بخر ۱۷"])
def test_every_form_reads_the_same_after_passing_through_anymail(command):
    for form in FORMS:
        raw, _sender = build(form, command, "◆ Splendor")
        direct, relayed = parse_mail(raw), parse_mail(to_bytes(AnymailInboundMessage.parse_raw_mime_bytes(raw)))
        assert relayed.headers == direct.headers, form["name"]
        assert list(relayed.reply_texts()) == list(direct.reply_texts()), form["name"]
