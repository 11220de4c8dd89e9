"""A second tap changes nothing on the pages that only a mail about the daily puzzle leads to."""

import pytest
from django.test import Client

from games.puzzles import invitations, links
from tests.support.in_process import last_mail, run_due_tasks
from tests.support.puzzles import subscriber
from tests.support.scenarios import link_in
from tests.web.test_every_form import AS_A_BROWSER, rolled_back_forms, tap_each_twice  # noqa: F401


@pytest.mark.sqlite_only
@pytest.mark.usefixtures("rolled_back_forms")
def test_a_second_tap_changes_nothing_behind_the_mailed_links():
    ada = subscriber()
    invitations.request_on_page("ben@example.org", "test")
    run_due_tasks()
    pages = [link_in(last_mail("ada"), "/puzzles/mailed/"), link_in(last_mail("ben"), "/puzzles/"), links.stop(ada)]
    acted = tap_each_twice([(Client(**AS_A_BROWSER), pages)], only=("puzzles/", "^puzzles/"))
    assert acted >= {"puzzles/mailed/<slug:token>/", "puzzles/daily/", "^puzzles/(?P<token>[A-Za-z2-7]{44})/$"}
