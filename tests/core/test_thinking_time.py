"""Short searches run in a child process, and no caller can hold up the others."""

import os

from games.core.thinking_time import think


def test_a_search_runs_in_another_process(db):
    assert think(os.getpid, player=None) != os.getpid()
