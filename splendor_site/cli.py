"""The `splendor` command, which is `manage.py` under another name."""

import io
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from .management.overview import overview


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "splendor_site.settings"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # records are UTF-8 whatever the locale
    try:
        import splendor_site.settings  # noqa: F401  Django would hide a bad setting behind "Unknown command"

        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(overview())
        elif sys.argv[1:] in (["version"], ["--version"]):
            print(version("splendor-by-mail"))
        else:
            execute_from_command_line(["splendor", *sys.argv[1:]])
    except ImproperlyConfigured as problem:
        print(f"splendor: {problem}", file=sys.stderr)
        sys.exit(75 if sys.argv[1:2] == ["deliver"] else 1)  # a mail server keeps the mail until that is mended
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `splendor export | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
