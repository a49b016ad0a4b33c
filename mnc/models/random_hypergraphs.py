"""The binomial and Chung-Lu random hypergraphs."""

import itertools
import math
from collections.abc import Mapping
from typing import Any

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.hyperedge_draws import draw_members
from mnc.core.hypergraph import Hypergraph, as_hypergraph
from mnc.core.seeds import Seed, generator, kernel_state

MAX_SIZE = 1000


def binomial_hypergraph(n: int, *, p: Any, seed: Seed = None) -> Hypergraph:
    """Make each set of d nodes a hyperedge, independently with probability p_d (section 7.3).

    The time follows the number of hyperedges drawn, not the number of possible ones.

    Parameters
    ----------
    n
        Number of nodes.
    p
        A dict from size to probability, or the list p_1, p_2, … Sizes go up to 1,000.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> mnc.models.binomial_hypergraph(5, p={2: 0, 3: 1})
    <Hypergraph: 5 nodes, 10 hyperedges of size 3 to 3>
    """
    n, rng = arguments.node_count(n), generator(seed)
    chances = by_size("p", p)
    if max(chances.values(), default=0) > 1:
        raise InputError("p must be at most 1. For mean degree c, use c / math.comb(n - 1, d - 1).")
    # C(n, d) can be too large for a float.
    means = {
        d: math.exp(min(700, math.log(math.comb(n, d)) + math.log(chance)))
        for d, chance in chances.items()
        if d <= n
    }
    arguments.check_edge_count(min(1e30, sum(mean * max(1, d / 2) for d, mean in means.items())))
    blocks = []
    for d, mean in means.items():
        total = math.comb(n, d)
        count = rng.binomial(total, chances[d]) if total < 2**53 else rng.poisson(mean)
        blocks.append(_distinct_sets(n, d, count, rng))
    return from_blocks(ig.Graph(n), blocks)


def by_size(name: str, values: Any) -> dict[int, float]:
    """Read a number per hyperedge size, from a dict or a list that starts at size 1. Zeros go."""
    if not isinstance(values, Mapping) and np.ndim(values) != 1:
        raise InputError(f"{name} needs a value for each size, such as {{2: 0.5, 3: 0.5}}.")
    pairs = values.items() if isinstance(values, Mapping) else enumerate(values, 1)
    checked = {
        arguments.integer("A size", d, at_least=1, at_most=MAX_SIZE): arguments.number(
            name, value, at_least=0
        )
        for d, value in pairs
    }
    return {d: value for d, value in sorted(checked.items()) if value}


def from_blocks(node_graph: ig.Graph, blocks: list[np.ndarray]) -> Hypergraph:
    """Build a hypergraph from arrays that have a row per hyperedge."""
    members = np.concatenate([np.empty(0, np.int64), *(block.ravel() for block in blocks)])
    shapes = np.array([block.shape for block in blocks], np.int64).reshape(-1, 2)
    return Hypergraph.from_arrays(node_graph, members, shapes[:, 1].repeat(shapes[:, 0]))


def first_copies(rows: np.ndarray) -> np.ndarray:
    """Mark the rows that equal no earlier row."""
    order = np.lexsort(rows.T)
    first = np.ones(len(rows), dtype=bool)
    first[order[1:]] = (rows[order[1:]] != rows[order[:-1]]).any(axis=1)
    return first


def _distinct_sets(n: int, d: int, count: int, rng: np.random.Generator) -> np.ndarray:
    total = math.comb(n, d)
    if 3 * count > total:  # Drawing would mostly repeat itself.
        every = np.fromiter(itertools.combinations(range(n), d), np.dtype((np.int64, (d,))))
        return rng.permutation(every)[:count]
    rows = np.empty((0, d), np.int64)
    while len(rows) < count:
        # Floyd's method gives d different nodes in d draws.
        new = rng.integers(np.arange(n - d, n) + 1, size=(count - len(rows), d))
        for i in range(1, d):
            new[(new[:, :i] == new[:, i, None]).any(axis=1), i] = n - d + i
        rows = np.vstack([rows, np.sort(new, axis=1)])
        rows = rows[first_copies(rows)]
    return rows


def chung_lu_hypergraph(
    hypergraph: Hypergraph, *, variant: str = "distinct", seed: Seed = None
) -> Hypergraph:
    """Refill every hyperedge with nodes drawn in proportion to their degrees (section 7.4).

    The nodes, their attributes and the hyperedges' weights stay. Singletons are refilled too.

    Parameters
    ----------
    hypergraph
        The `mnc.Hypergraph` whose degrees and sizes to imitate.
    variant
        ``"distinct"`` draws again if a node is already in the hyperedge, so sizes are exact and
        hubs fall a little short. ``"simple"`` also draws a repeated hyperedge again.
        ``"independent"`` never draws again, like the null model of the modularity; a node drawn
        twice shrinks its hyperedge, with a notice.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> h = mnc.Hypergraph(["abc", "cd", "defg"])
    >>> mnc.models.chung_lu_hypergraph(h, seed=1).sizes.tolist()
    [3, 2, 4]
    """
    h, rng = as_hypergraph(hypergraph), generator(seed)
    arguments.one_of("variant", variant, ("distinct", "simple", "independent"))
    stubs = np.sort(h.members)
    if variant == "independent":
        members = rng.choice(stubs, len(stubs))
    else:
        members = draw_members(len(h.vs), h.sizes.copy(), stubs, kernel_state(rng))
    if variant == "simple":
        for d in np.unique(h.sizes[h.sizes > 0]).tolist():
            places = h.starts[:-1][h.sizes == d, None] + np.arange(d)
            members[places] = _without_repeats(members[places], len(h.vs), stubs, rng)
    return Hypergraph.from_arrays(h.node_graph, members, h.sizes, h.weights)


def _without_repeats(
    rows: np.ndarray, n: int, stubs: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    count, d = rows.shape
    for _ in range(50):
        rows = np.sort(rows, axis=1)
        rows = rows[first_copies(rows)]
        if len(rows) >= count:
            return rows[:count]
        more = draw_members(n, np.full(count + 100, d), stubs, kernel_state(rng))
        rows = np.vstack([rows, more.reshape(-1, d)])
    raise InputError(
        f"These degrees hardly allow {count:,} different hyperedges of size {d}. "
        "Merge repeats first with h.merged(), or use variant='distinct'."
    )
