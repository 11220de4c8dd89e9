"""Recognises the "From: … Sent: …" block and the "Original Message" line with which Outlook and others start a quote.

The quote below them has no `>` marks.
"""

import re

_LABELS = {
    "from": "from,von,de,da,van,från,fra,frá,lähettäjä,od,feladó,kimden,de la,dari,từ,от,от кого,від,από,מאת,از,من,"
    "فرستنده,จาก,发件人,寄件者,寄件人,差出人,送信元,보낸 사람,보낸사람,expéditeur,absender,nadawca,sender,отправитель",
    "date": "date,sent,gesendet,datum,envoyé,envoyé le,enviado,enviado el,enviada,enviada em,fecha,data,inviato,"
    "message du,verzonden,"
    "skickat,sendt,dato,lähetetty,wysłano,odesláno,elküldve,gönderildi,tarih,отправлено,дата,надіслано,"
    "נשלח,ارسال شده,تاریخ,تاريخ,تم الإرسال,发送时间,日期,时间,寄件日期,送信日時,日時,보낸 날짜",
    "to": "to,an,à,a,para,aan,till,til,vastaanottaja,do,komu,címzett,kime,кому,אל,به,إلى,گیرنده,收件人,收件者,宛先,"
    "받는 사람,pour,copie à,cc,reply-to",
    "subject": "subject,betreff,objet,sujet,asunto,assunto,oggetto,onderwerp,ämne,emne,aihe,temat,předmět,tárgy,konu,"
    "тема,נושא,موضوع,الموضوع,主题,主旨,件名,제목",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split(",")}
_LABEL = re.compile(r"(?:[*_]{1,3} ?)?([^\W\d_][^\d:<>@*_,!?]{0,23}?) ?(?:[*_]{1,3} ?)?:(?!//)")
_DATE_AND_TIME = re.compile(r"(?<!\d)\d{4}(?!\d).{0,30}\d[:.]\d\d|\d[./-]\d\d?[./-]\d\d.{0,12}\d:\d\d")
_MAX_BLOCK_LINES = 10

_TITLE = re.compile(
    r"original|forward|reply (?:message|above)|ursprünglich|weitergeleitet|d'origine|transféré|reenviad|encaminhad|"
    r"inoltrato|oorspronkelijk|doorgestuurd|ursprungligt|opp?rin[dn]elig|alkuperäinen|oryginaln|původní|eredeti|"
    r"исходное|пересыла|пересланное|原始邮件|原始郵件|转发|元のメッセージ|転送|원본|"
    r"پیام اصلی|پيام اصلي|بازارسال|الرسالة الأصلية",
    re.IGNORECASE,
)
_TITLED_RULE = re.compile(r"(?<![-‐–—_=])[-‐–—_=]{2,80} ?([^-‐–—_=]{4,60})[-‐–—_=]{2,80}")
_FORWARD_LINE = re.compile(
    r"(?:(?:begin )?forwarded message|anfang der weitergeleiteten nachricht|"
    r"début du message (?:réexpédié|transféré)|"
    r"inicio del mensaje reenviado) ?:|original message:?$|-{2,30} ?forwarded (?:by|message from) ",
    re.IGNORECASE,
)


def header_block_at(lines: list[str], at: int) -> tuple[int, int] | None:
    """Return the start and end index of the header block whose "From" line is `lines[at]`, if there is one."""
    line = lines[at]
    kind = _label_kind(line)
    if kind is None or not (kind == "from" or "@" in line):
        return None
    kinds = [kind]
    end = at + 1
    for index in range(at + 1, min(at + _MAX_BLOCK_LINES, len(lines))):
        if (found := _label_kind(lines[index])) is not None:
            if found == "from" or (not found and not lines[index - 1] and "subject" in kinds):
                break
            kinds.append(found)
            end = index + 1
        elif lines[index] and (not lines[index - 1] or index > end):  # one wrapped line may come between two fields
            break
    start = at
    while start and at - start < 4 and (found := _label_kind(lines[start - 1])):
        kinds.append(found)
        start -= 1
    known = set(kinds) - {""}
    block = " ".join(one[:200] for one in lines[start:end])
    dated = len(kinds) > 1 and bool(_DATE_AND_TIME.search(block))
    if kind == "from":
        certain = len(known) > 2 or ("@" in block and len(known) > 1) or dated or _has_author(line)
    else:
        certain = len(kinds) > 2 and (len(known) > 2 or dated)
    return (start, end) if certain else None


def text_before_title(line: str) -> str | None:
    """Return the text before a title such as "----- Original Message -----" (usually ""), or None without a title."""
    if _FORWARD_LINE.match(line):
        return ""
    rule = _TITLED_RULE.search(line, 0, 400)
    if rule is None or (rule.start() and not rule[0].startswith("-----")):
        return None
    rest = line[rule.end() : rule.end() + 200].lstrip()  # Yahoo and Samsung go on with "From:" on the same line
    return line[: rule.start()].strip() if _TITLE.search(rule[1]) or ("@" in rest and _LABEL.match(rest)) else None


def _label_kind(line: str) -> str | None:
    """Return a line's label as "from", "date", "to" or "subject"; "" for an unknown label; None if it has none."""
    label = _LABEL.match(line)
    if label is None or label[1].count(" ") > 2:
        return None
    return _KINDS.get(label[1].lower().strip(), "")


def _has_author(line: str) -> bool:
    return "@" in line and (line.endswith((">", "]")) or "ubject:" in line)
