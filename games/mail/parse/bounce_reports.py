"""Parses bounces and spam complaints: DSNs (RFC 3464), ARF reports (RFC 5965), and bounces in free text."""

import re
from dataclasses import dataclass
from typing import Literal

from .automated import BOUNCE_SUBJECT, sent_by_daemon
from .charsets import decode
from .header_syntax import HeaderFields, body_start, parse_addresses, parse_message_ids
from .headers import Headers
from .mime import Part

Kind = Literal["hard", "soft", "complaint"]

_MAX_READ_LENGTH = 64 * 1024  # what matters in a report is at its start
_MAX_RECIPIENTS = 50
_RETURNED_MAIL_TYPES = (
    "message/rfc822",
    "message/global",
    "text/rfc822-headers",
    "message/global-headers",
    "message/partial",
)
_STATUS = re.compile(r"(?<![\d.])[45]\.\d\.\d{1,3}(?!\.?\d)")
_ADDRESS = re.compile(r"(?<![\w.+=%-])[\w.+=%'-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}", re.IGNORECASE)
_DSN_FIELD = re.compile(
    r"^(final-recipient|original-recipient|action|status|diagnostic-code) ?:(.*(?:\n[ \t].*)*)", re.I | re.M
)
_COPY_STARTS = re.compile(
    r"^[ \t>|]{0,8}(?:(?:received|return-path|dkim-signature|message-id|mime-version|reply-to|from):|◆ )", re.I | re.M
)
_COPIED_FIELD = re.compile(r"^[ \t>|]{0,8}(message-id|reply-to|to):[ \t]*(.*(?:\n[ \t]+<.*)?)", re.I | re.M)

_NO_SUCH_ADDRESS = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10")
_DEAD_ADDRESS = re.compile(
    r"(?:unknown|invalid|no such|bad|illegal|unrouteable|non-?existent|not a valid) "
    r"(?:e-?mail |local[ -]|destination |final delivery )?"
    r"(?:user|recipient|mailbox|address(?! error)|account|domain|"
    r"host|part)|not listed in|no mx record|null mx|couldn't find a mail exchanger|"
    r"(?:user|recipient|mailbox|address|account|domain|host)(?: name)?(?: \S{1,100})? (?:is |was |has been )?"
    r"(?:unknown|not found|not known|not listed|disabled|deactivated|discontinued|no longer)|"
    r"(?:does ?not|doesn't|not) exist|no mailbox here|(?:could ?not|couldn't) be found|wasn't found|"
    r"doesn't have an? \S{1,40} account|recip(?:ient)?notfound|no such person|ユーザー?が?(?:不明|見つかりません)"
)
# Failures that do not prove the address dead: the cause is our server, this one mail, or something temporary.
_OTHER_CAUSE = re.compile(
    r"quota|(?:mailbox|folder|disk)(?: is)? full|too (?:large|big|many)|spam|black ?list|block ?list|blocked|"
    r"reputation|\b(?:spf|dkim|dmarc|ptr|dnsbl|rbl)\b|virus|gr[ae]ylist|temporar|relay(?:ing)? (?:access )?denied|"
    r"sender (?:address|domain|verif|rejected)|domain of sender|reverse (?:dns|hostname)|client host|helo command|"
    r"after mail from|my name was rejected|try again later"
)
_DELAYED = re.compile(r"will (?:be )?retr|(?:keep|continue) trying|warning (?:message )?only|been delayed|not yet been")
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


@dataclass(frozen=True)
class _Failure:
    kind: Kind
    recipients: tuple[str, ...]
    status: str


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
    from_server = sent_by_daemon(fields, headers.sender) or BOUNCE_SUBJECT.search(headers.subject)
    if not (failed or from_server or (headers.robot != "auto-submitted" and _FAILED.search(explanation.lower()))):
        return None
    report_addresses = {headers.sender, *(address for _, address in headers.recipients)}
    named = (address.lower().strip("'") for address in _ADDRESS.findall(explanation))
    failed = failed or tuple(
        dict.fromkeys(one for one in named if one not in report_addresses and not one.startswith("postmaster@"))
    )
    status = _status_code(explanation)
    return _Failure(_classify_bounce(status, f"{headers.subject} {explanation}"), failed, status)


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
    """Combine a DSN's entries into one failure. If any is a hard bounce, only the hard bounces count."""
    failures = []
    for entry in entries:
        action = entry.get("action", "").lower()
        if action.startswith(("deliver", "relayed", "expanded")):
            continue
        diagnosis = entry.get("diagnostic-code", "")
        status = _status_code(f"{diagnosis} {entry.get('status', '')}")
        if len(entries) == 1 and not diagnosis:
            diagnosis = explanation
        named = _ADDRESS.findall(f"{entry.get('original-recipient', '')} {entry.get('final-recipient', '')}".lower())
        kind = "soft" if action.startswith("delayed") else _classify_bounce(status, diagnosis)
        failures.append(_Failure(kind, tuple(named), status))
    worst = [failure for failure in failures if failure.kind == "hard"] or failures
    if not worst:
        return None
    recipients = tuple(dict.fromkeys(address for failure in worst for address in failure.recipients))
    return _Failure(worst[0].kind, recipients, worst[0].status)


def means_dead_address(reply: str) -> bool:
    """Return whether an SMTP server's refusal of a recipient says that the address does not exist."""
    return _classify_bounce(_status_code(reply), reply) == "hard"


def _status_code(text: str) -> str:
    """Return the first specific status code in `text` (such as 5.1.1), or else the first generic one, or ""."""
    codes: list[str] = _STATUS.findall(text)
    return next((code for code in codes if not code.endswith(".0")), codes[0] if codes else "")


def _classify_bounce(status: str, diagnosis: str) -> Kind:
    """Return "hard" if the address does not exist, and "soft" for any other failure."""
    diagnosis = " ".join(diagnosis[:4000].lower().split())
    if status.startswith(("4", "5.7", "5.2.2", "5.2.3", "5.1.7", "5.1.8")) or _DELAYED.search(diagnosis):
        return "soft"
    if _OTHER_CAUSE.search(diagnosis):
        return "soft"
    return "hard" if status in _NO_SUCH_ADDRESS or _DEAD_ADDRESS.search(diagnosis) else "soft"
