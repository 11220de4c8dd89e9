"""The doctor's checks of the DNS records (MX, SPF, DMARC, DKIM) that let mail arrive and keep ours out of spam."""

from collections.abc import Callable, Iterator
from urllib.parse import urlsplit

from django.conf import settings

from games.mail.send.dkim_signing import dns_record

from . import Finding, fix, note, ok

LookUp = Callable[[str, str], list[str] | None]  # takes a name and a record type; None means unknown
_RESERVED_DOMAINS = ("localhost", "example", "test", "invalid", "example.org", "example.com", "example.net")


def findings(look_up: LookUp) -> Iterator[Finding]:
    domain, host = settings.SERVICE_ADDRESS.partition("@")[2], urlsplit(settings.SITE_URL).hostname
    senders = "include:YOUR-PROVIDER" if settings.MAIL_PROVIDER or settings.IMAP else "mx"
    wanted = [
        (domain, "MX", "", f"10 {'YOUR-PROVIDER' if senders != 'mx' else host}."),
        (domain, "TXT", "v=spf1", f"v=spf1 {senders} ~all"),
        (f"_dmarc.{domain}", "TXT", "v=DMARC1", "v=DMARC1; p=none"),
    ]
    if settings.DKIM_KEY:
        record = dns_record()
        wanted.append((f"{settings.DKIM_SELECTOR}._domainkey.{domain}", "TXT", record.partition("p=")[2], record))
    elif not settings.MAIL_PROVIDER:
        yield note("Unless your outgoing server signs with DKIM itself, set SPLENDOR_DKIM_KEY.")
    for name, kind, required_text, value in wanted:
        found, line = look_up(name, kind), f"{name}. {kind} {_format_for_zone_file(kind, value)}"
        if found is None:
            yield note(f"Not looked up. The DNS should hold a record like:\n{line}")
        elif any(required_text.lower() in each.lower() for each in found):
            yield ok(f"{name} has its {kind} record{f' ({value[:8].strip()})' if required_text else ''}.")
        else:
            yield fix(f"Add this DNS record:\n{line}")


def look_up_in_dns(name: str, kind: str) -> list[str] | None:
    """Return a name's records of one type, or None if the lookup fails or the domain is a reserved one."""
    if any(f".{name}".endswith(f".{reserved}") for reserved in _RESERVED_DOMAINS):
        return None
    import dns.exception
    import dns.resolver

    try:
        return [record.to_text().replace('" "', "") for record in dns.resolver.resolve(name, kind, lifetime=5)]
    except (dns.resolver.NXDOMAIN, dns.resolver.NoAnswer):
        return []
    except dns.exception.DNSException:
        return None


def _format_for_zone_file(kind: str, value: str) -> str:
    """Return a record's value as a zone file has it: TXT goes in quoted strings of at most 255 characters."""
    return " ".join(f'"{value[at : at + 255]}"' for at in range(0, len(value), 255)) if kind == "TXT" else value
