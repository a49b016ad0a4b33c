"""The forces of the layout of large graphs. Lengths are in mean spacings of the nodes."""

import functools

import numpy as np

from mnc.core.jit import kernel

# A cell acts as one body on points that are further away than its diagonal times this.
OPENING = 0.8
# Below this distance a push stops growing, so that a close pair is not thrown apart.
SOFTENING = 0.3
# So many consecutive points share one walk through the tree.
BUNCH = 16
X, Y, MASS, COUNT, REACH = range(5)


@kernel
def z_order(places: np.ndarray) -> np.ndarray:
    """Interleave the 16 bits of each column and row, so that sorting keeps near points together."""
    codes = np.zeros(len(places), np.int64)
    for i in range(len(places)):
        for bit in range(16):
            codes[i] |= ((places[i, 0] >> bit & 1) + 2 * (places[i, 1] >> bit & 1)) << 2 * bit
    return codes


@kernel
def _tree(xy: np.ndarray, mass: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the cells, where cell c has the halves 2c and 2c + 1, and their boxes' corners."""
    leaves = BUNCH
    while leaves < len(xy):
        leaves *= 2
    cells = np.zeros((2 * leaves, 5))
    low, high = np.zeros((2 * leaves, 2)), np.zeros((2 * leaves, 2))
    for i in range(len(xy)):
        cells[leaves + i, MASS], cells[leaves + i, COUNT] = mass[i], 1
        for axis in range(2):
            cells[leaves + i, axis] = low[leaves + i, axis] = high[leaves + i, axis] = xy[i, axis]
    for c in range(leaves - 1, 0, -1):
        a, b = 2 * c, 2 * c + 1
        if cells[a, COUNT]:
            cells[c, MASS] = cells[a, MASS] + cells[b, MASS]
            cells[c, COUNT] = cells[a, COUNT] + cells[b, COUNT]
            share, b = cells[b, MASS] / cells[c, MASS], b if cells[b, COUNT] else a
            for axis in range(2):
                cells[c, axis] = cells[a, axis] + share * (cells[b, axis] - cells[a, axis])
                low[c, axis] = min(low[a, axis], low[b, axis])
                high[c, axis] = max(high[a, axis], high[b, axis])
                cells[c, REACH] += (OPENING * (high[c, axis] - low[c, axis])) ** 2
    return cells, low, high


@functools.partial(kernel, fastmath=True)
def _pushes(point: np.ndarray, bodies: np.ndarray, count: int, out: np.ndarray) -> None:
    x, y = np.float32(point[0]), np.float32(point[1])
    far_x = far_y = near_x = near_y = np.float32(0)
    for j in range(count):
        dx, dy = x - bodies[X, j], y - bodies[Y, j]
        inverse = np.float32(1) / (dx * dx + dy * dy + np.float32(SOFTENING**2))
        far, near = bodies[MASS, j] * inverse, bodies[COUNT, j] * inverse * inverse
        far_x, far_y = far_x + far * dx, far_y + far * dy
        near_x, near_y = near_x + near * dx, near_y + near * dy
    out[0], out[1], out[2], out[3] = far_x, far_y, near_x, near_y


@kernel
def repulsion(xy: np.ndarray, mass: np.ndarray) -> np.ndarray:
    """Sum the pushes on points that are in z-order, by Barnes and Hut's method.

    Two columns hold the push that falls off as mass / distance, and two that as 1 / distance³.
    """
    cells, low, high = _tree(xy, mass)
    leaves = len(cells) // 2
    pushes, bodies = np.empty((len(xy), 4)), np.empty((4, leaves), np.float32)
    for first in range(0, len(xy), BUNCH):
        home, c, count = (leaves + first) // BUNCH, 1, 0
        while c:
            dx = max(low[home, X] - cells[c, X], cells[c, X] - high[home, X], 0.0)
            dy = max(low[home, Y] - cells[c, Y], cells[c, Y] - high[home, Y], 0.0)
            if dx * dx + dy * dy < cells[c, REACH]:
                c *= 2
                continue
            for column in range(4):
                bodies[column, count] = cells[c, column]
            count += 1
            while c & 1:  # Climb out of second halves. Above the root is 0.
                c //= 2
            c += c > 0
        for i in range(first, min(first + BUNCH, len(xy))):
            _pushes(xy[i], bodies, count, pushes[i])
    return pushes


@kernel
def attraction(
    xy: np.ndarray, starts: np.ndarray, neighbours: np.ndarray, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the pull on each node, and its edges' stiffness. A long edge pulls no harder."""
    pull, stiffness = np.empty((len(xy), 2)), np.empty((len(xy), 1))
    for i in range(len(xy)):
        x = y = total = 0.0
        for e in range(starts[i], starts[i + 1]):
            dx, dy = xy[neighbours[e], 0] - xy[i, 0], xy[neighbours[e], 1] - xy[i, 1]
            spring = weights[e] / np.sqrt(dx * dx + dy * dy + 1)
            x, y, total = x + spring * dx, y + spring * dy, total + spring
        pull[i, 0], pull[i, 1], stiffness[i, 0] = x, y, total
    return pull, stiffness
