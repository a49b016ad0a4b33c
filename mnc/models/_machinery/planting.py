"""What the community benchmarks do before any edge exists: degrees, sizes and who goes where."""

import math
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.models._kernels.places import draw_places
from mnc.models.power_law import power_law_degrees

SIZE_TRIES = 1000
SIZE_DRAWS = 100_000
SWAP_PARTNERS = 20


def planted_degrees(
    n: int | None,
    given: Any,
    gamma: float,
    min_degree: int,
    max_degree: int | None,
    rng: np.random.Generator,
) -> np.ndarray:
    """Check the given degrees, or draw n from a power law. A simple graph has them."""
    if given is not None:
        degrees = arguments.counts("degrees", given)
        if arguments.node_count(len(degrees) if n is None else n, at_least=2) != len(degrees):
            raise InputError(f"n is {n:,}, but there are {len(degrees):,} degrees. Leave out n.")
    elif n is None:
        raise InputError("Give the number of nodes n, or a list of degrees=.")
    else:
        n = arguments.node_count(n, at_least=2)
        low = arguments.integer("min_degree", min_degree, at_least=1)
        high = max(low + 1, math.isqrt(n)) if max_degree is None else max_degree
        high = arguments.integer("max_degree", high, at_least=low)
        if high >= n:
            raise InputError(
                f"Degrees go up to {high:,}, but each of {n:,} nodes has only {n - 1:,} possible "
                "neighbours. Lower min_degree and max_degree, or raise n."
            )
        arguments.check_edge_count(n * low / 2)
        degrees = power_law_degrees(n, gamma=gamma, min_degree=low, max_degree=high, seed=rng)
    arguments.check_edge_count(degrees.sum(dtype=float) / 2)
    if degrees.sum() % 2:
        raise InputError(
            f"The degrees add up to {degrees.sum():,}, but every edge has two ends. "
            "Change one degree by 1."
        )
    if not degrees.any() or not ig.is_graphical(degrees.tolist()):
        raise InputError(
            f"No simple graph with an edge has these {len(degrees):,} degrees, of which the "
            f"largest is {degrees.max():,}. Narrow their range, or add nodes."
        )
    return degrees


