"""The gradient steps of UMAP."""

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import below

PUSHES_PER_PULL = 5
LONGEST_STEP = np.float32(4)
# Powers are slow, so forces are looked up by the leading bits of the squared distance.
DROPPED_BITS = 16


def tabulated_squares() -> np.ndarray:
    """Return the squared distance that each entry of a table of forces stands for."""
    infinity = np.float32(np.inf).view(np.uint32)
    middles = np.arange(1 << (DROPPED_BITS - 1), infinity, 1 << DROPPED_BITS, dtype=np.uint32)
    return middles.view(np.float32).astype(float)


@kernel
def pull_and_push(
    places: np.ndarray,
    tails: np.ndarray,
    heads: np.ndarray,
    pull: np.ndarray,
    push: np.ndarray,
    rate: np.float32,
    state: np.ndarray,
) -> None:
    """Pull the ends of each edge together, and push its tail away from a few random points."""
    # Unsigned indices skip a sign check.
    dim, others = np.uint64(places.shape[1]), np.empty(1 + PUSHES_PER_PULL, np.uint64)
    forces = np.empty(1 + PUSHES_PER_PULL, np.float32)
    for edge in range(len(tails)):
        i = np.uint64(tails[edge])
        # All six forces come before any move, so that the processor works on them at once.
        for r in range(1 + PUSHES_PER_PULL):
            others[r] = below(state, len(places)) if r else heads[edge]
            square = np.float32(0)
            for d in range(dim):
                gap = places[i, d] - places[others[r], d]
                square += gap * gap
            entry = np.float32(square).view(np.uint32) >> np.uint32(DROPPED_BITS)
            forces[r] = push[entry] if r else pull[entry]
        for d in range(dim):
            here, moved = places[i, d], np.float32(0)
            for r in range(1 + PUSHES_PER_PULL):
                step = forces[r] * (here - places[others[r], d])
                step = rate * min(max(step, -LONGEST_STEP), LONGEST_STEP)
                moved += step
                if not r:
                    places[others[0], d] -= step
            places[i, d] = here + moved
