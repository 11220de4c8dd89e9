import doctest
import re

from tests.support.service import ROOT

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


def test_the_engines_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_setting_is_documented():
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("splendor_site/**/*.py"))
    assert set(re.findall(r"SPLENDOR_\w+", source)) == set(
        re.findall(r"SPLENDOR_\w+", (ROOT / "docs/settings.md").read_text("utf-8"))
    )