def size_range(
    members: int, degrees: np.ndarray, min_size: int | None, max_size: int | None
) -> tuple[int, int]:
    """Check the range of community sizes, and fill in a missing end so that every degree fits."""
    if max_size is not None:
        max_size = arguments.integer("max_size", max_size, at_least=1)
    if min_size is None:
        min_size = max(1, min(int(degrees.max()) + 1, min(max_size or members, members) // 2))
    low = arguments.integer("min_size", min_size, at_least=1)
    high = max_size or max(low, min(max(2 * low, round(members**0.6)), members - low))
    return low, arguments.integer("max_size", high, at_least=low)


def planted_sizes(
    members: int,
    given: Any,
    beta: float,
    min_size: int | None,
    max_size: int | None,
    degrees: np.ndarray,
    rng: np.random.Generator,
) -> tuple[np.ndarray, int]:
    """Check the given community sizes, or draw them. Also return the largest that could be."""
    if given is None:
        low, high = size_range(members, degrees, min_size, max_size)
        return community_sizes(members, beta, low, high, rng), high
    sizes = arguments.counts("sizes", given)
    if sizes.sum(dtype=float) != members or not sizes.all():
        raise InputError(
            f"sizes must be positive and add up to {members:,}, the number of nodes that are in "
            f"a community. Yours add up to {sizes.sum(dtype=float):,.0f}."
        )
    return sizes, int(sizes.max())


def community_sizes(
    members: int, beta: float, low: int, high: int, rng: np.random.Generator
) -> np.ndarray:
    """Draw sizes from `low` to `high` with P(k) ∝ k^−β that add up to `members`, largest first."""
    beta = arguments.number("beta", beta, at_least=0)
    most = members // low
    if most * high < members:
        raise InputError(
            f"No sum of community sizes from {low:,} to {high:,} is {members:,}, the number of "
            "nodes to place. Widen the range from min_size to max_size, or change n."
        )
    support = np.arange(low, min(high, members) + 1)
    odds = (support / low) ** -beta
    tries = min(SIZE_TRIES, 1 + SIZE_DRAWS // most)
    draws = rng.choice(support, size=(tries, most + 1), p=odds / odds.sum())
    totals = draws.cumsum(axis=1)
    last = (totals < members).sum(axis=1)
    best = totals[np.arange(tries), last].argmin()
    sizes = draws[best, : min(last[best] + 1, most)]
    # If no try hit the total, spread the difference over the sizes that have room for it.
    gap = members - int(sizes.sum())
    room = np.minimum(support[-1] - sizes if gap > 0 else sizes - low, abs(gap))
    sizes += np.sign(gap) * rng.multivariate_hypergeometric(room, abs(gap))
    return np.sort(sizes)[::-1]


def check_room_inside(degrees: np.ndarray, largest: int, name: str, noise: float) -> None:
    """Refuse communities so small that not even the lowest degree fits into one."""
    lowest = int(degrees.min())
    needed = round((1 - noise) * lowest, 9)
    if needed > largest - 1:
        raise InputError(
            f"At {name} = {noise:g}, even a node of degree {lowest:,} needs "
            f"{plural(math.ceil(needed), 'neighbour')} in its community, but the largest "
            f"community offers {largest - 1:,}. "
            f"Use larger communities, lower degrees or a higher {name}."
        )


def assign_communities(
    degrees: np.ndarray, share: float, sizes: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Return a random community for each node, if possible with room for `share` of its degree."""
    community_at = np.arange(len(sizes)).repeat(sizes)
    labels = community_at[assign_places(share * degrees, sizes[community_at] - 1, rng)]
    if share < 1:
        return labels
    return labels[even_volumes(degrees, labels, sizes, np.bincount(labels, degrees) % 2)]


def even_volumes(
    degrees: np.ndarray, labels: np.ndarray, sizes: np.ndarray, odd: Any
) -> np.ndarray:
    """Return an order of the nodes in which some have swapped places between `odd` communities.

    A community whose degrees add up to an odd number must send an edge outside. Two such mend each
    other by swapping a node of odd degree for one of even degree, where they have such nodes.
    """
    order = np.arange(len(degrees))
    lowest = np.full((len(sizes), 2), -1)
    falling = np.argsort(-degrees, kind="stable")
    lowest[labels[falling], degrees[falling] % 2] = falling
    waiting: list[int] = []
    for a in np.flatnonzero(odd).tolist():
        swaps = (
            (b, u, v)
            for b in waiting[-SWAP_PARTNERS:]
            for u, v in zip(lowest[a], lowest[b, ::-1], strict=True)
            if min(u, v) >= 0 and degrees[u] < sizes[b] and degrees[v] < sizes[a]
        )
        if swap := next(swaps, None):
            b, u, v = swap
            waiting.remove(b)
            order[[u, v]] = v, u
        else:
            waiting.append(a)
    return order


def assign_places(
    needs: np.ndarray,
    capacities: np.ndarray,
    rng: np.random.Generator,
    odds: np.ndarray | None = None,
) -> np.ndarray:
    """Give each node its own place, and return the place of each node.

    In falling order of need, a node draws among the free places whose capacity meets its need
    or, if there is none, among those of greatest capacity. `odds`, which should take few distinct
    values, weights the places.
    """
    shuffled = rng.permutation(len(needs))
    nodes = shuffled[np.argsort(-needs[shuffled], kind="stable")]
    places = np.argsort(-capacities, kind="stable")
    falling = capacities[places]
    # Rounding keeps a need such as (1 - 0.7) * 10 from exceeding 3.
    fitting = np.searchsorted(-falling, -np.minimum(needs[nodes].round(9), falling), side="right")
    odds = np.ones(len(places)) if odds is None else odds[places]
    # Kinds are not sorted by their odds, so that close odds give close results with one seed.
    kinds, kind_odds = pd.factorize(odds)
    counts = np.bincount(kinds)
    draws = rng.random((len(nodes), 2))
    ranks = draw_places(fitting, kinds, kind_odds, counts.cumsum() - counts, draws)
    chosen = np.empty_like(nodes)
    chosen[nodes] = places[ranks]
    return chosen


def random_round(values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Round each value up with a probability equal to its fractional part, which keeps the mean."""
    return np.floor(values + rng.random(np.shape(values))).astype(np.int64)


def choose_outliers(
    degrees: np.ndarray, count: int, xi: float, rng: np.random.Generator
) -> np.ndarray:
    """Flag `count` random nodes among those whose whole degree fits into the background graph."""
    n = len(degrees)
    reached = np.minimum(1, xi * degrees).sum()
    limit = reached + count - reached * count / n - 1
    shuffled = rng.permutation(n)
    eligible = shuffled[degrees[shuffled] <= limit]
    if len(eligible) < count:
        raise InputError(
            f"At xi = {xi:g} the background graph is so small that an outlier's degree can be at "
            f"most {int(limit):,}, and only {len(eligible):,} nodes qualify for outliers="
            f"{count:,}. Raise xi, or lower the degrees."
        )
    flags = np.zeros(n, dtype=bool)
    flags[eligible[:count]] = True
    return flags


def share_inside(sizes: np.ndarray, xi: float, outliers: int) -> float:
    """Return 1 − ξφ, the share of a node's edges that is expected to stay in its community."""
    members = sizes.sum()
    among_members = members * xi / (members * xi + outliers) if outliers else 1
    return float(1 - xi * (1 - ((sizes / members) ** 2).sum() * among_members))
