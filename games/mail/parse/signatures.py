"""Recognises boilerplate that is added to a sender's text: signatures, "Sent from my phone" and legal disclaimers."""

import re

from .command_words import has_command_word, starts_chat

_SIGNATURE_STARTS = frozenset(
    {"--", "—", "__", "-----BEGIN PGP SIGNATURE-----", "-----BEGIN PGP PUBLIC KEY BLOCK-----"}
)

_MAX_SEARCHED = 1000  # characters of a line
_HORIZONTAL_RULE = re.compile(r"[-_=*~#+.·‐–—─━═ᐧ ]{3,}|[*ᐧ]")
_SENT_FROM = re.compile(
    r"(?:sent|get|von meine[mn]|gesendet|diese nachricht wurde|envoyé|obtenir|télécharger|enviado|obtener|obter|"
    r"inviato|verzonden|verstuurd|skickat|sendt|hent|lähetetty|wysłane|odesláno|"
    r"отправлено|ارسال|فرستاده|دریافت|获取|发自) ?",
    re.IGNORECASE,
)
_MAIL_PROGRAM = re.compile(
    r"iphone|ipad|android|galaxy|samsung|huawei|blackberry|outlook|yahoo|gmail|proton|k-9|bluemail|typeapp|airmail|"
    r"windows|mailbox|smartphone|mobile|my phone|آیفون",
    re.IGNORECASE,
)
_DEVICE = (
    r"(?:iphone|ipad|android|galaxy|samsung|huawei|xiaomi|pixel|blackberry|outlook|yahoo|gmail|proton|k-9|bluemail|"
    r"windows|verizon|t-mobile|smartphone|mobile|phone|cell|tablet)"
)
_DEVICE_FA = r"(?:آیفون|آیپد|اندروید|گوشی|موبایل|تلفن|همراه|هوشمند|سامسونگ|گلکسی|تبلت|یاهو|جیمیل)"
_MODEL = r"(?:mail|for|on|ios|app|device|secure|email|pro|max|mini|plus|ultra|[a-z]?\d\d?[a-z]{0,2})"
_DEVICES_FA = rf"(?: (?:{_DEVICE}|{_DEVICE_FA})\u200c?(?:ام|م)?){{1,4}}(?: من)?"
_APOLOGY = r"[,.;] (?:so )?(?:please )?(?:excuse|pardon|forgive|sorry for)(?: (?:my|any|the|and|brevity|typos)){1,5}"
# The same adverts, where they share a line with the sender's words.
_ADVERT = re.compile(
    rf"(?:[-–—(] ?)?(?:(?:sent (?:from|via|with|using) (?:my |the |a |mail for )?{_DEVICE}|get outlook(?= for))"
    rf"(?:,? (?:{_DEVICE}|{_MODEL})\b){{0,6}}|"
    rf"(?:ارسال|فرستاده)(?:[ \u200c]?شده)? (?:از|با|توسط)(?: طریق)?{_DEVICES_FA}|"
    rf"از{_DEVICES_FA} (?:ارسال|فرستاده) شده?(?: است)?|"
    r"دریافت outlook برای \w{1,10})"
    rf"(?: ?<https?:\S{{1,200}}>)?(?:{_APOLOGY})?(?!\w)[.)]{{0,2}}",
    re.IGNORECASE,
)
_PICTURE = re.compile(r"\[(?:cid|image): ?[^\]]{1,200}\]")
_LIST_FOOTER = re.compile(
    r"you received this message because you are subscribed|groups\.io links:|"
    r"to unsubscribe(?: from this (?:group|list)| send an e?mail to|,? e-?mail:)|"
    r"[\w.-]{1,60} mailing list(?:$| -- \S+@)|"
    r"(?:شما )?این پیام را به این (?:دلیل|خاطر) دریافت",
    re.IGNORECASE,
)
_DISCLAIMER = re.compile(
    r"\W{0,4}(?:confidentiality (?:notice|note)|disclaimer:|(?:this|the information (?:contained )?in this) "
    r"(?:e-?mail|message|communication)\b.{0,120}(?:confidential|privileged|addressee|intended (?:only|solely))|"
    r"سلب مسئولیت ?:|این (?:ایمیل|نامه|پیام|رایانامه) .{0,120}محرمانه)",
    re.IGNORECASE,
)


def strip_boilerplate(line: str) -> str:
    """Return "" for a horizontal rule, and any other line without "Sent from my phone" and stand-ins for pictures."""
    if _HORIZONTAL_RULE.fullmatch(line):
        return ""
    if "[" in line:
        line = _PICTURE.sub("", line).strip()
    if len(line) < 120 and _SENT_FROM.match(line) and _MAIL_PROGRAM.search(line) and ", " not in line:
        shares_line = has_command_word(_ADVERT.sub("", line)) and _ADVERT.search(line)
        if not shares_line:
            return ""
    advert = _ADVERT.search(line, 0, _MAX_SEARCHED)
    if advert and not (starts_chat(line) and (advert[0][0].islower() or advert.end() < len(line))):
        return f"{line[: advert.start()].rstrip()} {line[advert.end() :].lstrip()}".strip()
    return line


def starts_signature(line: str) -> bool:
    """Return whether `line` opens a signature, or the footer that a mailing list adds."""
    return line in _SIGNATURE_STARTS or bool(_LIST_FOOTER.match(line))


def starts_disclaimer(line: str) -> bool:
    return bool(_DISCLAIMER.match(line))
