"""The decorator that compiles a function with numba, on its first call, and keeps the result on disk.

The functions of the rules, the features and the tree allocate nothing, so that training can run them on a GPU too.
"""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from .cache import cache_folder

Integers = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float32]
_Function = TypeVar("_Function", bound=Callable[..., Any])

if _folder := cache_folder():
    os.environ["NUMBA_CACHE_DIR"] = str(_folder)
    numba.config.reload_config()  # type: ignore[no-untyped-call]


def compiled(function: _Function) -> _Function:
    """Compile a function that Python calls. There is no fast math, so that every processor rounds alike."""
    return cast(_Function, numba.njit(cache=_folder is not None, error_model="numpy")(function))


def helper(function: _Function) -> _Function:
    """Compile a function into the compiled functions that call it. That is quicker than compiling it on its own."""
    return numba.extending.register_jitable(error_model="numpy")(function)
