"""Finds what a mail's HTML uses, and takes out what a mail program lacks, by the results in cases/caniemail.json."""

import json
import re
from html.parser import HTMLParser

from .cases import CASES

SHORTCOMINGS = json.loads((CASES / "caniemail.json").read_text("utf-8"))["features"]
CLIENTS = sorted({client for results in SHORTCOMINGS.values() for client in results})
CLASSIC_OUTLOOK = "outlook/windows"

# Can I email has no page for these, which every client has.
_UNIVERSAL = {
    *("html-" + name for name in ("html", "head", "meta", "title", "a", "b", "br")),
    *("html-" + name for name in ("class", "href", "content", "name", "charset", "id", "rowspan")),
    *("css-color", "css-font-family"),
}
_SAME_AS = {
    **dict.fromkeys(("html-h1", "html-h2", "html-h3"), "html-h1-h6"),
    **dict.fromkeys(("html-tr", "html-td", "html-th"), "html-table"),
    **dict.fromkeys(("css-border-top", "css-border-color", "css-border-style", "css-border-width"), "css-border"),
    **dict.fromkeys(("css-padding-top", "css-padding-left", "css-padding-right"), "css-padding"),
}
_STYLE_SHEET = re.compile(r"<style>(.*?)</style>")
_RULE = re.compile(r"([^{}]+)\{([^}]*)\}")
_STYLED_TAG = re.compile(r'(<(\w+)[^>]*? style=")([^"]*)')


def _feature(kind, name):
    return _SAME_AS.get(f"{kind}-{name}", f"{kind}-{name}")


def declarations(html):
    """Return every CSS property and value, from the style sheet and from the elements."""
    blocks = [rule[2] for rule in _RULE.finditer("".join(_STYLE_SHEET.findall(html)))]
    blocks += [tag[3] for tag in _STYLED_TAG.finditer(html)]
    return {tuple(each.split(":", 1)) for block in blocks for each in block.split(";") if each}


def features_of(html):
    """Return the names that Can I email has for the elements, attributes and CSS in `html`."""
    found = {_feature("css", name) for name, _value in declarations(html)}

    class Collector(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found.update(_feature("html", name) for name in (tag, *dict(attributes).keys() - {"style"}))

    Collector().feed(html)
    marks = {"css-rgba": "rgba(", "css-important": "!important", "html-mailto-links": "mailto:"}
    marks |= {"css-display-none": "display:none", "html-meta-color-scheme": '"color-scheme"'}
    marks |= dict.fromkeys(("css-selector-class", "css-selector-descendant", "css-selector-grouping"), "<style>")
    return (found | {name for name, mark in marks.items() if mark in html}) - _UNIVERSAL


def as_shown_by(client, html):
    """Return the HTML without the CSS that this client ignores."""

    def result(feature):
        return SHORTCOMINGS.get(feature, {}).get(client, "y")

    def is_kept(tag, name, value):
        feature = _feature("css", name)
        if result(feature)[0] == "n" or ("!important" in value and result("css-important") != "y"):
            return False
        # The notes that limit a property to some values or elements. All are about Word's engine.
        limits = {
            ("css-display", "#5"): value == "none",
            ("css-padding", "#1"): tag in ("td", "th"),
            ("css-width", "#1"): tag in ("td", "th", "table"),
            ("css-height", "#2"): tag in ("td", "th", "table"),
            ("css-max-width", "#1"): tag == "table",
            ("css-margin", "#2"): tag in ("p", "div", "h1", "h2", "h3", "table"),
        }
        return all(holds for (limited, note), holds in limits.items() if limited == feature and note in result(feature))

    def kept(tag, block):
        return ";".join(each for each in block.split(";") if each and is_kept(tag, *each.split(":", 1)))

    def style_sheet(found):
        # Note 2 is about an account at another provider.
        if "n" in (result("html-style")[0], result("css-selector-class")[0]) or "#2" in result("html-style"):
            return ""
        rules = _RULE.sub(lambda rule: f"{rule[1]}{{{kept(rule[1].split()[-1], rule[2])}}}", found[1])
        return f"<style>{rules}</style>"

    return _STYLED_TAG.sub(lambda tag: tag[1] + kept(tag[2], tag[3]), _STYLE_SHEET.sub(style_sheet, html))
