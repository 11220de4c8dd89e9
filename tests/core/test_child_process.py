"""A child process that hangs or dies raises an error, and is replaced."""

import os
import time

import pytest

from games.core.child_process import run_in_subprocess


def test_a_child_that_hangs_is_killed_and_the_next_call_gets_a_new_one():
    hanging = run_in_subprocess(os.getpid, timeout=60)
    with pytest.raises(TimeoutError):
        run_in_subprocess(time.sleep, 600, timeout=0.2)
    with pytest.raises(ProcessLookupError):
        os.kill(hanging, 0)
    assert run_in_subprocess(os.getpid, timeout=60) not in (hanging, os.getpid())


def test_a_child_that_dies_is_an_error():
    with pytest.raises(ChildProcessError):
        run_in_subprocess(os.kill, run_in_subprocess(os.getpid, timeout=60), 9, timeout=60)
