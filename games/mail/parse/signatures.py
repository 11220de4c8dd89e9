"""Recognises boilerplate that is added to a sender's text: signatures, "Sent from my phone" and legal disclaimers."""

import re

SIGNATURE_STARTS = frozenset({"--", "—", "__", "-----BEGIN PGP SIGNATURE-----", "-----BEGIN PGP PUBLIC KEY BLOCK-----"})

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
_TRAILING_ADVERT = re.compile(r"(?<=\S)Sent from (?:my|Yahoo|Samsung) [^,]{1,50}$")
_DISCLAIMER = re.compile(
    r"\W{0,4}(?:confidentiality (?:notice|note)|disclaimer:|(?:this|the information (?:contained )?in this) "
    r"(?:e-?mail|message|communication)\b.{0,120}(?:confidential|privileged|addressee|intended (?:only|solely)))",
    re.IGNORECASE,
)


def strip_boilerplate(line: str) -> str:
    """Return "" for a horizontal rule or a "Sent from my phone", and any other line without such an ending."""
    if _HORIZONTAL_RULE.fullmatch(line):
        return ""
    if len(line) < 120 and _SENT_FROM.match(line) and _MAIL_PROGRAM.search(line) and ", " not in line:
        return ""
    advert = _TRAILING_ADVERT.search(line, max(len(line) - 80, 0))
    return line[: advert.start()] if advert else line


def starts_disclaimer(line: str) -> bool:
    return bool(_DISCLAIMER.match(line))
