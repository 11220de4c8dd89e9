"""Parses bounces and spam complaints: DSNs (RFC 3464), ARF reports (RFC 5965), and bounces in free text."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from .automated import BOUNCE_SUBJECT, sent_by_daemon
from .charsets import decode
from .failure_causes import Cause, cause_of, comparable, status_code
from .header_syntax import HeaderFields, body_start, parse_addresses, parse_message_ids
from .headers import Headers
from .markers import OUR_NAME
from .mime import Part

# "hard": the address does not exist. "soft": any other final failure. "delay": the mail is still being tried.
Kind = Literal["hard", "soft", "delay", "complaint"]

_MAX_READ_LENGTH = 64 * 1024  # what matters in a report is at its start
_MAX_RECIPIENTS = 50
_MAX_DIAGNOSIS_LENGTH = 1000
_RETURNED_MAIL_TYPES = (
    "message/rfc822",
    "message/global",
    "text/rfc822-headers",
    "message/global-headers",
    "message/partial",
)
_ADDRESS = re.compile(r"(?<![\w.+=%-])[\w.+=%'-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}", re.IGNORECASE)
_DSN_FIELD = re.compile(
    r"^(final-recipient|original-recipient|action|status|diagnostic-code) ?:(.*(?:\n[ \t].*)*)", re.I | re.M
)
_COPY_STARTS = re.compile(
    r"^[ \t>|]{0,8}(?:(?:received|return-path|dkim-signature|message-id|mime-version|reply-to|from):|◆ )", re.I | re.M
)
_COPIED_FIELD = re.compile(r"^[ \t>|]{0,8}(message-id|reply-to|to):[ \t]*(.*(?:\n[ \t]+<.*)?)", re.I | re.M)

_DELAYED = re.compile(
    r"will (?:be )?retr|(?:keep|continue) (?:trying|to try)|warning (?:message )?only|only a warning|not yet been|"
    r"(?:been|is|delivery) delayed|delayed mail|\(delay\)|still being retried|do not need to resend|"
    r"warning\W{1,3}could not send"
)
# A final report may quote the earlier warning, or a host's "please retry".
_GAVE_UP = re.compile(
    r"\(failure\)|given up|giving up|permanent error|in the queue too long|retry time(?:out)? exceeded"
)
_DELIVERED = re.compile(r"successfully (?:delivered|relayed)|delivered successfully|was delivered to|\(success\)")
_OUR_SUBJECT = re.compile(rf"(?:{OUR_NAME}) .{{1,300}}?\([a-z2-7]{{4}}\)")
_OWN_LIMIT = "reached a limit for sending"
_SMTP_ANSWER = re.compile(r"(?<![\w.:-])[45]\d\d[ -].*", re.DOTALL)
_FAILED = re.compile(
    r"could ?n[o']t be delivered|(?:was |has )?not (?:been )?delivered|unable to deliver|undeliver|"
    r"delivery (?:has |to .{1,80})?failed|permanent (?:error|fail|fatal)|\b55\d[ -]"
)


@dataclass(frozen=True)
class Report:
    """A bounce or a complaint. Anyone can forge one: trust it only if `message_ids` or `reply_to` name our mail."""

    kind: Kind
    recipients: tuple[str, ...]
    status: str  # such as "5.1.1", a complaint's type such as "abuse", or ""
    message_ids: tuple[str, ...]
    reply_to: tuple[str, ...]
    cause: Cause = Cause.OTHER
    diagnosis: str = ""  # the host's own words, which may hold addresses and tokens
    written_at: float | None = None  # Unix time, by the reporting host's clock


@dataclass(frozen=True)
class _Failure:
    kind: Kind
    recipients: tuple[str, ...]
    status: str
    cause: Cause = Cause.OTHER
    diagnosis: str = ""


def parse_report(headers: Headers, parts: list[Part]) -> Report | None:
    """Return the bounce or complaint in an automated mail, or None if it holds neither, as in a report of success."""
    text = "\n".join(_leading_text(part) for part in parts if _is_readable_text(part))[:_MAX_READ_LENGTH]
    copy = _COPY_STARTS.search(text)
    explanation, copied = (text[: copy.start()], text[copy.start() :]) if copy else (text, "")
    original = _original_headers(parts, copied)
    feedback = next((part for part in parts if part.type == "message/feedback-report"), None)
    if feedback or "x-hmxmroriginalrecipient" in parts[0].fields or "x-hmxmroriginalrecipient" in original:
        failure = _read_complaint(HeaderFields(feedback.content()[:_MAX_READ_LENGTH] if feedback else b""), original)
    else:
        failure = _read_bounce(headers, parts, text, explanation)
    if failure is None:
        return None
    return Report(
        kind=failure.kind,
        recipients=(failure.recipients or parse_addresses(original.all("to")))[:_MAX_RECIPIENTS],
        status=failure.status,
        message_ids=tuple(dict.fromkeys((*parse_message_ids(original.get("message-id")), *headers.references[:1]))),
        reply_to=parse_addresses(original.all("reply-to")[:1]),
        cause=failure.cause,
        diagnosis=" ".join(failure.diagnosis[:_MAX_DIAGNOSIS_LENGTH].split()),
        written_at=headers.written_at,
    )


def _is_readable_text(part: Part) -> bool:
    return part.type in ("text/plain", "text/html") or (part.type.startswith("multipart/") and not part.children)


def _leading_text(part: Part) -> str:
    text = part.text[:_MAX_READ_LENGTH].replace("\r", "")
    return re.sub(r"<[^<>@]*>", " ", text) if part.type == "text/html" else text


def _original_headers(parts: list[Part], copied: str) -> HeaderFields:
    """Return the headers of the returned mail, whether it is attached or pasted into the text."""
    for part in parts:
        if part.type in _RETURNED_MAIL_TYPES:
            content = part.content()[:_MAX_READ_LENGTH].lstrip()
            if end := body_start(content, 0, len(content)):
                return HeaderFields(content[:end])
    lines = (f"{name}: {value}\n" for name, value in _COPIED_FIELD.findall(copied))
    return HeaderFields("".join(lines).encode("utf-8", "replace"))


def _read_complaint(feedback: HeaderFields, original: HeaderFields) -> _Failure | None:
    kind = feedback.keyword("feedback-type") or "abuse"
    if kind not in ("abuse", "fraud", "opt-out", "other", "virus"):  # auth-failure and not-spam are not complaints
        return None
    named = feedback.all("original-rcpt-to", "removal-recipient") + original.all("x-hmxmroriginalrecipient")
    return _Failure("complaint", parse_addresses(named), kind)


def _read_bounce(headers: Headers, parts: list[Part], text: str, explanation: str) -> _Failure | None:
    """Read a bounce from its DSN fields, or else from its `explanation`: the `text` above the returned mail."""
    statuses = b"\n\n".join(
        part.content()[:_MAX_READ_LENGTH] for part in parts if part.type.endswith("delivery-status")
    )
    if entries := _dsn_entries(decode(statuses[:_MAX_READ_LENGTH])) or _dsn_entries(text):
        return _read_dsn_entries(entries, explanation)
    fields = parts[0].fields
    failed = parse_addresses(fields.all("x-failed-recipients"))
    from_server = sent_by_daemon(fields, headers.sender) or BOUNCE_SUBJECT.search(_OUR_SUBJECT.sub("", headers.subject))
    if not (failed or from_server or (headers.robot != "auto-submitted" and _FAILED.search(explanation.lower()))):
        return None
    report_addresses = {headers.sender, *(address for _, address in headers.recipients)}
    named = (address.lower().strip("'") for address in _ADDRESS.findall(explanation))
    failed = failed or tuple(
        dict.fromkeys(one for one in named if one not in report_addresses and not one.startswith("postmaster@"))
    )
    # Our own subject holds the game's title and the rivals' names, which could pass for a cause.
    words = comparable(_OUR_SUBJECT.sub("", f"{headers.subject}\n{explanation}"))
    status = status_code(explanation)
    if _DELIVERED.search(words) and not (status or _FAILED.search(words)):
        return None
    answer = _SMTP_ANSWER.search(explanation)
    failure = _bounce(failed, status, words, is_delay=_reads_as_delay(words))
    return replace(failure, diagnosis=answer[0] if answer else explanation)


def _dsn_entries(text: str) -> list[dict[str, str]]:
    """Split a DSN's fields by recipient. A repeated field starts the next one, since blank lines may be missing."""
    entries: list[dict[str, str]] = [{}]
    for name, value in _DSN_FIELD.findall(text):
        if name.lower() in entries[-1]:
            entries.append({})
        entries[-1][name.lower()] = value.strip()
    named = [entry for entry in entries if "final-recipient" in entry or "original-recipient" in entry]
    return named[:_MAX_RECIPIENTS]


