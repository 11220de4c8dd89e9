"""Checks the HTML of every kind of mail against the results of Can I email. tools/caniemail.py refreshes them.

tests/browser/test_mail_layout.py shows that the mail works without what a program lacks.
"""

import re

import pytest

from games.engine import GEM_NAMES
from games.mail.compose.css_inliner import read_styles
from games.models import MailboxMail
from tests.support.cases import recorded
from tests.support.in_process import Mail
from tests.support.mail_clients import SHORTCOMINGS, declarations, features_of
from tests.support.scenarios import populate_site
from tests.support.service import ROOT
from tests.support.turn_mails import digest_of

# What some program lacks, and the mail can do without.
DISPENSABLE = {
    *("css-border-radius", "css-box-sizing", "css-float", "css-height", "css-min-height", "css-table-layout"),
    *("css-text-decoration", "css-word-break", "css-word-spacing", "css-rgba", "css-important"),
    *("css-display-none", "css-max-height", "css-overflow"),  # two ways to hide the preview line
    *("html-style", "css-selector-class", "css-selector-descendant", "css-selector-grouping"),
    *("html-aria-hidden", "html-aria-label", "html-role", "html-body", "html-meta-color-scheme"),
}
# The values that some program gets wrong, in properties that it otherwise has.
UNSAFE_VALUES = {
    "background": r"^(?!#[0-9a-f]{3,6}$)",
    "border": r"\b(?:9|\d\d+)px",
    "display": r"^(?!none$|block$|inline-block$)",
    "font-size": r"^(?!\d+px$)",
    "font-weight": r"^(?![47]00$)",
    "letter-spacing": r"-|em",
    "margin": r"-",
    "text-align": r"start|end|match",
    "text-transform": r"lowercase",
}


@pytest.mark.django_db
@pytest.mark.parametrize("language", ["en", "fa"])
def test_no_mail_depends_on_what_a_common_program_lacks(language):
    populate_site(language)
    digest_of(recorded(), 3, language)
    pages = {Mail(row.address, row.raw).html for row in MailboxMail.objects.all()}
    used = set().union(*map(features_of, pages))
    assert used - set(SHORTCOMINGS) == set(), "add these with tools/caniemail.py"
    lacking = {feature for feature in used if any(result[0] == "n" for result in SHORTCOMINGS[feature].values())}
    assert lacking - DISPENSABLE == set()
    styles = set().union(*map(declarations, pages))
    assert [(name, value) for name, value in styles if re.search(UNSAFE_VALUES.get(name, "$."), value)] == []
    for page in pages:
        assert "&lt;" not in page  # no markup of ours is shown as text
        assert page.index("</style>") < min(page.index("<body"), 16_000)  # Gmail reads no later or longer one
        assert not re.search(r"display:none[^>]*>[^<]*<[^/]", page)  # Outlook would show a table inside it


def test_thunderbirds_dark_mode_keeps_the_colours_of_gems_and_buttons():
    """Its DarkReader.mjs drops a background that is brighter than 200, or within a factor of 3.5 of its text."""
    styles, digest = (read_styles(ROOT / "templates/mail" / name) for name in ("styles.css", "digest.css"))
    assert [digest[f"g{gem}"] for gem in range(6)] == [styles[name] for name in GEM_NAMES]

    def brightness(rule, name):
        digits = re.search(rf"\b{name}:#(\w+)", rule)[1]
        red, green, blue = bytes.fromhex(digits if len(digits) == 6 else re.sub(".", r"\g<0>\g<0>", digits))
        return 0.2125 * red + 0.7154 * green + 0.0721 * blue

    for name in (*GEM_NAMES[1:], "buy", "button", "urgent-threat"):  # white keeps its ring
        fill, text = (brightness(styles[name], each) for each in ("background", "color"))
        assert fill <= 200 and max(fill, text) >= 3.5 * min(fill, text), name
