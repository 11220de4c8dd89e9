"""What a push or a webhook says of a game with a module."""

import pytest
from django.utils import timezone

from games.channels.summary import summarize
from games.models import OutgoingMail
from games.notices.channel import NoticeContext
from tests.support.cases import history_of, lines_of
from tests.support.in_process import import_game

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]


def lines_after(module, is_wanted, later=0):
    """Return the lines about the turn after the first move that is wanted, or `later` moves after that."""
    record, played = next(
        (record, played)
        for record in lines_of("expansions/games")
        if record["rules"].endswith(module) and record["players"] == 3
        for played, state in enumerate(history_of(record).states)
        if is_wanted(state)
    )
    loaded = import_game(record, played + later)
    row = OutgoingMail.objects.filter(kind="turn").latest("pk")
    return summarize(NoticeContext(row, row.player, timezone.now(), loaded, loaded.seat(row.seat_id))).lines


def test_a_city_that_was_met_is_told_and_so_is_the_last_round_to_each_later_player():
    warning = "This is the last round. Without a city, no score can win."
    next_player, last_player = (lines_after("cities", lambda state: state.met(0), later) for later in (0, 1))
    assert "That met city" in next_player[0] and next_player[1] == warning == last_player[1]


def test_a_post_that_was_opened_is_told():
    assert "That opened post" in lines_after("posts", lambda state: state.met(0))[0]
