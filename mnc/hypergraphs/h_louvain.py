"""h-Louvain: Louvain on a blend that shifts from 2-section modularity to hypergraph modularity."""

import numpy as np

from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import progress
from mnc.hypergraphs._kernels.h_louvain import Blend, Counts, Groups, Objective, sweep
from mnc.hypergraphs._modularity import degree_tax, eta, part_counts, score
from mnc.hypergraphs.projections import check_pair_count

TAX_POINTS = 2048
# Steps of one kernel call: well under a second, so that it can be interrupted.
PIECE = 30_000_000


def h_louvain(
    h: Hypergraph, tau: float, resolution: float, tries: int, rng: np.random.Generator
) -> np.ndarray:
    """Return the best partition of several runs, each with a random schedule for the blend."""
    search = Search(h, tau, resolution, rng)
    runs = (
        search.run(pace=rng.uniform(0, 1), shrink=rng.uniform(0.01, 0.99))
        for _ in progress(range(tries), "h-Louvain")
    )
    return max(runs, key=lambda labels: round(score(h, labels, h.weights, tau, resolution), 12))


class Search:
    """What the runs on one hypergraph share. It has no singleton hyperedge or isolated node."""

    def __init__(
        self, h: Hypergraph, tau: float, resolution: float, rng: np.random.Generator
    ) -> None:
        check_pair_count(h)
        self.h, self.rng, self.objective = h, rng, _objective(h, tau, resolution)
        self.nodes = Level(h, np.arange(len(h.vs)))

    def run(self, pace: float, shrink: float) -> np.ndarray:
        """Move groups of nodes and merge each part into a group, until nothing moves at α = 1.

        Whenever the number of parts falls by the factor `shrink`, the weight α of the hypergraph
        modularity covers the share `pace` of its way to 1.
        """
        blend = Blend(alpha=0.0, next_step_at=shrink * len(self.h.vs), pace=pace, shrink=shrink)
        level, saved = self.nodes, None
        while True:
            parts = np.arange(len(level.groups.shares), dtype=np.uint32)
            moved, blend = self.settle(level, parts, blend)
            if moved:
                saved = level, parts
            elif blend.alpha < 1:
                # Groups that formed under the blend get a chance to come apart.
                blend = Blend(alpha=1.0)
                level, parts = saved or (level, parts)
                self.settle(level, parts, blend)
            else:
                break
            level = Level(self.h, np.unique(parts, return_inverse=True)[1][level.group_of])
        labels = level.group_of.astype(np.uint32)
        self.settle(self.nodes, labels, blend)
        return labels

    def settle(self, level: "Level", parts: np.ndarray, blend: Blend) -> tuple[bool, Blend]:
        """Move groups until no move gains anything. Return whether any did, and the blend."""
        moved = False
        while True:
            moves = 0
            order = self.rng.permutation(len(parts)).astype(np.uint32)
            for first in range(0, len(order), level.per_call):
                piece = order[first : first + level.per_call]
                count, blend = sweep(piece, parts, level.groups, self.objective, blend)
                moves += count
            if not moves:
                return moved, blend
            moved = True


class Level:
    """The hypergraph with its nodes merged into groups, which move as one."""

    def __init__(self, h: Hypergraph, group_of: np.ndarray) -> None:
        table = part_counts(h, group_of)
        by_group, by_edge = (
            Counts(*(column.astype(np.uint32) for column in (t.indptr, t.indices, t.data)))
            for t in (table.tocsc(), table)
        )
        self.group_of = group_of
        self.groups = Groups(by_group, by_edge, shares=h.weights @ table / (h.weights @ h.sizes))
        calls = 1 + int((np.diff(table.indptr) ** 2.0).sum()) // PIECE
        self.per_call = 1 + table.shape[1] // calls


def _objective(h: Hypergraph, tau: float, resolution: float) -> Objective:
    sizes, kinds = np.unique(h.sizes, return_inverse=True)
    # The tax of a share p is p² times a smooth function, which a table gives closely enough.
    grid = np.linspace(0, 1, TAX_POINTS + 1).clip(min=1e-9)
    return Objective(
        weights=h.weights / h.weights.sum(),
        pair_weights=2 * h.weights / (h.sizes - 1) / (h.weights @ h.sizes),
        eta_starts=(np.cumsum(sizes + 1) - sizes - 1).astype(np.uint32)[kinds],
        etas=np.concatenate([eta(np.arange(d + 1), d, tau) for d in sizes]),
        tax=resolution * degree_tax(grid, h.sizes, h.weights, tau) / grid**2,
        resolution=float(resolution),
    )
