"""`splendor backup`: writes the database and the secret keys to one file."""

import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from games.management.base import DatabaseCommand, with_progress
from games.ops.backup import back_up


class Command(DatabaseCommand):
    help = "Write every table and the secret key to one private file. It is safe while the site runs."
    requires_existing_site = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="FILE", help="or - for standard output")

    def handle(self, path: str, **_: Any) -> None:
        keys = [str(key) for key in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)]
        if path == "-":
            back_up(sys.stdout.buffer, keys, with_progress)
            return
        try:  # write to a temporary file, so that an older backup of that name survives until this one is complete
            with tempfile.TemporaryDirectory(dir=Path(path).absolute().parent) as folder:
                temporary = Path(folder) / "backup"
                temporary.touch(mode=0o600)
                with temporary.open("wb") as file:
                    rows = back_up(file, keys, with_progress)
                    file.flush()
                    os.fsync(file.fileno())
                temporary.replace(path)
        except OSError as error:
            raise CommandError(f"cannot write {path}: {error.strerror}") from None
        self.print_line(f"{rows:,} rows and the secret key are in {path}. Keep it private.")
