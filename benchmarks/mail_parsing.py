"""Measures how fast a reply is parsed, and checks that parsing worst-case mail takes linear time.

    python -m benchmarks.mail_parsing

Exits 1 if a plain reply takes longer than the standard library needs only to open it, or if four times as much
worst-case mail takes over eight times as long.
"""

import email
import email.policy
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from games.mail.parse import Unreadable, parse_mail

MEGABYTE = 1_000_000
REPLY = (
    "From: Robin Example <robin@example.net>\r\nTo: Splendor <play+token@example.org>\r\nSubject: Re: Your turn\r\n"
    "Message-ID: <2@example.net>\r\nIn-Reply-To: <1@example.org>\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n"
    "buy 17\r\n\r\nOn Mon, Jan 4, 2027 at 10:15 AM Splendor <play@example.org> wrote:\r\n\r\n> ◆ Splendor\r\n"
    + "> 17  level 1  red  1 point  costs 2 white, 1 blue\r\n"
    * 60
).encode()

PLAIN = "Content-Type: text/plain\n\n"
FLOWED = "Content-Type: text/plain; format=flowed\n\n"
HTML = "Content-Type: text/html\n\n"
BOUNCE = "From: MAILER-DAEMON@example.net\n\n"
# name: (how the mail starts, what is repeated to fill it)
WORST_CASES = {
    "empty lines": (PLAIN, "\n"),
    "short lines": (PLAIN, "é\n"),
    "quoted lines": (PLAIN, ">\n"),
    "one word": (PLAIN, "a"),
    "spaces": (PLAIN + "a", " "),
    "combining marks": (PLAIN + "a", "\u0301\u0316"),
    "ligatures": (PLAIN, "\ufdfa"),
    "near attributions": (PLAIN, "On 4 Jan we met at 10:15 and a@b.c wrote\n"),
    "long near attributions": (PLAIN, "1:1 " * 90 + ":\n"),
    "near header blocks": (PLAIN, "a: b@c\n"),
    "labels": (PLAIN, "de: x\nto: y\nto: y\nto: y\nto: y\n"),
    "near rules": (PLAIN, "-- " * 100 + "x\n"),
    "dashes": (PLAIN, "-" * 390 + "x\n"),
    "wrapped quotes": (PLAIN, "> " + ("word " * 14 + "word\n") * 12),
    "our own first line": (PLAIN, "◆ Splendor\n◆ ◆ ◆\n"),
    "our headings": (PLAIN, "◇ a\n"),
    "lines in a quote": (PLAIN + "> ◆ Splendor\n", "> a b\nc\n"),
    "marks of a tap": (PLAIN, "[ref:a]%0A"),
    "near banners": (PLAIN, "note: this mail do not click " * 30 + "\n"),
    "near adverts": (PLAIN, "sent from my " * 70 + "\n"),
    "flowed": (FLOWED, "a \n"),
    "open brackets": (HTML, "<"),
    "open tags": (HTML, "<a "),
    "open attributes": (HTML + "<a", " b='"),
    "equals signs": (HTML + "<a", "="),
    "open comments": (HTML, "<!--"),
    "open styles": (HTML, "<style"),
    "empty styles": (HTML, "<xml/>"),
    "nested blocks": (HTML, "<p>a"),
    "nested quotes": (HTML, "<blockquote>"),
    "classes": (HTML, "<b id=a>"),
    "references": (HTML, "&ab"),
    "one number": (HTML + "&#", "1"),
    "preformatted": (HTML + "<pre>", "a\n"),
    "base64 padding": ("Content-Transfer-Encoding: base64\n\n", "QQ="),
    "parts": ("Content-Type: multipart/mixed; boundary=b\n\n", "--b\n"),
    "headers": ("", "To: a@b.c\n"),
    "bounced addresses": (BOUNCE, "a@b.c "),
    "bounced near addresses": (BOUNCE, "a'"),
}
# Headers are refused past 256 KB, so these fill just under that.
WORST_CASE_HEADERS = {"recipients": "a@b.c,", "comments": "(", "commas": "a,", "encoded words": "=?a?q?b?= <a@b.c>,"}


def parse_replies(raw: bytes) -> None:
    with suppress(Unreadable):
        list(parse_mail(raw).reply_texts())


def parse_everything(raw: bytes) -> None:
    """Parse as for a mail that holds no command, whose quotes are searched too."""
    with suppress(Unreadable):
        mail = parse_mail(raw)
        list(mail.reply_texts())
        mail.uncertain_lines()


def open_with_standard_library(raw: bytes) -> None:
    message = email.message_from_bytes(raw, policy=email.policy.default)
    message["from"], message["to"], message["subject"], message.get_content()


def best_time(work: Callable[[], None], repeats: int) -> float:
    """Return the lowest processor time of several runs, in seconds."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def build_mail(start: str, unit: str, size: int) -> bytes:
    """Build a mail from `start` and about `size` bytes of repeated `unit`."""
    return start.encode() + unit.encode() * (size // len(unit.encode()))


def build_headers(field: str, size: int) -> bytes:
    return build_mail("", field, size // 4)


def main() -> int:
    ours = best_time(partial(parse_replies, REPLY), 500)
    baseline = best_time(partial(open_with_standard_library, REPLY), 500)
    print(f"a plain reply: {ours * 1000:.2f} ms, {ours / baseline:.2f} of what email.policy.default takes to open it")
    shapes: dict[str, Callable[[int], bytes]] = {
        name: partial(build_mail, *shape) for name, shape in WORST_CASES.items()
    }
    for name, unit in WORST_CASE_HEADERS.items():
        field = f"To: {unit * (15_000 // len(unit))}\n"
        shapes[f"{name} in headers"] = partial(build_headers, field)
    linear = True
    for name, build in shapes.items():
        quarter, whole = (best_time(partial(parse_everything, build(size)), 2) for size in (MEGABYTE // 4, MEGABYTE))
        print(f"{name:28} {whole:5.2f} s a megabyte, {whole / quarter:4.1f} times a quarter of it")
        linear = linear and (whole < 8 * quarter or whole < 100 * baseline)
    return 0 if linear and ours < baseline else 1


if __name__ == "__main__":
    sys.exit(main())
