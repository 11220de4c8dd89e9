"""Finds what the sender typed in a subject, among reply prefixes, gateways' tags and the subject of our own mail."""

import re

from .markers import OUR_NAME

_MAX_LENGTH = 1000  # of a subject that is read for a command
# A reply or forward prefix is one word and a colon ("Re:", "Fwd[2]:", "回复:", "پاسخ:"), perhaps after a gateway's
# tags. Command words are excluded, so that `say: hello` stays a command.
_ANY_TAGS = r"(?:[\[({*]{1,3}[^\])}*]{1,40}[\])}*]{1,3}:? ?){0,3}"
_REPLY_PREFIX = re.compile(
    rf"{_ANY_TAGS}(?!(?:say|take|get|buy|reserve|plan|new|bot|vacation|بگو|بردار|بخر|رزرو) ?:)"
    r"(?:[^\s\d:\[(]{1,14}|trả lời|chuyển tiếp|إعادة توجيه|باز ارسال) ?(?:[\[(^*]\d{1,3}[\])]?)? ?: ?",
    re.IGNORECASE,
)
_LEADING_TAGS = re.compile(_ANY_TAGS)
_LIST_TAGS = re.compile(r"(?:\[[^\]]{1,40}\] ?){1,3}(?=\S)")
_TAG_WORD = (
    r"(?:ext(?:erna?l?|erne|erno)?|e-?mail externo|outside|spam|bulk|junk|suspect(?:ed)?|suspicious|phishing|caution|"
    r"warning|unverified|untrusted|marketing|secure|encrypted|scanned|خارجی|خارج از سازمان|بیرونی|هرزنامه|اسپم|هشدار)"
)
_TAG_TEXT = (
    rf"(?:(?:possible|probable|ایمیل|فرستنده) )?{_TAG_WORD}"
    rf"(?:[ :-]{{1,3}}(?:{_TAG_WORD}|e-?mail|mail|message|sender|source|use caution)){{0,3}}"
)
GATEWAY_TAG = re.compile(
    rf"[\[({{<*#]{{1,3}} ?(?:⚠\ufe0f? ?)?{_TAG_TEXT}[!? ]{{0,2}}[\])}}>*#]{{1,3}}:? ?|"
    rf"^(?:⚠\ufe0f? ?)?{_TAG_TEXT}(?: ?:| [-–|]) ?",
    re.IGNORECASE,
)
# A game's title ends in its code. The match runs to the last code, because a rival's name may imitate one. If a mail
# program has cut the code off, the match runs from the quotation mark before the host's own title to the end.
_GAME_TITLE = re.compile(rf"{OUR_NAME}(?:(?: .*)? \(\w{{4}}\)| [“«].*)")
_TURN_HEADLINE = re.compile(r"(?:still )?your turn\b|(?:هنوز )?نوبت شماست", re.IGNORECASE)
_OTHER_SUBJECT_OF_OURS = re.compile(rf"{OUR_NAME}|asks for a rematch|بازی دوباره می‌خواهد")
_TAP_SUBJECT = re.compile(rf"{OUR_NAME}(?: ?[:,-] ?| |$)")
_SEPARATORS = " :-–—|/>,،"


def without_tags(subject: str) -> str:
    """Return the subject without whatever it has in brackets or asterisks at its start, and without gateways' tags."""
    subject = _without_gateway_tags(subject)
    tags = _LEADING_TAGS.match(subject)
    return subject[tags.end() :] if tags else subject


def is_reply(subject: str) -> bool:
    """Return whether the subject is marked as a reply or a forward."""
    subject = _without_gateway_tags(subject)
    return bool(_REPLY_PREFIX.match(subject)) and not _TAP_SUBJECT.match(subject)


def is_of_a_tap(subject: str) -> bool:
    """Return whether the subject is the one that our `mailto:` links fill in."""
    return bool(_TAP_SUBJECT.fullmatch(without_tags(subject)))


def is_ours(line: str) -> bool:
    """Return whether a quoted line is, or ends, the subject of a mail of ours."""
    return bool(_OTHER_SUBJECT_OF_OURS.search(line) or _TURN_HEADLINE.match(line) or re.search(r"\(\w{4}\)$", line))


def fresh_text(subject: str, *, from_list: bool) -> str:
    """Return the subject if the sender wrote it for this mail, without tags; otherwise "".

    A tag of unknown words stays unless a mailing list explains it, because it may be a doubt: "[maybe] buy 17".
    """
    if len(subject) > _MAX_LENGTH or is_reply(subject) or _GAME_TITLE.search(subject):
        return ""
    subject = _without_gateway_tags(subject)
    if from_list and (tags := _LIST_TAGS.match(subject)):
        subject = subject[tags.end() :]
    tap = _TAP_SUBJECT.match(subject)
    return subject[tap.end() :] if tap else subject


def typed_text(subject: str) -> list[str]:
    """Return the pieces of a subject that are not ours, a tag or a prefix. They may date from an earlier mail."""
    if len(subject) > _MAX_LENGTH:
        return []
    subject = _without_gateway_tags(subject)
    while prefix := _REPLY_PREFIX.match(subject):
        subject = _without_gateway_tags(subject[prefix.end() :])
    subject = without_tags(subject)
    if title := _GAME_TITLE.search(subject):
        # Only a turn's headline is known here, so what stands before any other cannot be told from it.
        headline = _TURN_HEADLINE.search(subject, 0, title.start())
        pieces = [subject[: headline.start()] if headline else "", subject[title.end() :]]
    else:
        tap = _TAP_SUBJECT.match(subject)
        subject = subject[tap.end() :] if tap else subject
        pieces = [] if _OTHER_SUBJECT_OF_OURS.search(subject) else _TURN_HEADLINE.split(subject)
    pieces = [re.sub(r"(?:^| )(?:re|پاسخ) ?: ?$", "", piece, flags=re.IGNORECASE) for piece in pieces]
    return [text for piece in pieces if (text := piece.strip(_SEPARATORS))]


def _without_gateway_tags(subject: str) -> str:
    return GATEWAY_TAG.sub("", subject[:_MAX_LENGTH]).strip()
