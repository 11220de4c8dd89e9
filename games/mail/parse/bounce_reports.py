"""What a bounce or a complaint says: DSNs (RFC 3464), ARF (RFC 5965), and bounces in a server's own words."""

import re
from dataclasses import dataclass
from typing import Literal

from .automated import BOUNCE_SUBJECT, sent_by_daemon
from .charsets import decode
from .header_syntax import Fields, addresses, body_start, message_ids
from .headers import Headers
from .mime import Part

Kind = Literal["hard", "soft", "complaint"]

_READ = 64 * 1024  # a report says all that it has to say at its start
_MAX_RECIPIENTS = 50
_RETURNED = ("message/rfc822", "message/global", "text/rfc822-headers", "message/global-headers", "message/partial")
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
_GONE = re.compile(
    r"(?:unknown|invalid|no such|bad|illegal|unrouteable|non-?existent|not a valid) "
    r"(?:e-?mail |local[ -]|destination |final delivery )?"
    r"(?:user|recipient|mailbox|address(?! error)|account|domain|"
    r"host|part)|not listed in|no mx record|null mx|couldn't find a mail exchanger|"
    r"(?:user|recipient|mailbox|address|account|domain|host)(?: name)?(?: \S{1,100})? (?:is |was |has been )?"
    r"(?:unknown|not found|not known|not listed|disabled|deactivated|discontinued|no longer)|"
    r"(?:does ?not|doesn't|not) exist|no mailbox here|(?:could ?not|couldn't) be found|wasn't found|"
    r"doesn't have an? \S{1,40} account|recip(?:ient)?notfound|no such person|ユーザー?が?(?:不明|見つかりません)"
)
# The address may be sound, with the fault in our server, in this one mail or in the moment.
_PASSING = re.compile(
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
    """A claim that anyone could have made: believe it only if `message_ids` or `reply_to` name a mail of ours."""

    kind: Kind
    recipients: tuple[str, ...]
    status: str  # such as "5.1.1", a complaint's type such as "abuse", or ""
    message_ids: tuple[str, ...]
    reply_to: tuple[str, ...]


@dataclass(frozen=True)
class _Finding:
    kind: Kind
    recipients: tuple[str, ...]
    status: str


def read_report(head: Headers, parts: list[Part]) -> Report | None:
    """The failure or complaint in a robot's mail. None for any other robot, and for a report of success."""
    told = "\n".join(_start(part) for part in parts if _tells(part))[:_READ]
    copy = _COPY_STARTS.search(told)
    account, copied = (told[: copy.start()], told[copy.start() :]) if copy else (told, "")
    original = _original(parts, copied)
    feedback = next((part for part in parts if part.type == "message/feedback-report"), None)
    if feedback or "x-hmxmroriginalrecipient" in parts[0].fields or "x-hmxmroriginalrecipient" in original:
        finding = _complaint(Fields(feedback.content()[:_READ] if feedback else b""), original)
    else:
        finding = _bounce(head, parts, told, account)
    if finding is None:
        return None
    return Report(
        kind=finding.kind,
        recipients=(finding.recipients or addresses(original.all("to")))[:_MAX_RECIPIENTS],
        status=finding.status,
        message_ids=tuple(dict.fromkeys((*message_ids(original.get("message-id")), *head.references[:1]))),
        reply_to=addresses(original.all("reply-to")[:1]),
    )


def _tells(part: Part) -> bool:
    return part.type in ("text/plain", "text/html") or (part.type.startswith("multipart/") and not part.children)


def _start(part: Part) -> str:
    text = part.text[:_READ].replace("\r", "")
    return re.sub(r"<[^<>@]*>", " ", text) if part.type == "text/html" else text


def _original(parts: list[Part], copied: str) -> Fields:
    """The headers of the returned mail, whether it is attached or pasted into the text."""
    for part in parts:
        if part.type in _RETURNED:
            content = part.content()[:_READ].lstrip()
            if end := body_start(content, 0, len(content)):
                return Fields(content[:end])
    lines = (f"{name}: {value}\n" for name, value in _COPIED_FIELD.findall(copied))
    return Fields("".join(lines).encode("utf-8", "replace"))


def _complaint(feedback: Fields, original: Fields) -> _Finding | None:
    kind = feedback.keyword("feedback-type") or "abuse"
    if kind not in ("abuse", "fraud", "opt-out", "other", "virus"):  # auth-failure and not-spam complain of nothing
        return None
    named = feedback.all("original-rcpt-to", "removal-recipient") + original.all("x-hmxmroriginalrecipient")
    return _Finding("complaint", addresses(named), kind)


def _bounce(head: Headers, parts: list[Part], told: str, account: str) -> _Finding | None:
    statuses = b"\n\n".join(part.content()[:_READ] for part in parts if part.type.endswith("delivery-status"))
    if entries := _entries(decode(statuses[:_READ])) or _entries(told):
        return _from_entries(entries, account)
    fields = parts[0].fields
    failed = addresses(fields.all("x-failed-recipients"))
    from_server = sent_by_daemon(fields, head.sender) or BOUNCE_SUBJECT.search(head.subject)
    if not (failed or from_server or (head.robot != "auto-submitted" and _FAILED.search(account.lower()))):
        return None
    bystanders = {head.sender, *(address for _, address in head.recipients)}
    named = (address.lower().strip("'") for address in _ADDRESS.findall(account))
    failed = failed or tuple(
        dict.fromkeys(one for one in named if one not in bystanders and not one.startswith("postmaster@"))
    )
    status = _status(account)
    return _Finding(_kind(status, f"{head.subject} {account}"), failed, status)


def _entries(text: str) -> list[dict[str, str]]:
    """A DSN's fields for each recipient. A field that comes again begins the next, as blank lines may be missing."""
    entries: list[dict[str, str]] = [{}]
    for name, value in _DSN_FIELD.findall(text):
        if name.lower() in entries[-1]:
            entries.append({})
        entries[-1][name.lower()] = value.strip()
    named = [entry for entry in entries if "final-recipient" in entry or "original-recipient" in entry]
    return named[:_MAX_RECIPIENTS]


def _from_entries(entries: list[dict[str, str]], account: str) -> _Finding | None:
    findings = []
    for entry in entries:
        action = entry.get("action", "").lower()
        if action.startswith(("deliver", "relayed", "expanded")):
            continue
        diagnosis = entry.get("diagnostic-code", "")
        status = _status(f"{diagnosis} {entry.get('status', '')}")
        if len(entries) == 1 and not diagnosis:
            diagnosis = account
        named = _ADDRESS.findall(f"{entry.get('original-recipient', '')} {entry.get('final-recipient', '')}".lower())
        kind = "soft" if action.startswith("delayed") else _kind(status, diagnosis)
        findings.append(_Finding(kind, tuple(named), status))
    worst = [finding for finding in findings if finding.kind == "hard"] or findings
    if not worst:
        return None
    recipients = tuple(dict.fromkeys(address for finding in worst for address in finding.recipients))
    return _Finding(worst[0].kind, recipients, worst[0].status)


def means_dead_address(answer: str) -> bool:
    """Whether a server's refusal of a recipient says that the address itself is gone."""
    return _kind(_status(answer), answer) == "hard"


def _status(text: str) -> str:
    """The first status code that says more than "failed"."""
    codes: list[str] = _STATUS.findall(text)
    return next((code for code in codes if not code.endswith(".0")), codes[0] if codes else "")


def _kind(status: str, diagnosis: str) -> Kind:
    """Hard only if the address itself is gone."""
    diagnosis = " ".join(diagnosis[:4000].lower().split())
    if status.startswith(("4", "5.7", "5.2.2", "5.2.3", "5.1.7", "5.1.8")) or _DELAYED.search(diagnosis):
        return "soft"
    if _PASSING.search(diagnosis):
        return "soft"
    return "hard" if status in _NO_SUCH_ADDRESS or _GONE.search(diagnosis) else "soft"
