"""Runs a slow pure function in a child process, so that it does not hold the GIL that the mail threads need."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any, TypeVar, cast

Result = TypeVar("Result")

IDLE_SECONDS = 300.0  # then a child is ended, to free its memory
_USUAL_NICENESS = 5
_HEAVY_PACKAGES = ("numpy", "numba", "llvmlite")
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}  # or numpy starts one for each core
_this_thread = threading.local()


def run_in_subprocess(
    function: Callable[..., Result], *args: object, timeout: float, progress: Callable[..., None] | None = None
) -> Result:
    """Return `function(*args)`. With `progress`, the function gets one more argument, which calls `progress` here.

    Each thread reuses one child, which ends with its parent, or when it has been idle for IDLE_SECONDS. Raises
    ChildProcessError if the child dies, and TimeoutError, after killing it, if it neither finishes nor reports progress
    for `timeout` seconds.
    """
    return cast(Result, _own_child().run(function, args, timeout, progress))


def end_child() -> None:
    """End this thread's child, if it has one, to free its memory."""
    _own_child().end()


def set_child_niceness(niceness: int) -> None:
    """Set how far below this process's priority the children are that this thread starts from now on."""
    _own_child().niceness = niceness


def _own_child() -> "_Child":
    if not hasattr(_this_thread, "child"):
        _this_thread.child = _Child()
    return cast(_Child, _this_thread.child)


class _Child:
    """One thread's child process, which is started when it is needed."""

    def __init__(self) -> None:
        self.niceness = _USUAL_NICENESS
        self._process: subprocess.Popen[bytes] | None = None
        self._idle_timer: threading.Timer | None = None
        atexit.register(self.end)

    def run(
        self, function: Callable[..., Any], args: object, timeout: float, progress: Callable[..., None] | None
    ) -> Any:
        if self._idle_timer:
            self._idle_timer.cancel()
            self._idle_timer.join()  # it may be ending the child just now
        process = self._running_process()
        assert process.stdin
        try:
            _send(process.stdin, (function, args, progress is not None))
            while True:
                done, value = _receive(process, timeout)
                if done:
                    self._idle_timer = _start_timer(IDLE_SECONDS, self.end)
                    return value
                if progress:
                    progress(*value)
        except BaseException as error:
            self.end()
            if isinstance(error, EOFError | BrokenPipeError):
                raise ChildProcessError("the child process ended") from error
            raise

    def end(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()

    def _running_process(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(self.niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            )
        return self._process


class _PlainUnpickler(pickle.Unpickler):
    """Refuses a value such as a numpy float, which would load its library into this process for good."""

    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] in _HEAVY_PACKAGES:
            raise TypeError(f"a child process must return plain values, not one that needs {module}.{name}")
        return super().find_class(module, name)


def _receive(process: subprocess.Popen[bytes], timeout: float) -> tuple[bool, Any]:
    """Read one message. A timer kills a child that is late, because not every system can poll a pipe."""
    assert process.stdout
    late = threading.Event()

    def kill() -> None:
        late.set()
        process.kill()

    timer = _start_timer(timeout, kill)
    try:
        return cast(tuple[bool, Any], _PlainUnpickler(process.stdout).load())
    except (EOFError, pickle.UnpicklingError):
        if late.is_set():
            raise TimeoutError(f"the child process gave no answer in {timeout:g} s") from None
        raise
    finally:
        timer.cancel()


def _start_timer(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _send(pipe: IO[bytes], value: Any) -> None:
    pickle.dump(value, pipe)
    pipe.flush()


def _end_with_parent(parent: int) -> None:
    """Run in the child. If the parent is killed, a long search would otherwise go on until it has a result to send."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(0)


def _serve(niceness: int) -> None:
    """Run in the child: read calls from stdin, and write their progress and results to stdout."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    out, sys.stdout = sys.stdout.buffer, sys.stderr  # so that a library that prints cannot spoil a message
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
        _serve(int(sys.argv[1]))
