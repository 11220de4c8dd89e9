"""Fixtures for the tests of tournaments."""

from collections import defaultdict

import pytest

from games.bots.greedy import greedy_move
from games.notices.channel import CHANNELS
from games.pairing import swiss


@pytest.fixture(autouse=True)
def _in_one_process(monkeypatch):
    """Pair and play stand-ins here, since a child process for each takes seconds."""
    monkeypatch.setattr("games.jobs.tournaments._pair_round", swiss.pair_round)
    monkeypatch.setattr("games.jobs.bot_moves.run_in_subprocess", lambda _choose, view, *_args, **_: greedy_move(view))


@pytest.fixture
def sent(monkeypatch):
    """Skip composing mail, which takes most of a test's time, and return the kinds that each name was sent."""
    kinds = defaultdict(list)

    def send(context):
        kinds[context.player.name].append(context.row.kind)
        return ""

    monkeypatch.setattr(CHANNELS["mail"], "send", send)
    return kinds
