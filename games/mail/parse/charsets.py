"""Decodes a mail's text even if its charset label is wrong, and normalises lines to NFKC."""

import codecs
import re
import unicodedata
from encodings.aliases import aliases

# Mail programs often use these labels for a superset of the charset that they name.
_INTENDED_CHARSETS = {
    "ascii": "",
    "latin_1": "cp1252",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "windows_31j": "cp932",
    "sjis": "cp932",
    "tis_620": "cp874",
    "windows_874": "cp874",
    "iso_8859_8_i": "iso8859_8",
    "iso_8859_6_i": "iso8859_6",
    "iso2022_jp": "iso2022_jp_ext",
    "iso2022_jp_2": "iso2022_jp_ext",  # Python's iso2022_jp_2 raises RuntimeError on some escapes
    "big5": "cp950",
}
# An allowlist, because Python also has codecs that are not charsets, such as punycode and zlib.
_CHARSETS = frozenset(
    name
    for name in (*aliases.values(), *_INTENDED_CHARSETS.values(), "koi8_u")
    if name.startswith(("cp", "iso", "utf", "koi8", "mac", "euc", "gb", "big5", "shift", "hz"))
)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf_32"),
    (codecs.BOM_UTF32_BE, "utf_32"),
    (codecs.BOM_UTF16_LE, "utf_16"),
    (codecs.BOM_UTF16_BE, "utf_16"),
)
_PERSIAN_WORDS = re.compile(
    rb"(?<![A-Za-z\xc1-\xff])(?:%b)"
    % b"|".join(
        re.escape(word.encode("cp1256"))
        for word in re.findall(r"\w+", "بردار بگير بخر خريد رزرو پاس سلام بگو کمک راهنما کارت قرمز سبز نوشت اسپلندور")
    )
)

# Controls, soft hyphens, direction marks, fillers, image placeholders and lone surrogates; not ZWNJ or ZWJ.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffc]+"
)
_CHUNK_LENGTH = 200


def decode(data: bytes, label: str = "") -> str:
    """Decode `data`, trusting the bytes over their charset `label` where the two disagree. Never raises."""
    charset = _codec_for_label(label)
    if wide := _detect_wide_charset(data, charset):
        return data.decode(wide, "replace")
    if data.isascii():
        if charset.startswith(("iso2022", "utf_7", "hz")):
            return data.decode(charset, "replace")
        return data.decode("iso2022_jp_ext" if b"\x1b$B" in data else "ascii", "replace")
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd") - data.count(b"\xef\xbf\xbd")
    if not broken:
        return text
    if charset and charset != "cp1252" and not charset.startswith(("utf", "iso2022", "hz")):
        return data.decode(charset, "replace")
    if len(text) - len(text.encode("ascii", "ignore")) > 2 * broken:
        return text  # mostly valid UTF-8: a gateway truncated it, or added a footer in another charset
    return data.decode("cp1256" if _PERSIAN_WORDS.search(data) else "cp1252", "replace")


def normalize_line(line: str) -> str:
    """Return `line` in NFKC, stripped, and without invisible characters."""
    if line.isascii() and line.isprintable():
        return line.strip()
    line = _INVISIBLE.sub("", line)
    # Sorting a run of combining marks takes quadratic time, so a long line is normalised in chunks.
    chunks = [unicodedata.normalize("NFKC", line[at : at + _CHUNK_LENGTH]) for at in range(0, len(line), _CHUNK_LENGTH)]
    return "".join(chunks).strip().strip("\u200c\u200d \t")


def _codec_for_label(label: str) -> str:
    """Return Python's codec for a charset label, or "" if the label is unknown or only says ASCII."""
    name = re.sub(r"[^a-z0-9]+", "_", label[:40].lower()).strip("_").removeprefix("x_")
    name = aliases.get(name, name)
    name = _INTENDED_CHARSETS.get(name, name)
    return name if name in _CHARSETS else ""


def _detect_wide_charset(data: bytes, charset: str) -> str:
    """Return a UTF-16 or UTF-32 codec if a byte order mark or the pattern of high bytes shows one, or else ""."""
    for mark, name in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return name
    start = data[:400]
    if b"\0" not in start and b"\6" not in start:
        return ""
    if charset in ("utf_32_le", "utf_32_be"):
        return charset
    even, odd = (half.count(0) + half.count(6) for half in (start[::2], start[1::2]))  # Latin and Arabic
    if charset.startswith("utf_16") or abs(even - odd) > len(start) // 4:
        return "utf_16_be" if even > odd else "utf_16_le"
    return ""
