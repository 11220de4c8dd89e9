import pytest

from games.mail.parse import parse_mail


@pytest.fixture
def own():
    """The lines, without the blank ones, that are read from a body of one part."""

    def lines_of(body, content_type="text/plain; charset=utf-8"):
        data = body if isinstance(body, bytes) else body.encode()
        letter = parse_mail(f"From: robin@example.net\r\nContent-Type: {content_type}\r\n\r\n".encode() + data)
        return [line for line in next(letter.reply_texts()) if line]

    return lines_of
