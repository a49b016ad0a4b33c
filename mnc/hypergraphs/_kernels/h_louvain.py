"""h-Louvain's sweep, which moves each group of nodes to the part where it gains most."""

from typing import NamedTuple

import numpy as np

from mnc.core.jit import kernel

MIN_GAIN = 1e-12
ONE = np.uint64(1)


class Blend(NamedTuple):
    """The objective is α · hypergraph modularity + (1 − α) · modularity of the 2-section.

    When only `next_step_at` parts are left, α covers the share `pace` of its way to 1, and
    `next_step_at` falls by the factor `shrink`.
    """

    alpha: float
    next_step_at: float = 0.0
    pace: float = 0.0
    shrink: float = 0.0


class Counts(NamedTuple):
    """A sparse table. Row r has ``counts[i]`` in ``columns[i]``, for i from ``starts[r]`` on.

    Unsigned numbers spare the kernel a test for negative indices.
    """

    starts: np.ndarray
    columns: np.ndarray
    counts: np.ndarray


class Groups(NamedTuple):
    """How many nodes each group has in each hyperedge, both ways, and its share of the volume."""

    by_group: Counts
    by_edge: Counts
    shares: np.ndarray


class Objective(NamedTuple):
    """The terms of the two modularities."""

    weights: np.ndarray  # each hyperedge's share of the total weight
    pair_weights: np.ndarray  # what each pair in a hyperedge is worth in the 2-section
    eta_starts: np.ndarray
    etas: np.ndarray  # hyperedge e scores etas[eta_starts[e] + c] with c nodes in one part
    tax: np.ndarray  # the degree tax over p², for evenly spaced shares p of the volume
    resolution: float


@kernel
def sweep(
    order: np.ndarray, parts: np.ndarray, groups: Groups, objective: Objective, blend: Blend
) -> tuple[int, Blend]:
    """Give each group in turn its best part. Return the number of moves, and the blend by then."""
    group_starts, group_edges, group_counts = groups.by_group
    edge_starts, edge_groups, edge_counts = groups.by_edge
    weights, pair_weights, eta_starts, etas, tax, resolution = objective
    alpha, next_step_at, pace, shrink = blend
    shares = groups.shares
    n = len(parts)
    volumes, gains = np.zeros(n), np.zeros(n)
    populations, inside = np.zeros(n, np.int64), np.zeros(n, np.uint32)
    candidates, offered = np.zeros(n + 1, np.uint32), np.zeros(n, np.bool_)
    remaining = moves = 0
    for group in range(n):
        volumes[parts[group]] += shares[group]
        remaining += populations[parts[group]] == 0
        populations[parts[group]] += 1
    for group in order:
        home, share = parts[group], shares[group]
        volumes[home] -= share
        # What the hyperedges of this group would gain in each part that they reach.
        candidates[0], offered[home], count = home, True, ONE
        for i in range(group_starts[group], group_starts[group + ONE]):
            e, own = group_edges[i], group_counts[i]
            first, last, row = edge_starts[e], edge_starts[e + ONE], eta_starts[e]
            if last == first + ONE:  # A hyperedge inside the group goes wherever that goes.
                continue
            weight, pair_weight = alpha * weights[e], (1 - alpha) * pair_weights[e] * own
            for j in range(first, last):
                inside[parts[edge_groups[j]]] += edge_counts[j]
            inside[home] -= own
            for j in range(first, last):
                part = parts[edge_groups[j]]
                others, inside[part] = inside[part], 0  # so that a part's second group adds nothing
                candidates[count] = part
                count += np.uint64(not offered[part])  # Keeps the entry only if the part is new.
                offered[part] = True
                joined = etas[row + others + own] - etas[row + others] - etas[row + own]
                gains[part] += weight * joined + pair_weight * others
        # Less the degree tax. Home comes first, so a tie moves nothing.
        best, best_gain = home, -np.inf
        for part in candidates[:count]:
            gain = gains[part] - (1 - alpha) * 2 * resolution * share * volumes[part]
            gain -= alpha * (_tax_of(volumes[part] + share, tax) - _tax_of(volumes[part], tax))
            gains[part], offered[part] = 0, False
            if gain > best_gain + MIN_GAIN:
                best, best_gain = part, gain
        volumes[best] += share
        if best != home:
            parts[group] = best
            moves += 1
            populations[best] += 1
            populations[home] -= 1
            remaining -= populations[home] == 0
            if remaining <= next_step_at:
                alpha += pace * (1 - alpha)
                next_step_at *= shrink
    return moves, Blend(alpha, next_step_at, pace, shrink)


@kernel
def _tax_of(share: float, table: np.ndarray) -> float:
    """Read the degree tax of a share off the table, between its two nearest points."""
    place = share * (len(table) - 1)
    i = min(int(place), len(table) - 2)
    return share * share * (table[i] + (place - i) * (table[i + 1] - table[i]))
