"""The draw behind the Chung-Lu hypergraph, which the model and its null tests share."""

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import below


@kernel
def draw_members(n: int, sizes: np.ndarray, stubs: np.ndarray, state: np.ndarray) -> np.ndarray:
    """Fill hyperedges with different nodes from `stubs`, which lists a node once per degree."""
    members, last_edge = np.zeros(sizes.sum(), np.int64), np.zeros(n, np.int64)
    filled = 0
    for e in range(len(sizes)):
        end = filled + sizes[e]
        while filled < end:
            v = stubs[below(state, len(stubs))]
            if last_edge[v] != e + 1:
                last_edge[v], members[filled] = e + 1, v
                filled += 1
    return members
