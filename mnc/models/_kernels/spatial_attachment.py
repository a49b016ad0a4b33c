"""The search of each node's sphere of influence for the newcomers that link to it."""

import math
from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel
from mnc.core.jit.draws import uniform


class Rule(NamedTuple):
    """When a newcomer links to a node. `unit_ball` is the volume of a ball of radius 1."""

    p: float
    a1: float
    a2: float
    euclidean: bool
    unit_ball: float
    key: int


class Grid(NamedTuple):
    """The newcomers of an epoch, cell by cell. Cell c has the rows from starts[c] on."""

    nodes: np.ndarray
    points: np.ndarray
    starts: np.ndarray
    side: int


@kernel
def arcs_into(
    first: int,
    last: int,
    start: int,
    points: np.ndarray,
    in_degrees: np.ndarray,
    grid: Grid,
    rule: Rule,
) -> np.ndarray:
    """List the epoch's arcs into nodes first to last - 1, each packed as source << 32 | target."""
    arcs = [np.int64(0) for _ in range(0)]  # an empty list whose type numba can tell
    near, state = np.empty(len(grid.nodes), np.int64), np.empty(1, np.uint64)
    for u in range(first, last):
        # Node v arrives when v nodes are there, so v is also the time that sets the volumes.
        since, searching = max(start, u + 1), True
        while searching:
            # One search serves until the in-degree passes this ceiling.
            ceiling, searching = in_degrees[u] + in_degrees[u] // 2 + 2, False
            bound = min(1.0, (rule.a1 * ceiling + rule.a2) / since)
            for row in near[: _search(points, u, since, bound, grid, rule, near)]:
                v = grid.nodes[row]
                sphere = min(1.0, (rule.a1 * in_degrees[u] + rule.a2) / v)
                if _volume(points, u, grid.points, row, rule) >= sphere:
                    continue
                # The coin depends on the pair alone, so the order of the work changes nothing.
                arc = v << 32 | u
                state[0] = np.uint64(rule.key ^ arc * 0x2545F4914F6CDD1D)
                if uniform(state) < rule.p:
                    arcs.append(arc)
                    in_degrees[u] += 1
                    if in_degrees[u] > ceiling:
                        since, searching = v + 1, True
                        break
    return np.array(arcs)


@kernel
def _search(
    points: np.ndarray, u: int, since: int, volume: float, grid: Grid, rule: Rule, near: np.ndarray
) -> int:
    """Put the rows of the later newcomers in a ball around u into `near`, oldest first."""
    dimension, side, count = points.shape[1], grid.side, 0
    radius = (volume / rule.unit_ball) ** (1 / dimension)
    span = min(side, int(2 * radius * side) + 2)
    for offsets in range(span**dimension):
        cell = 0
        for axis in range(dimension - 1, -1, -1):
            lowest = math.floor((points[u, axis] - radius) * side)
            cell = cell * side + (lowest + offsets % span) % side
            offsets //= span
        for row in range(grid.starts[cell], grid.starts[cell + 1]):
            if grid.nodes[row] >= since and _volume(points, u, grid.points, row, rule) < volume:
                near[count] = grid.nodes[row] << 32 | row
                count += 1
    if count > 1:
        near[:count].sort()
    for i in range(count):
        near[i] &= 0xFFFFFFFF
    return count


@kernel
def _volume(points: np.ndarray, u: int, others: np.ndarray, row: int, rule: Rule) -> float:
    """Return the volume of the smallest ball around u that reaches another point."""
    square = 0.0
    for axis in range(points.shape[1]):
        gap = abs(points[u, axis] - others[row, axis])
        gap = min(gap, 1 - gap)
        square = square + gap * gap if rule.euclidean else max(square, gap * gap)
    volume, radius = rule.unit_ball, math.sqrt(square)
    for _ in range(points.shape[1]):
        volume *= radius
    return volume
