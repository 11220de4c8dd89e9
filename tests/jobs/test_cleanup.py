"""The periodic cleanup deletes the text of old mail."""

import pytest

from games.jobs.cleanup import clean_up
from games.models import IncomingMail, OutgoingMail
from tests.support.in_process import import_game, last_mail, reply

pytestmark = pytest.mark.django_db


def test_the_text_of_stored_mail_is_deleted_after_its_retention_time(clock, settings):
    import_game()
    reply(last_mail("ben"), "plan reserve 31")
    clock.skip(days=settings.KEEP_MAIL_DAYS - 1)
    clean_up()
    assert b"reserve 31" in bytes(IncomingMail.objects.get().raw)
    clock.skip(days=2)
    clean_up()
    assert bytes(IncomingMail.objects.get().raw) == b""
    assert OutgoingMail.objects.get(kind="receipt").details == {}
