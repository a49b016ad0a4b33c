"""Groups nearby nodes of one community, so that the divergence scores scale to large graphs."""

import heapq
import itertools

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist, pdist, squareform

from mnc.core.notices import progress
from mnc.embeddings.geometric_model import closeness

# Every community gets this many landmarks, unless that alone would make thousands.
PER_COMMUNITY = 4
AFFORDABLE = 3000
BLOCK_CELLS = 60_000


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


def _farthest_distance(points: np.ndarray) -> float:
    """Estimate d_max from below, by jumping from each outlying point to the one farthest away."""
    ends = np.argsort((points**2).sum(axis=1))[-16:]
    for _ in range(3):
        distances = cdist(points[ends], points)
        ends = distances.argmax(axis=1)
    return float(distances.max())


class Landmarks:
    """Groups of nodes, each reduced to its degree-weighted centre and its spread.

    With `loops`, landmarks are as far apart as their centres, as in the reference. In many
    dimensions that is much too near, so otherwise the members' root mean square distance is used.
    """

    def __init__(
        self, points: np.ndarray, degrees: np.ndarray, site: np.ndarray, *, loops: bool
    ) -> None:
        self.site, self.loops = site, loops
        self.points = points - points.mean(axis=0)
        self.farthest = _farthest_distance(self.points)
        self.totals = np.bincount(site, degrees)
        self.shares = degrees / self.totals[site]
        self.centres = indicator(site, self.shares).T @ self.points
        self.offsets = ((self.points - self.centres[site]) ** 2).sum(axis=1)
        self.variances = np.bincount(site, self.shares * self.offsets)

    def closeness(self) -> np.ndarray:
        """Return g(d) at α = 1 between landmarks, with the pairs inside each on the diagonal."""
        distances = squareform(pdist(self.centres))
        if self.loops:
            np.fill_diagonal(distances, np.sqrt(np.bincount(self.site, self.offsets) / self.totals))
            return closeness(distances, distances.max())
        distances **= 2
        distances += self.variances + self.variances[:, None]
        distinct = np.maximum(1 - np.bincount(self.site, self.shares**2), 1e-12)
        np.fill_diagonal(distances, 2 * self.variances / distinct)
        return closeness(np.sqrt(distances, out=distances), self.farthest)

    def pair_closeness(self, tails: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """Return g(d) at α = 1 for some pairs of nodes, from their true distances."""
        squares = sum((x[tails] - x[heads]) ** 2 for x in self.points.T.copy())
        return closeness(np.sqrt(squares), self.farthest)

    def pull(self, weights: np.ndarray, shares: np.ndarray, alpha_step: float) -> np.ndarray:
        """Estimate Σ_j x_j g(d_ij) over the other nodes j, for each node i and multiple of a step.

        `weights` are the landmarks' x by α, end and landmark; `shares` are each node's part.
        """
        n, size = len(self.points), max(1, BLOCK_CELLS // len(self.centres))
        sums = np.empty((*weights.shape[:2], n))
        for first in progress(range(0, n, size), "Weighing nodes"):
            block = slice(first, first + size)
            site = self.site[block]
            own = np.arange(len(site)), site
            squares = cdist(self.points[block], self.centres, "sqeuclidean") + self.variances
            squares[own] /= np.maximum(1 - self.shares[block], 1e-12)
            factor = closeness(np.sqrt(squares), self.farthest) ** alpha_step
            factor[own], own_factor = 0, factor[own]
            decay = np.ones_like(factor)
            for step, x in enumerate(weights):
                decay *= factor
                inside = x[:, site] * (1 - shares[:, block]) * own_factor ** (step + 1)
                sums[step, :, block] = x @ decay.T + inside
        return sums


def indicator(groups: np.ndarray, values: np.ndarray | None = None) -> sparse.csr_array:
    """Return a matrix with a row per member, which has 1 or its value in its group's column."""
    values = np.ones(len(groups)) if values is None else values
    return sparse.csr_array((values, groups, np.arange(len(groups) + 1)))
