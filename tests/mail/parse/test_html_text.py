"""Tests that only the visible, unquoted text of an HTML mail is read."""

import pytest

HEADERS = "<p><b>From:</b> Splendor &lt;play@example.org&gt;<br><b>Sent:</b> Monday<br><b>To:</b> Robin</p>"


@pytest.mark.parametrize(
    "markup",
    [
        "b<b>uy</b>&nbsp;\n 1&#55;",
        "<head><title>pass</title><style>p{}</style></head><!-- pass --><p>buy 17",
        '<div title="a > b">buy 17</div><div style="display: none">pass</div>',
        '<div style="border-left: 1px solid #ccc">buy 99</div>buy 17<div class="gmail_signature">pass</div>',
        "<s>buy 99</s><div>buy 17</div>",
        "<blockquote>buy 99<blockquote>buy 98</blockquote>buy 97</blockquote>buy 17",
        "buy 17<BLOCKQUOTE>buy 99",
        '<div class="gmail_quote"><div class="gmail_attr">Kim</div><blockquote>buy 99</blockquote>buy 17</div>',
        'buy 17<div class="gmail_quote"><div class="gmail_attr">Kim</div><br>buy 99</div>',
        '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">buy 17</blockquote>',
        '<div class="yahoo_quoted"><div>buy 99</div>buy 98</div><div>buy 17</div>',
        'buy 17<hr><div id="x_divRplyFwdMsg">Kim</div><div>buy 99</div>',
        '<div id="x_splendor-mail"><div>buy 99</div>buy 98</div>buy 17',
        'buy 17<table class="m_123splendor-mail"><tr><td>buy 99</table>',
        'buy 17<a name="splendor-mail"></a><p>buy 99</p>',
        f"{HEADERS}<div id=splendor-mail>buy 99</div><p>buy 17</p>",
        f"<p>buy 17</p>{HEADERS}<blockquote><div id=splendor-mail>x</div></blockquote><p>buy 99</p>",
        "<pre>&gt; buy 99\nbuy 17</pre>",
        '<div style="white-space: pre-wrap">buy 17\n&gt; buy 99</div>',
        '<img src="data:image/png;base64,' + "A" * 3_000_000 + '">buy 17',
        "buy 17<p>&#" + "1" * 5000,
    ],
    ids=lambda markup: markup[:60],
)
def test_only_what_the_sender_typed_is_read(own_lines, markup):
    assert own_lines(markup, "text/html") == ["buy 17"]


def test_a_bracket_that_opens_no_tag_is_text(own_lines):
    assert own_lines("say I <3 rubies &amp; gold", "text/html") == ["say I <3 rubies & gold"]
