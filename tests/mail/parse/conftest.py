"""The fixture that the parser's tests share."""

import pytest

from games.mail.parse import parse_mail


@pytest.fixture
def own_lines():
    """Return a function that parses a one-part mail with the given body, and returns the sender's non-blank lines."""

    def lines_of(body, content_type="text/plain; charset=utf-8"):
        data = body if isinstance(body, bytes) else body.encode()
        mail = parse_mail(f"From: robin@example.net\r\nContent-Type: {content_type}\r\n\r\n".encode() + data)
        return [line for line in next(mail.reply_texts()) if line]

    return lines_of
