"""Draws the edges of a GIRG exactly, without looking at every pair.

Nodes go into layers whose weights double, and each layer is sorted along a Z-order curve, on
which a cell of any size is one run. Each node visits its own layer and the lighter ones in shells
of growing distance. In a shell it skips ahead at a rate that bounds the probability there, and
keeps the node reached with its true probability over that bound.
"""

import numpy as np

from mnc.core.arguments import check_edge_count
from mnc.core.notices import progress
from mnc.core.seeds import Seed, kernel_state
from mnc.models._kernels.girg import EDGES_PER_CALL, Layers, Nodes, Rule, connect, sort_nodes


def sample_edges(
    weights: np.ndarray,
    positions: np.ndarray,
    scale: float,
    ceiling: float,
    gamma: float,
    seed: Seed,
) -> np.ndarray:
    """Join each pair with probability ceiling · min(1, h·h'/(scale·r^d))^gamma.

    Weights are positive and `positions` is n × d in [0, 1). With d = 0 and gamma = 1 it is the IRG.
    """
    (n, d), state = positions.shape, kernel_state(seed)
    pieces = [np.empty((0, 2), np.int32)]
    if n < 2:
        return pieces[0]
    exponents = np.frexp(weights)[1]
    layers = exponents.max() - exponents
    sizes = np.bincount(layers)
    layers, sizes = (np.cumsum(sizes > 0) - 1)[layers], sizes[sizes > 0]
    # About one node to a cell of the finest grid.
    levels = np.frexp(sizes)[1].astype(np.int64) // d if d else np.zeros_like(sizes)
    offsets = np.append(0, np.cumsum(1 << d * levels))
    spread = _spread_bits(int(levels.max()) if d > 1 else 0, d)
    positions = np.ascontiguousarray(positions)
    order, starts, tops = sort_nodes(weights, positions, layers, levels, offsets, spread)
    nodes = Nodes(order, weights[order], positions.take(order, axis=0))
    grids = Layers(tops, levels, offsets, starts, spread)
    rule = Rule(float(scale), float(ceiling), float(gamma))
    # The room for one more node's edges is never short, so no draw is ever thrown away.
    found, done, total = np.empty((EDGES_PER_CALL + n, 2), np.int32), 0, 0
    with progress(None, "drawing edges", total=n) as bar:
        while done < n:
            count, stop = connect(done, nodes, grids, rule, found, state)
            pieces.append(found[:count].copy())
            bar.update(stop - done)
            done, total = stop, total + count
            check_edge_count(total)
    return np.concatenate(pieces)


def _spread_bits(level: int, d: int) -> np.ndarray:
    """List the numbers below 2^level with their bits d places apart, ready to interleave."""
    bits = np.arange(level)
    return (np.arange(1 << level)[:, None] >> bits & 1) @ (1 << d * bits)
