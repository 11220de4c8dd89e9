"""Answers a mail with NeoMutt's own reply command. Its editor and its sendmail are scripts, so nothing is sent."""

import os
import pty
import select
import subprocess
import time
from contextlib import suppress

from .servers import require

_TIMEOUT_SECONDS = 30


def reply_with_neomutt(folder, mail, text, *, on_top):
    """Return the recipients and the bytes of NeoMutt's reply to `mail`, with `text` above or below the quote."""
    program = require("neomutt")
    for name in ("cur", "new", "tmp"):
        (folder / "inbox" / name).mkdir(parents=True)
    (folder / "inbox/new/1").write_bytes(mail.raw.replace(b"\r\n", b"\n"))
    (folder / "typed").write_text(f"\n{text}\n\n", "utf-8")
    order = 'typed "$1"' if on_top else '"$1" typed'
    (folder / "editor").write_text(f'cat {order} > edited && cat edited > "$1"\n')
    (folder / "sendmail").write_text('echo "$@" > arguments && cat > sent\n')
    (folder / "settings").write_text(
        f'set from="{mail.to}" hostname=example.org folder="{folder}" tmpdir="{folder}" record=""\n'
        'set editor="sh editor" sendmail="/bin/sh sendmail"\n'
        "set fast_reply reply_to=yes include=yes abort_unmodified=no sleep_time=0\n"
        'push "<reply><send-message><exit>"\n'
    )
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "TERM": "xterm",
        "LC_ALL": "C.UTF-8",
    }
    screen = _run_in_terminal([program, "-n", "-F", "settings", "-f", "inbox"], folder, environment)
    assert (folder / "sent").exists(), screen
    return (folder / "arguments").read_text().partition("--")[2].split(), (folder / "sent").read_bytes()


def _run_in_terminal(command, folder, environment):
    """Run a program that needs a terminal until it ends or time is up, and return what it drew."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(command, cwd=folder, env=environment, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    screen, deadline = b"", time.monotonic() + _TIMEOUT_SECONDS
    with suppress(OSError):  # reading fails once the program has ended
        while select.select([ours], [], [], max(deadline - time.monotonic(), 0))[0] and (chunk := os.read(ours, 4096)):
            screen += chunk
    process.kill()
    process.wait()
    os.close(ours)
    return screen
