"""What the benchmarks share: side-by-side timing in one run, and one line per result."""

import time
from collections.abc import Callable
from typing import Any


def seconds(job: Callable[[], Any], *, repeats: int = 3) -> tuple[float, Any]:
    """Return the best CPU time and the result. A job of over five seconds runs once."""
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        result = job()
        best = min(best, time.process_time() - start)
        if best > 5:
            break
    return best, result


def compare(
    job: str,
    ours: Callable[[], Any],
    peers: dict[str, Callable[[], Any]],
    *,
    target: float,
    same: Callable[[Any, Any], bool] | None = None,
) -> None:
    """Print how many times as fast as each peer mnc is. `same` checks that the results agree."""
    ours()  # compiles
    our_time, our_result = seconds(ours)
    for name, peer in peers.items():
        peer_time, peer_result = seconds(peer)
        assert same is None or same(our_result, peer_result), f"{job}: {name} disagrees"
        row(job, name, peer_time, our_time, target=target)


def row(job: str, peer: str, peer_time: float, our_time: float, *, target: float) -> None:
    """Print one result. A peer that runs in another environment reports its own time."""
    ratio = peer_time / our_time
    verdict = "met" if ratio >= target else "MISSED"
    print(
        f"| {job} | {peer} | {peer_time:.3g} s | {our_time:.3g} s | {ratio:.3g}× "
        f"| {target:g}×, {verdict} |",
        flush=True,
    )
