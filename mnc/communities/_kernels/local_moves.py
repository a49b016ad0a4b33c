"""The first phase of Louvain, tuned to skip the nodes that cannot want to move.

Lesson 5 builds the plain version, ``first_phase``, under "CNM, Louvain and Leiden".
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from mnc.core.jit import kernel

# A move must gain more than this share of the node's degree, or rounding could undo it forever.
ROUNDING = 1e-10


class Links(NamedTuple):
    """The `neighbours` of node v, and the `weights` to them, start at ``starts[v]``.

    Unsigned numbers spare the kernel a test for negative indices.
    """

    starts: np.ndarray
    neighbours: np.ndarray
    weights: np.ndarray
    degrees: np.ndarray


class _Phase(NamedTuple):
    """The `order` of visits, each node's part (`labels`), and each part's volume.

    A node is `waiting` if a neighbour has moved since its last visit. Other moves matter to it only
    through the volumes, and a move shifts the gap between two volumes by at most twice its degree.
    So the node is content until the sum of the degrees moved reaches its `content_until`.
    """

    order: np.ndarray
    labels: np.ndarray
    volumes: np.ndarray
    waiting: np.ndarray
    content_until: np.ndarray


def as_links(matrix: sparse.csr_array) -> Links:
    """Lay out a symmetric adjacency matrix. A loop moves with its node, so it only adds degree."""
    between = matrix - sparse.diags_array(matrix.diagonal(), shape=matrix.shape)
    starts, neighbours = between.indptr.astype(np.uint32), between.indices.astype(np.uint32)
    return Links(starts, neighbours, between.data, matrix.sum(axis=1))


def first_phase(links: Links, rng: np.random.Generator) -> np.ndarray:
    """Start with every node alone, and move nodes until none gains. Return each node's part."""
    n = len(links.degrees)
    # Ties go to the smallest label, so random labels break them fairly.
    order, labels = rng.permutation(n).astype(np.uint32), rng.permutation(n).astype(np.uint32)
    volumes = np.bincount(labels, links.degrees, minlength=n).astype(float)
    phase = _Phase(order, labels, volumes, np.ones(n, dtype=bool), np.zeros(n))
    moved, moves, everyone = 0.0, 1, False
    # Visit the waiting nodes until none moves, then everyone. Stop when that too moves none.
    while moves or not everyone:
        everyone = moves == 0
        moves, moved = _move_nodes(links, phase, moved, everyone)
    return labels


@kernel
def _move_nodes(links: Links, phase: _Phase, moved: float, everyone: bool) -> tuple[int, float]:
    """Offer each waiting node, or everyone, the part that raises modularity most.

    Return the number of moves, and `moved`, the sum of the degrees moved so far.
    """
    starts, neighbours, weights, degrees = links
    order, labels, volumes, waiting, content_until = phase
    total, moves = degrees.sum(), 0
    ties = np.zeros(len(order))  # The weight from the node in hand to each part.
    nearby = np.empty(len(order) + 1, dtype=np.uint32)
    for v in order:
        if not (waiting[v] or (everyone and moved >= content_until[v])):
            continue
        waiting[v], count = False, np.uint32(0)
        for slot in range(starts[v], starts[v + np.uint32(1)]):
            part = labels[neighbours[slot]]
            nearby[count] = part
            count += np.uint32(ties[part] == 0)  # Keeps the entry only if the part is new.
            ties[part] += weights[slot]
        own, tax = labels[v], degrees[v] / total
        volumes[own] -= degrees[v]
        staying = ties[own] - tax * volumes[own]
        best, highest = own, -np.inf
        for part in nearby[:count]:
            gain = ties[part] - tax * volumes[part]
            ties[part] = 0
            if part != own and (gain > highest or (gain == highest and part < best)):
                best, highest = part, gain
        content_until[v] = moved + (staying - highest) / (2 * tax)
        if highest > staying + ROUNDING * degrees[v]:
            labels[v] = best
            moves += 1
            moved += degrees[v]
            for u in neighbours[starts[v] : starts[v + np.uint32(1)]]:
                waiting[u] |= labels[u] != best
        volumes[labels[v]] += degrees[v]
    return moves, moved
