"""Compiles the master bot's search in the background after an install, so that its first move need not."""

import logging
import threading

from django.conf import settings

from games.bots import analysis
from games.bots.master import cache
from games.core.child_process import end_child, run_in_subprocess, set_child_niceness

log = logging.getLogger(__name__)

_LOWEST_PRIORITY = 19
_TIMEOUT_SECONDS = 900.0


def warm_up_in_background() -> None:
    if settings.WARM_UP:
        threading.Thread(target=warm_up, name="warm-up", daemon=True).start()


def warm_up() -> None:
    if cache.cache_folder() is None:
        log.warning("no folder is writable for the master bot's compiled search, so each new process compiles it")
    elif not cache.is_compiled():
        set_child_niceness(_LOWEST_PRIORITY)
        try:
            run_in_subprocess(analysis.warm_up, timeout=_TIMEOUT_SECONDS)
        except (ChildProcessError, TimeoutError) as error:
            log.warning("the master bot's search was not compiled ahead of its first use: %s", error)
        finally:
            end_child()
