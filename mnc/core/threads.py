"""Runs kernels side by side. They release the interpreter's lock, so threads use every core."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# Each thread needs working memory of its own.
MAX_THREADS = 8


def side_by_side(function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Yield a function's results in the order of the items, however many cores share them.

    The threads end with the loop, so a process that is forked later misses none.
    """
    if len(items) < 2:
        yield from map(function, items)
        return
    import joblib  # Its own pool looks for results only every 10 ms.

    threads = min(joblib.cpu_count(), MAX_THREADS)
    begun: deque[Future[R]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            begun.append(pool.submit(function, item))
            # Running only a little ahead bounds the memory, and the wait after an interrupt.
            if len(begun) == 2 * threads:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()
