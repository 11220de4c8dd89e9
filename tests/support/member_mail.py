"""Replies to a mail of a club or a tournament inside the test's process."""

from .in_process import mails, reply

ANSWER = "club-answer"


def answer_to(mail, text, **headers):
    """Reply to the mail, and return the one answer that the member gets."""
    before = len(mails(mail.to, ANSWER))
    reply(mail, text, **headers)
    (answer,) = mails(mail.to, ANSWER)[before:]
    return answer
