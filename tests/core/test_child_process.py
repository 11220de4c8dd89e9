"""A child process that hangs, dies or lies idle is replaced, and sends back only plain values."""

import os
import time

import pytest

from games.core import child_process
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


def test_an_idle_child_is_ended_and_the_next_call_gets_a_new_one(monkeypatch):
    monkeypatch.setattr(child_process, "IDLE_SECONDS", 0)
    idle = run_in_subprocess(os.getpid, timeout=60)
    child_process._own_child()._idle_timer.join()
    with pytest.raises(ProcessLookupError):
        os.kill(idle, 0)
    assert run_in_subprocess(os.getpid, timeout=60) != idle


def test_a_result_that_would_load_numpy_is_refused():
    with pytest.raises(TypeError, match="plain values"):
        run_in_subprocess(eval, "[__import__('numpy').float32(1)]", timeout=60)


def test_what_a_function_prints_does_not_spoil_its_result():
    assert run_in_subprocess(eval, "print('noise', flush=True) or 7", timeout=60) == 7
