"""Where compiled code is kept between runs. This module does not import numba."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent
_MARKER = "complete"


@cache
def cache_folder() -> Path | None:
    """Return the folder for this version's compiled code, or None if there is no place to write it.

    numba notices a change only in a function's own file, and not in what it calls. So the name is a hash of them all.
    """
    engine = _PACKAGE.parents[1] / "engine"
    sources = [
        *sorted(_PACKAGE.glob("*.py")),
        engine / "cards.py",
        engine / "state.py",
        *sorted(engine.glob("modules/*.py")),
    ]
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {_PACKAGE}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    for parent in _parents():
        with suppress(OSError):
            folder = parent / f"compiled-{digest.hexdigest()[:16]}"
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return None


def is_compiled() -> bool:
    """Tell whether the search can be loaded without compiling it."""
    folder = cache_folder()
    return folder is not None and (folder / _MARKER).exists()


def mark_compiled() -> None:
    if folder := cache_folder():
        with suppress(OSError):  # a full disk costs only the time to compile again
            (folder / _MARKER).touch()


def _parents() -> list[Path]:
    """List the places to try. None is shared with other users, since the cache holds code that is run."""
    data = os.environ.get("SPLENDOR_DATA")
    return [_PACKAGE / "__pycache__", *([Path(data) / "cache"] if data else []), user_cache_path("splendor")]
