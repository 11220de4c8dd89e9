"""What the settings are made from: environment variables, and the data folder."""

import ipaddress
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

KEY_FILE = "secret-key"
URL_FILE = "url"  # where `serve` last listened, for the commands that print links


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def names(name: str) -> list[str]:
    """A list, given with commas or spaces."""
    return text(name).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}")
    return int(value)


def data_folder() -> Path:
    return Path(text("SPLENDOR_DATA") or platformdirs.user_data_dir("splendor", appauthor=False)).expanduser().resolve()


def stored_key(folder: Path) -> str:
    """The key in `folder`, made once even if two processes start together. Raises OSError."""
    path = folder / KEY_FILE
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:  # private from its first byte
            draft.write(secrets.token_urlsafe(48) + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def site_url(folder: Path) -> str:
    url = text("SPLENDOR_URL")
    if not url:
        with suppress(OSError):
            url = (folder / URL_FILE).read_text().strip()
    url = url.rstrip("/") or "http://127.0.0.1:8000"
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not parts.path + parts.query:
            return url
    raise ImproperlyConfigured(f"SPLENDOR_URL must look like https://splendor.example.org, with no path, not {url!r}")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"
