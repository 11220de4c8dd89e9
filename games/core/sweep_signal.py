"""Lets a command tell the `serve` process on its machine that it has stored work, so that the sweep need not wait.

The signal is the data folder's time of change. If it is lost, the next sweep finds the work anyway.
"""

import os
from contextlib import suppress

from django.conf import settings


def send() -> None:
    with suppress(OSError):
        os.utime(settings.DATA_FOLDER)


def read() -> int:
    """Return a number that changes with each signal."""
    with suppress(OSError):
        return int(settings.DATA_FOLDER.stat().st_mtime_ns)
    return 0