def _read_dsn_entries(entries: list[dict[str, str]], explanation: str) -> _Failure | None:
    """Combine a DSN's entries into one failure. Only those of the worst kind count."""
    failures = []
    for entry in entries:
        action = entry.get("action", "").lower()
        if action.startswith(("deliver", "relayed", "expanded")):
            continue
        diagnosis = entry.get("diagnostic-code", "")
        status = status_code(f"{diagnosis} {entry.get('status', '')}")
        # Gmail may name its sending limit only in the text for people.
        if len(entries) == 1 and (not diagnosis or _OWN_LIMIT in explanation):
            diagnosis = explanation
        named = _ADDRESS.findall(f"{entry.get('original-recipient', '')} {entry.get('final-recipient', '')}".lower())
        # "failed" is final even with a 4.x.x status, which is what a mail gets when its time in the queue runs out.
        is_delay = action.startswith("delayed") if action else _reads_as_delay(comparable(f"{diagnosis} {explanation}"))
        failures.append(_bounce(tuple(named), status, diagnosis, is_delay=is_delay))
    for kind in ("hard", "soft", "delay"):
        if worst := [failure for failure in failures if failure.kind == kind]:
            recipients = dict.fromkeys(address for failure in worst for address in failure.recipients)
            return replace(worst[0], recipients=tuple(recipients))
    return None


def _reads_as_delay(words: str) -> bool:
    return bool(_DELAYED.search(words)) and not _GAVE_UP.search(words)


def _bounce(recipients: tuple[str, ...], status: str, diagnosis: str, *, is_delay: bool) -> _Failure:
    cause = cause_of(diagnosis, status)
    kind: Kind = "delay" if is_delay else "hard" if cause is Cause.NO_ADDRESS else "soft"
    return _Failure(kind, recipients, status, cause, diagnosis)
