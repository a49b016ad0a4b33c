"""The loops of `mnc.models._machinery.girg_sampler`, which explains the method."""

import math
from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import uniform

NODES_PER_CALL = 20_000
EDGES_PER_CALL = 1_000_000
# A shell is widened until it is expected to yield this many candidates.
CANDIDATES = 2.0


class Nodes(NamedTuple):
    """The nodes in order of layer and cell: their numbers, weights h and positions x."""

    names: np.ndarray
    h: np.ndarray
    x: np.ndarray


class Layers(NamedTuple):
    """The grid of each layer. Cells are numbered on from one layer to the next."""

    tops: np.ndarray  # a layer's largest weight
    levels: np.ndarray  # it has 2^level cells along each axis
    offsets: np.ndarray  # its first cell
    starts: np.ndarray  # a cell's first node
    spread: np.ndarray  # what a coordinate adds to a cell's place on the Z-order curve


class Rule(NamedTuple):
    """A pair is joined with probability ceiling · min(1, h·h'/(scale·r^d))^gamma."""

    scale: float
    ceiling: float
    gamma: float


@kernel
def sort_nodes(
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
def connect(
    first: int, nodes: Nodes, layers: Layers, rule: Rule, found: np.ndarray, state: np.ndarray
) -> tuple[int, int]:
    """Join nodes from `first` on to later ones. Return the number of edges and the next node."""
    names, h, x = nodes
    tops, levels, offsets, starts, spread = layers
    scale, ceiling, gamma = rule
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
