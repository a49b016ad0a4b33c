"""Groups nearby nodes of one community, so that the divergence scores scale to large graphs."""

import heapq
import itertools

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist, pdist, squareform

from mnc.embeddings._geometric_chung_lu import closeness

# Every community gets this many landmarks, unless that alone would make thousands.
PER_COMMUNITY = 4
AFFORDABLE = 3000


def landmark_groups(
    points: np.ndarray, degrees: np.ndarray, communities: np.ndarray, target: int
) -> np.ndarray:
    """Number each node's landmark, by splitting the most scattered group again and again."""
    order = np.argsort(communities, kind="stable")
    members = np.split(order, np.cumsum(np.bincount(communities))[:-1])
    each = min(PER_COMMUNITY, AFFORDABLE // len(members))
    groups = [part for nodes in members for part in _refine([nodes], each, points, degrees)]
    landmark = np.empty(len(points), dtype=np.int64)
    for number, nodes in enumerate(_refine(groups, target, points, degrees)):
        landmark[nodes] = number
    return landmark


def _refine(
    groups: list[np.ndarray], target: int, points: np.ndarray, degrees: np.ndarray
) -> list[np.ndarray]:
    tie_break = itertools.count()

    def entry(nodes: np.ndarray) -> tuple[float, int, np.ndarray]:
        # Measured from a member, so that equal points have a scatter of exactly 0.
        scatter = _running_scatter(points[nodes] - points[nodes[0]], degrees[nodes])[-1]
        return -scatter, next(tie_break), nodes

    heap = sorted(map(entry, groups))
    while len(heap) < target and heap[0][0] < 0:
        nodes = heapq.heappop(heap)[2]
        for half in _halves(points[nodes], degrees[nodes]):
            heapq.heappush(heap, entry(nodes[half]))
    return [nodes for _, _, nodes in heap]


def _halves(points: np.ndarray, degrees: np.ndarray) -> list[np.ndarray]:
    """Cut across the main axis, where the larger scatter of the two sides is least."""
    centred = points - np.average(points, axis=0, weights=degrees)
    scaled = np.sqrt(degrees)[:, None] * centred
    axis = np.linalg.eigh(scaled.T @ scaled)[1][:, -1]
    order = np.argsort(scaled @ axis, kind="stable")
    left = _running_scatter(centred[order], degrees[order])[:-1]
    right = _running_scatter(centred[order[::-1]], degrees[order[::-1]])[-2::-1]
    return np.split(order, [np.maximum(left, right).argmin() + 1])


def _running_scatter(points: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """Return Σ degree · ‖point − mean‖² of the first 1, 2, 3, … points."""
    sums = np.cumsum(degrees[:, None] * points, axis=0)
    squares = np.cumsum(degrees * (points**2).sum(axis=1))
    return squares - (sums**2).sum(axis=1) / np.cumsum(degrees)


def farthest_distance(points: np.ndarray) -> float:
    """Estimate d_max from below, by jumping from each outlying point to the one farthest away."""
    ends = np.argsort(((points - points.mean(axis=0)) ** 2).sum(axis=1))[-16:]
    for _ in range(3):
        distances = cdist(points[ends], points)
        ends = distances.argmax(axis=1)
    return float(distances.max())


def landmark_closeness(
    points: np.ndarray, degrees: np.ndarray, member_of: sparse.csr_array, farthest: float | None
) -> np.ndarray:
    """Return g(d) at α = 1 between landmarks, with the pairs inside each on the diagonal.

    Given the nodes' d_max, d is the root mean square distance between the members. The distance
    between centres is much shorter in many dimensions, but is what the reference uses (None).
    """
    totals = degrees @ member_of
    centres = member_of.T @ (degrees[:, None] * points) / totals[:, None]
    offsets = ((points - member_of @ centres) ** 2).sum(axis=1)
    distances = squareform(pdist(centres))
    if farthest is None:
        np.fill_diagonal(distances, np.sqrt(offsets @ member_of / totals))
        return closeness(distances, distances.max())
    variances = (degrees * offsets) @ member_of / totals
    distinct = 1 - degrees**2 @ member_of / totals**2
    distances **= 2
    distances += variances + variances[:, None]
    np.fill_diagonal(distances, 2 * variances / np.maximum(distinct, 1e-12))
    return closeness(np.sqrt(distances, out=distances), farthest)
