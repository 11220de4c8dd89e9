"""Tests that text is decoded whatever its charset label says, and is normalised."""

import pytest

PERSIAN = "کارت 17 را بخر"


@pytest.mark.parametrize(
    ("text", "charset", "label"),
    [
        (PERSIAN, "utf-8", "iso-8859-1"),
        (PERSIAN, "utf-8", "windows-1256"),
        (PERSIAN, "utf-8", "x-unknown"),
        (PERSIAN, "cp1256", "windows-1256"),
        (PERSIAN, "cp1256", "utf-8"),
        (PERSIAN, "cp1256", "iso-8859-1"),
        (PERSIAN, "utf-16", "utf-8"),
        (PERSIAN, "utf-16-be", "utf-16"),
        ("buy 17", "utf-16-le", "us-ascii"),
        ("buy 17", "ascii", "utf-16"),
        ("buy 17", "utf-32", "utf-32"),
        ("say très bien", "latin-1", "utf-8"),
        ("say très bien", "latin-1", "punycode"),
        ("say привет", "koi8-r", "KOI8-R"),
        ("say 你好", "gbk", "gb2312"),
        ("say こんにちは", "iso-2022-jp", ""),
    ],
)
def test_text_is_decoded_even_if_its_charset_label_is_wrong(own_lines, text, charset, label):
    assert own_lines(text.encode(charset), f"text/plain; charset={label}") == [text]


def test_a_stray_byte_does_not_spoil_utf8(own_lines):
    assert own_lines(PERSIAN.encode() + b"\n\n\xa9 Example")[0] == PERSIAN


def test_html_may_name_its_own_charset(own_lines):
    assert own_lines('<meta charset="koi8-r">say привет'.encode("koi8-r"), "text/html") == ["say привет"]


def test_invisible_characters_are_removed_but_persian_half_spaces_stay(own_lines):
    assert own_lines("\ufeff\u202bｂｕ\u200by\u00a0１７\u202c\nبگو می\u200cروم") == ["buy 17", "بگو می\u200cروم"]
