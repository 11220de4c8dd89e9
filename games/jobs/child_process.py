"""Running a pure function in a child process, where it holds no lock that a mail thread needs."""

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
    function: Callable[..., Result], *args: object, progress: Callable[..., None] | None = None
) -> Result:
    """`function(*args)`; with `progress`, the function gets a last argument that calls it here.

    Each thread keeps one child, which ends when its parent does. Raises ChildProcessError.
    """
    child = _child()
    assert child.stdin and child.stdout
    try:
        _send(child.stdin, (function, args, progress is not None))
        while True:
            done, value = pickle.load(child.stdout)
            if done:
                return cast(Result, value)
            if progress:
                progress(*value)
    except BaseException as problem:
        _end(child)
        if isinstance(problem, EOFError | OSError):
            raise ChildProcessError("the thinking process ended") from problem
        raise


def _child() -> subprocess.Popen[bytes]:
    child: subprocess.Popen[bytes] | None = getattr(_children, "child", None)
    if child is None or child.poll() is not None:
        path = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        child = _children.child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | path
        )
        atexit.register(_end, child)
    return child


def _end(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()


def _send(pipe: IO[bytes], value: Any) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    out = sys.stdout.buffer
    while True:
        function, args, reports = pickle.load(sys.stdin.buffer)
        progress = (lambda *value: _send(out, (False, value)),) if reports else ()
        _send(out, (True, function(*args, *progress)))


if __name__ == "__main__":
    import signal
    from contextlib import suppress

    for ending in (signal.SIGINT, signal.SIGTERM):  # the parent finishes the work in hand, and then ends us
        signal.signal(ending, signal.SIG_IGN)
    with suppress(EOFError, BrokenPipeError):
        _serve()
