"""What a mail program or an employer adds to the sender's words."""

import re

SIGNATURE_STARTS = frozenset({"--", "—", "__", "-----BEGIN PGP SIGNATURE-----", "-----BEGIN PGP PUBLIC KEY BLOCK-----"})

_RULE = re.compile(r"[-_=*~#+.·‐–—─━═ᐧ ]{3,}|[*ᐧ]")
_SENT = re.compile(
    r"(?:sent|get|von meine[mn]|gesendet|diese nachricht wurde|envoyé|obtenir|télécharger|enviado|obtener|obter|"
    r"inviato|verzonden|verstuurd|skickat|sendt|hent|lähetetty|wysłane|odesláno|"
    r"отправлено|ارسال|فرستاده|دریافت|获取|发自) ?",
    re.IGNORECASE,
)
_PROGRAM = re.compile(
    r"iphone|ipad|android|galaxy|samsung|huawei|blackberry|outlook|yahoo|gmail|proton|k-9|bluemail|typeapp|airmail|"
    r"windows|mailbox|smartphone|mobile|my phone|آیفون",
    re.IGNORECASE,
)
_GLUED_ADVERT = re.compile(r"(?<=\S)Sent from (?:my|Yahoo|Samsung) [^,]{1,50}$")
_DISCLAIMER = re.compile(
    r"\W{0,4}(?:confidentiality (?:notice|note)|disclaimer:|(?:this|the information (?:contained )?in this) "
    r"(?:e-?mail|message|communication)\b.{0,120}(?:confidential|privileged|addressee|intended (?:only|solely)))",
    re.IGNORECASE,
)


def strip_boilerplate(line: str) -> str:
    """`line`, or "" for a rule or a "Sent from my phone". An advert glued to the last word is taken off."""
    if _RULE.fullmatch(line):
        return ""
    if len(line) < 120 and _SENT.match(line) and _PROGRAM.search(line) and ", " not in line:
        return ""
    glued = _GLUED_ADVERT.search(line, max(len(line) - 80, 0))
    return line[: glued.start()] if glued else line


def starts_disclaimer(line: str) -> bool:
    return bool(_DISCLAIMER.match(line))
