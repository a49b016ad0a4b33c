"""Draws the edges of a GIRG exactly, without looking at every pair.

Nodes go into layers whose weights double, and each layer is sorted along a Z-order curve, on
which a cell of any size is one run. Each node visits its own layer and the lighter ones in shells
of growing distance. In a shell it skips ahead at a rate that bounds the probability there, and
keeps the node reached with its true probability over that bound.
"""

import math

import numpy as np

from mnc.core.arguments import check_edge_count
from mnc.core.jit import kernel
from mnc.core.jit.draws import uniform
from mnc.core.notices import progress
from mnc.core.seeds import Seed, kernel_state

NODES_PER_CALL = 20_000
EDGES_PER_CALL = 1_000_000
# A shell is widened until it is expected to yield this many candidates.
CANDIDATES = 2.0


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
    order, starts, tops = _sort(weights, positions, layers, levels, offsets, spread)
    nodes = order, weights[order], positions.take(order, axis=0)
    rule, grids = (float(scale), float(ceiling), float(gamma)), (levels, offsets, starts, spread)
    # The room for one more node's edges is never short, so no draw is ever thrown away.
    found, done, total = np.empty((EDGES_PER_CALL + n, 2), np.int32), 0, 0
    with progress(None, "drawing edges", total=n) as bar:
        while done < n:
            count, stop = _connect(done, *nodes, tops, *grids, *rule, found, state)
            pieces.append(found[:count].copy())
            bar.update(stop - done)
            done, total = stop, total + count
            check_edge_count(total)
    return np.concatenate(pieces)


def _spread_bits(level: int, d: int) -> np.ndarray:
    """List the numbers below 2^level with their bits d places apart, ready to interleave."""
    bits = np.arange(level)
    return (np.arange(1 << level)[:, None] >> bits & 1) @ (1 << d * bits)


@kernel
def _sort(
    weights: np.ndarray,
    positions: np.ndarray,
    layers: np.ndarray,
    levels: np.ndarray,
    offsets: np.ndarray,
    spread: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Order nodes by layer, then cell. Also give each cell's start and each layer's top weight."""
    n, d = positions.shape
    cells, starts = np.empty(n, np.int32), np.zeros(offsets[-1] + 1, np.int32)
    tops = np.zeros(len(levels))
    for v in range(n):
        layer = layers[v]
        tops[layer] = max(tops[layer], weights[v])
        cells[v] = offsets[layer]
        for axis in range(d):
            index = int(positions[v, axis] * (1 << levels[layer]))
            cells[v] += spread[index] << axis if d > 1 else index
    for cell in cells:
        starts[cell] += 1
    for k in range(offsets[-1]):
        starts[k + 1] += starts[k]
    order = np.empty(n, np.int32)
    for v in range(n):
        starts[cells[v]] -= 1
        order[starts[cells[v]]] = v
    return order, starts, tops


@kernel
def _cover(
    x: np.ndarray, u: int, volume: float, level: int, spread: np.ndarray, runs: np.ndarray
) -> int:
    """Write disjoint runs of cells that hold all points with r^d ≤ volume around u. Count them."""
    d, cells = x.shape[1], 1 << level
    if volume * (1 << d) >= 1 or level == 0:
        runs[0, 0], runs[0, 1] = 0, 1 << d * level
        return 1
    radius = 1e-15 + (volume if d == 1 else volume ** (1 / d))
    if d == 1:
        low, high = math.floor((x[u, 0] - radius) * cells), int((x[u, 0] + radius) * cells)
        first = low & (cells - 1)
        last = first + min(high - low + 1, cells)
        runs[0, 0], runs[0, 1], runs[1, 0], runs[1, 1] = first, min(last, cells), 0, last - cells
        return 1 + (last > cells)
    merged = 1
    while cells * radius > 0.999:  # At most three cells along each axis.
        cells, merged = cells >> 1, merged << d
    count, runs[0, 0] = 1, 0
    for axis in range(d):
        low, high = math.floor((x[u, axis] - radius) * cells), int((x[u, axis] + radius) * cells)
        across = min(high - low + 1, cells)
        for step in range(across - 1, -1, -1):
            bits = spread[(low + step) & (cells - 1)] << axis
            for run in range(count):
                runs[step * count + run, 0] = runs[run, 0] + bits * merged
        count *= across
    for run in range(count):
        runs[run, 1] = runs[run, 0] + merged
    return count


@kernel
def _connect(
    first: int,
    names: np.ndarray,
    h: np.ndarray,
    x: np.ndarray,
    tops: np.ndarray,
    levels: np.ndarray,
    offsets: np.ndarray,
    starts: np.ndarray,
    spread: np.ndarray,
    scale: float,
    ceiling: float,
    gamma: float,
    found: np.ndarray,
    state: np.ndarray,
) -> tuple[int, int]:
    """Join nodes from `first` on to later ones. Return the number of edges and the next node."""
    n, d = x.shape
    runs, whole = np.empty((27, 2), np.int64), 0.5**d
    count, u, own = 0, first, 0
    # One exponential clock serves every run: what a run leaves of it is again exponential.
    clock = -math.log(1 - uniform(state))
    while u < min(n, first + NODES_PER_CALL) and count < EDGES_PER_CALL:
        while starts[offsets[own + 1]] <= u:
            own += 1
        pull = h[u] / scale
        for layer in range(own, len(tops)):
            offset, reach = offsets[layer], pull * tops[layer]
            size = starts[offsets[layer + 1]] - starts[offset]
            # A shell holds the nodes with inner < r^d ≤ outer.
            inner, outer = -1.0, reach if d else whole
            bound = ceiling if d else ceiling * min(1.0, reach)
            while bound > 0:
                rate = -math.log1p(-bound) if bound < 1 else 0.0
                for run in range(_cover(x, u, outer, levels[layer], spread, runs)):
                    v = max(u + 1, starts[offset + runs[run, 0]])
                    stop = starts[offset + runs[run, 1]]
                    while v < stop:
                        if bound < 1:
                            if clock >= rate * (stop - v):
                                clock -= rate * (stop - v)
                                break
                            v = min(v + int(clock / rate), stop - 1)
                            clock = -math.log(1 - uniform(state))
                        r = 0.0
                        for axis in range(d):
                            gap = abs(x[u, axis] - x[v, axis])
                            r = max(r, min(gap, 1 - gap))
                        volume = r if d == 1 else r * r if d == 2 else r * r * r if d else 1.0
                        certain = pull * h[v]
                        joined = (inner < volume) & (volume <= certain)
                        if gamma < math.inf and inner < volume <= outer and not joined:
                            joined = uniform(state) * bound < ceiling * (certain / volume) ** gamma
                        found[count, 0], found[count, 1] = names[u], names[v]
                        count += joined
                        v += 1
                if outer >= whole or gamma == math.inf:
                    break
                inner, bound = outer, ceiling * (reach / outer) ** gamma
                outer = max(3 * inner, CANDIDATES * whole / (size * bound))
        u += 1
    return count, u
