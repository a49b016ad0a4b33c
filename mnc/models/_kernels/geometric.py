"""The close pairs among points, and the components that they form as the radius grows."""

from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.union_find import find, union

LOOKUP_BINS = 1024


class Grid(NamedTuple):
    """Points in side × side cells. Cell c has the rows from ``starts[c]`` to ``starts[c + 1]``."""

    nodes: np.ndarray
    x: np.ndarray
    y: np.ndarray
    starts: np.ndarray
    side: int


@kernel
def into_cells(points: np.ndarray, side: int) -> Grid:
    """Sort points of the unit square by cell."""
    n = len(points)
    cells, starts = np.empty(n, np.int32), np.zeros(side * side + 1, np.int32)
    for v in range(n):
        cells[v] = int(points[v, 0] * side) * side + int(points[v, 1] * side)
        starts[cells[v]] += 1
    for cell in range(side * side):
        starts[cell + 1] += starts[cell]
    nodes, x, y = np.empty(n, np.int32), np.empty(n), np.empty(n)
    for v in range(n):
        row = starts[cells[v]] = starts[cells[v]] - 1
        nodes[row], x[row], y[row] = v, points[v, 0], points[v, 1]
    return Grid(nodes, x, y, starts, side)


@kernel
def close_pairs(
    grid: Grid,
    parent: np.ndarray,
    reach_squared: float,
    torus: bool,
    pairs: np.ndarray,
    squares: np.ndarray,
) -> int:
    """Fill in the pairs within reach and their squared lengths. Return how many, or -1 if full.

    Pairs inside the largest component of the union-find `parent` are left out.
    """
    nodes, x, y, starts, side = grid
    giant, found, wrap = np.argmin(parent), 0, 1.0 if torus else np.inf
    in_giant = np.empty(len(nodes), np.bool_)
    for u in range(len(nodes)):
        in_giant[u] = find(parent, np.int64(nodes[u])) == giant
    for u in range(len(nodes)):
        if in_giant[u]:
            continue
        row, column = int(x[u] * side), int(y[u] * side)
        left, right = column - 1 if column else side - 1, column + 1 if column + 1 < side else 0
        for near in range(row - 1, row + 2 if side > 1 else row):
            first = side * (near + side * ((near < 0) - (near == side)))
            # Three cells of a row lie together, though they may run over its end to its start.
            end, length = starts[first + side], starts[first + side] - starts[first]
            low, high = starts[first + left], starts[first + right + 1] + length * (right < left)
            if found + high - low >= len(squares):
                return -1
            for place in range(low, high):
                v = np.uint32(place - length * (place >= end))
                dx, dy = abs(x[u] - x[v]), abs(y[u] - y[v])
                dx, dy = min(dx, wrap - dx), min(dy, wrap - dy)
                square, slot = dx * dx + dy * dy, np.uint64(found)
                pairs[slot, 0], pairs[slot, 1], squares[slot] = nodes[u], nodes[v], square
                found += (square <= reach_squared) & ((v > u) | in_giant[v])
    return found


@kernel
def join_by_radius(
    parent: np.ndarray, pairs: np.ndarray, squares: np.ndarray, bounds: np.ndarray
) -> np.ndarray:
    """Join the pairs in `parent`, and return the largest component at each squared radius."""
    # Where to start looking for the first bound that reaches a square.
    scale, lookup = LOOKUP_BINS / max(bounds[-1], 1e-24), np.zeros(LOOKUP_BINS + 2, np.int32)
    for step in range(len(bounds)):
        lookup[int(bounds[step] * scale) + 1] += 1
    for place in range(LOOKUP_BINS):
        lookup[place + 1] += lookup[place]
    # A linked list of pairs per radius takes the place of sorting them by length.
    head, following = np.full(len(bounds), -1), np.empty(len(squares), np.int32)
    for pair in range(len(squares)):
        step = lookup[int(squares[pair] * scale)]
        while bounds[step] < squares[pair]:
            step += 1
        following[pair], head[step] = head[step], pair
    sizes, largest = np.empty(len(bounds), np.int64), -parent[np.argmin(parent)]
    for step in range(len(sizes)):
        pair = head[step]
        while pair >= 0 and largest < len(parent):
            largest = max(
                largest, union(parent, np.int64(pairs[pair, 0]), np.int64(pairs[pair, 1]))
            )
            pair = following[pair]
        sizes[step] = largest
    return sizes
