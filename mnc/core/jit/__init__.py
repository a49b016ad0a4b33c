"""Building blocks for compiled kernels.

numba's cache misses an edit to a function that is called from another file. Every such function
therefore lives in this folder, and the Makefile clears the cache when the folder changes.
"""

from collections.abc import Callable
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a hot loop on first use, and keep it on disk.

    A running kernel cannot be interrupted, so call it on pieces of under a second.
    """
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
