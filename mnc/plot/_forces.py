"""The layout of large graphs: Noack's LinLog model, in which communities come apart."""

import numpy as np
from scipy import sparse

from mnc.core.notices import progress
from mnc.plot._force_kernels import attraction, repulsion, z_order

ROUNDS = 120
MOMENTUM = 0.8
# The strength of the short push that gives each node of a tight group room of its own.
ELBOWS = 0.05


def relaxed(xy: np.ndarray, matrix: sparse.csr_array) -> np.ndarray:
    """Move the nodes of a connected graph from `xy` towards a balance of forces.

    No node goes much past its neighbours in a round, so a start that is unfolded stays so.
    """
    n = len(xy)
    scale = n / matrix.data.sum()
    mass, weights = matrix.sum(axis=1) * scale, matrix.data * scale
    pushes, velocity = np.empty((n, 4)), np.zeros((n, 2))
    for time in progress(np.linspace(0, 1, ROUNDS), "layout"):
        xy = np.ascontiguousarray(xy - xy.mean(axis=0))
        xy *= 0.5 * n / np.sqrt(np.square(xy).sum())
        order = np.argsort(z_order(((xy - xy.min()) * (65535 / np.ptp(xy))).astype(np.int64)))
        pushes[order] = repulsion(xy[order], mass[order])
        far, near = pushes[:, :2] * mass[:, None], pushes[:, 2:]
        pull, stiffness = attraction(xy, matrix.indptr, matrix.indices, weights)
        # With this much repulsion the whole neither grows nor shrinks, whatever the graph.
        balance = -(pull * xy).sum() / (far * xy).sum()
        step = (pull + balance * far) / stiffness
        # Room is made only after the groups have formed, and at the end all comes to rest.
        step += ELBOWS * np.clip(2 * time - 0.8, 0, 1) * near / np.maximum(stiffness, 0.3)
        left = 1 - time
        velocity = MOMENTUM * min(1, 4 * left) * velocity + min(0.7, 0.05 + 2 * left) * step
        xy = xy + velocity
    return xy
