"""The entry point of the `splendor` command, which runs Django management commands as `manage.py` does."""

import io
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from .management.overview import format_overview


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "splendor_site.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # records are UTF-8 whatever the locale
    try:
        # Import the settings first, because Django would report a bad one as "Unknown command".
        import splendor_site.settings  # noqa: F401

        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(format_overview())
        elif sys.argv[1:] in (["version"], ["--version"]):
            print(version("splendor-by-mail"))
        else:
            execute_from_command_line(["splendor", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        print(f"splendor: {error}", file=sys.stderr)
        # 75 (EX_TEMPFAIL) makes a mail server keep the mail until the setting is fixed.
        sys.exit(75 if sys.argv[1:2] == ["deliver"] else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `splendor export | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
