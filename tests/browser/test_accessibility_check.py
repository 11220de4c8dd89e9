"""Tests that `assert_accessible` finds a fault that only the second theme has, since it may run fewer rules there."""

import pytest

from tests.support.accessibility import assert_accessible

PAGE = """<!doctype html><html lang="en"><title>Page</title><style>
body {{ background: #fff; color: #000 }} button {{ display: none }}
@media (prefers-color-scheme: light) {{ {light_css} }}
</style><main><h1>Heading</h1><p>Some text</p><button></button></main>"""


def test_a_fault_in_the_light_theme_alone_is_found(page):
    for light_css, rule in (("p { color: #ddd }", "color-contrast"), ("button { display: block }", "button-name")):
        page.set_content(PAGE.format(light_css=light_css))
        with pytest.raises(AssertionError, match=rf"(?s)\(light\).*{rule}"):
            assert_accessible(page)
