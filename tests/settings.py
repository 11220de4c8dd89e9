"""Django settings for the tests: the real ones, with a temporary data folder and none of the developer's variables.

DATABASE_URL is the exception. If it is set, the tests run on that PostgreSQL server.
"""

import atexit
import os
import secrets
import shutil
import tempfile
from pathlib import Path

_folder = tempfile.mkdtemp(prefix="splendor-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
Path(_folder, "secret-key").write_text(secrets.token_urlsafe(48))

for _name in [name for name in os.environ if name.startswith(("SPLENDOR_", "ANYMAIL_"))]:
    del os.environ[_name]
os.environ.pop("EMAIL_URL", None)
os.environ.pop("CELERY_BROKER_URL", None)
os.environ.update(SPLENDOR_DATA=_folder, SPLENDOR_URL="http://testserver", SPLENDOR_ADDRESS="play@splendor.example")
# Thousands of tests end a game or start a server, which inherits these. Few of them are about the master bot.
os.environ.update(SPLENDOR_REVIEW_AT_END="off", SPLENDOR_WARM_UP="off")

from splendor_site.settings import *  # noqa: E402, F403
from splendor_site.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/tests.sqlite3"}  # a file, so that threads share it
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
