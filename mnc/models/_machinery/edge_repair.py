"""Makes randomly paired half-edges simple, without changing any degree."""

import numpy as np

from mnc.core.jit.pair_set import new_pair_set
from mnc.core.seeds import Seed, kernel_state
from mnc.models._kernels.switches import Faults, mark_simple_edges, repair_pass


def repair(
    edges: np.ndarray,
    *,
    seed: Seed,
    passes: int = 200,
    present: np.ndarray | None = None,
    layers: np.ndarray | None = None,
    sides: np.ndarray | None = None,
    wander: bool = False,
) -> np.ndarray:
    """Switch each loop and repeat with a random edge, in place. Return the rows that stay bad.

    `present` is the pair set of edges placed earlier, and gains the good rows. `layers` holds the
    row numbers that cut `edges` into blocks, from 0 to m: switches stay within a block. An edge
    whose ends have the same value in `sides` is as bad as a loop. With `wander`, a switch that
    mends only one end is made too, which moves the fault off hubs that are nearly full.
    """
    present = new_pair_set(len(edges)) if present is None else present
    layers = np.array([0, len(edges)]) if layers is None else layers
    state = kernel_state(seed)
    if sides is None:
        sides = np.arange(int(edges.max(initial=0)) + 1)
        simple = mark_simple_edges(edges, present, False)
    else:
        simple = sides[edges[:, 0]] != sides[edges[:, 1]]
        simple[simple] = mark_simple_edges(edges[simple], present, False)
    bad = np.flatnonzero(~simple)
    block = np.searchsorted(layers, bad, side="right") - 1
    for _ in range(passes):
        if len(bad) == 0:
            break
        faults = Faults(bad, layers[block], layers[block + 1], simple)
        repair_pass(edges, present, faults, sides, wander, state)
        still = ~simple[bad]
        bad, block = bad[still], block[still]
    return bad
