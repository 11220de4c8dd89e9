"""Runs a slow pure function in a child process, so that it does not hold the GIL that the mail threads need."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, TypeVar, cast

Result = TypeVar("Result")
_children = threading.local()


def run_in_subprocess(
    function: Callable[..., Result], *args: object, timeout: float, progress: Callable[..., None] | None = None
) -> Result:
    """Return `function(*args)`. With `progress`, the function gets one more argument, which calls `progress` here.

    Each thread reuses one child, which ends with its parent. Raises ChildProcessError if the child dies, and
    TimeoutError, after killing it, if it neither finishes nor reports progress for `timeout` seconds.
    """
    child = _get_child()
    assert child.stdin
    try:
        _send(child.stdin, (function, args, progress is not None))
        while True:
            done, value = _receive(child, timeout)
            if done:
                return cast(Result, value)
            if progress:
                progress(*value)
    except BaseException as error:
        _kill_child(child)
        if isinstance(error, EOFError | BrokenPipeError):
            raise ChildProcessError("the child process ended") from error
        raise


def end_child() -> None:
    """End this thread's child, if it has one, to free its memory."""
    if child := vars(_children).pop("child", None):
        _kill_child(child)


def _receive(child: subprocess.Popen[bytes], timeout: float) -> tuple[bool, Any]:
    """Read one message. A timer kills a child that is late, because not every system can poll a pipe."""
    assert child.stdout
    late = threading.Event()

    def kill() -> None:
        late.set()
        child.kill()

    timer = threading.Timer(timeout, kill)
    timer.daemon = True
    timer.start()
    try:
        return cast(tuple[bool, Any], pickle.load(child.stdout))
    except (EOFError, pickle.UnpicklingError):
        if late.is_set():
            raise TimeoutError(f"the child process gave no answer in {timeout:g} s") from None
        raise
    finally:
        timer.cancel()


def _get_child() -> subprocess.Popen[bytes]:
    """Return this thread's child process, starting one if it has none or the last one has ended."""
    child: subprocess.Popen[bytes] | None = getattr(_children, "child", None)
    if child is None or child.poll() is not None:
        path = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        child = _children.child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | path
        )
        atexit.register(_kill_child, child)
    return child


def _kill_child(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()


def _send(pipe: IO[bytes], value: Any) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _serve() -> None:
    """Run in the child: read calls from stdin, and write their progress and results to stdout."""
    if hasattr(os, "nice"):
        os.nice(5)
    out = sys.stdout.buffer
    while True:
        function, args, reports_progress = pickle.load(sys.stdin.buffer)
        progress = (lambda *value: _send(out, (False, value)),) if reports_progress else ()
        _send(out, (True, function(*args, *progress)))


if __name__ == "__main__":
    import signal
    from contextlib import suppress

    for signal_number in (signal.SIGINT, signal.SIGTERM):  # the parent finishes its task, and then kills this child
        signal.signal(signal_number, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        _serve()
