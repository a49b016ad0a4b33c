"""h-Louvain: Louvain on a blend that shifts from 2-section modularity to hypergraph modularity."""

import numpy as np

from mnc.core.hypergraph import Hypergraph
from mnc.core.jit import kernel
from mnc.core.notices import progress
from mnc.hypergraphs._modularity import degree_tax, eta, part_counts, score
from mnc.hypergraphs._projections import check_pair_count

TAX_POINTS = 2048
MIN_GAIN = 1e-12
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


class Level:
    """The hypergraph with its nodes merged into groups, which move as one."""

    def __init__(self, h: Hypergraph, groups: np.ndarray) -> None:
        self.groups = groups
        by_edge = part_counts(h, groups)
        by_group = by_edge.tocsc()
        self.by_edge, self.by_group = (
            (t.indptr.astype(np.int64), t.indices.astype(np.int64), t.data)
            for t in (by_edge, by_group)
        )
        self.shares = h.weights @ by_edge / (h.weights @ h.sizes)
        self.pieces = 1 + int((np.diff(self.by_edge[0]) ** 2).sum()) // PIECE


class Search:
    """What the runs on one hypergraph share. It has no singleton hyperedge or isolated node."""

    def __init__(
        self, h: Hypergraph, tau: float, resolution: float, rng: np.random.Generator
    ) -> None:
        check_pair_count(h)
        self.h, self.rng, self.resolution = h, rng, resolution
        self.nodes = Level(h, np.arange(len(h.vs)))
        sizes, kinds = np.unique(h.sizes, return_inverse=True)
        self.edge_terms = (
            h.weights / h.weights.sum(),
            2 * h.weights / (h.sizes - 1) / (h.weights @ h.sizes),
            (np.cumsum(sizes + 1) - sizes - 1)[kinds],
            np.concatenate([eta(np.arange(d + 1), d, tau) for d in sizes]),
        )
        # The tax of a share p is p² times a smooth function, which a table gives closely enough.
        grid = np.linspace(0, 1, TAX_POINTS + 1).clip(min=1e-9)
        self.tax = resolution * degree_tax(grid, h.sizes, h.weights, tau) / grid**2

    def run(self, pace: float, shrink: float) -> np.ndarray:
        """Partition the nodes.

        Whenever the number of parts falls by the factor `shrink`, the weight α of the hypergraph
        modularity covers the share `pace` of its way to 1.
        """
        blend = np.array([0.0, shrink * len(self.h.vs), pace, shrink])
        level, saved = self.nodes, None
        while True:
            parts = np.arange(len(level.shares))
            if self.settle(level, parts, blend):
                saved = level, parts
            elif blend[0] < 1:
                # Groups that formed under the blend get a chance to come apart.
                blend[0] = 1
                level, parts = saved or (level, parts)
                self.settle(level, parts, blend)
            else:
                break
            level = Level(self.h, np.unique(parts, return_inverse=True)[1][level.groups])
        labels = level.groups.copy()
        self.settle(self.nodes, labels, blend)
        return labels

    def settle(self, level: Level, parts: np.ndarray, blend: np.ndarray) -> bool:
        """Move groups between parts until no move gains anything, and say whether any did."""
        fixed = (*level.by_group, *level.by_edge, level.shares, *self.edge_terms)
        moved = False
        while True:
            pieces = np.array_split(self.rng.permutation(len(parts)), level.pieces)
            if not sum(_sweep(o, parts, blend, *fixed, self.tax, self.resolution) for o in pieces):
                return moved
            moved = True


@kernel
def _tax_of(share: float, table: np.ndarray) -> float:
    place = share * (len(table) - 1)
    i = min(int(place), len(table) - 2)
    return share * share * (table[i] + (place - i) * (table[i + 1] - table[i]))


@kernel
def _sweep(
    order: np.ndarray,
    parts: np.ndarray,
    blend: np.ndarray,
    group_starts: np.ndarray,
    group_edges: np.ndarray,
    group_counts: np.ndarray,
    edge_starts: np.ndarray,
    edge_groups: np.ndarray,
    edge_counts: np.ndarray,
    shares: np.ndarray,
    weights: np.ndarray,
    pair_weights: np.ndarray,
    eta_starts: np.ndarray,
    etas: np.ndarray,
    tax: np.ndarray,
    resolution: float,
) -> int:
    """Give each group in turn its best part, and count the moves.

    `blend` holds α, the number of parts at which α next grows, the pace and the shrink factor.
    """
    n = len(parts)
    volumes, gains = np.zeros(n), np.zeros(n)
    populations, inside = np.zeros(n, np.int64), np.zeros(n, np.int64)
    candidates, offered_to = np.zeros(n, np.int64), np.zeros(n, np.int64)
    remaining = moves = 0
    for group in range(n):
        volumes[parts[group]] += shares[group]
        remaining += populations[parts[group]] == 0
        populations[parts[group]] += 1
    for group in order:
        alpha, home, share = blend[0], parts[group], shares[group]
        volumes[home] -= share
        candidates[0], offered_to[home], gains[home], count = home, group + 1, 0, 1
        for i in range(group_starts[group], group_starts[group + 1]):
            e, own = group_edges[i], group_counts[i]
            for j in range(edge_starts[e], edge_starts[e + 1]):
                inside[parts[edge_groups[j]]] += edge_counts[j]
            inside[home] -= own
            for j in range(edge_starts[e], edge_starts[e + 1]):
                part = parts[edge_groups[j]]
                others, row = inside[part], eta_starts[e]
                inside[part] = 0  # so that a part's second group adds nothing
                if offered_to[part] != group + 1:
                    candidates[count], offered_to[part], gains[part] = part, group + 1, 0
                    count += 1
                joined = etas[row + others + own] - etas[row + others] - etas[row + own]
                gains[part] += alpha * weights[e] * joined
                gains[part] += (1 - alpha) * pair_weights[e] * own * others
        best, best_gain = home, -np.inf
        for i in range(count):
            volume = volumes[candidates[i]]
            gain = gains[candidates[i]] - (1 - alpha) * 2 * resolution * share * volume
            gain -= alpha * (_tax_of(volume + share, tax) - _tax_of(volume, tax))
            if gain > best_gain + MIN_GAIN:
                best, best_gain = candidates[i], gain
        volumes[best] += share
        if best != home:
            parts[group] = best
            moves += 1
            populations[best] += 1
            populations[home] -= 1
            remaining -= populations[home] == 0
            if remaining <= blend[1]:
                blend[0] += blend[2] * (1 - alpha)
                blend[1] *= blend[3]
    return moves
