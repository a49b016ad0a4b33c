"""h-ABCD, the hypergraph version of the ABCD benchmark."""

import math
from typing import Any

import igraph as ig
import numpy as np
from scipy import special

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.hypergraph import Hypergraph
from mnc.core.notices import plural
from mnc.core.seeds import Seed, generator
from mnc.models._machinery import planting
from mnc.models._machinery.hyperedge_repair import made_simple
from mnc.models.power_law import power_law_degrees
from mnc.models.random_hypergraphs import by_size, from_blocks

PURITIES = ("strict", "linear", "majority")
LARGEST_HYPEREDGE = 100

Shares = dict[int, float]
Types = dict[int, np.ndarray]


def h_abcd(
    n: int,
    *,
    gamma: float = 2.5,
    min_degree: int = 5,
    max_degree: int | None = None,
    beta: float = 1.5,
    min_size: int | None = None,
    max_size: int | None = None,
    xi: float = 0.2,
    q: Any = (0, 0.3, 0.4, 0.3),
    purity: Any = "strict",
    seed: Seed = None,
) -> Hypergraph:
    """Draw an h-ABCD hypergraph: power-law degrees and communities, and noise ξ (section 7.3).

    Each node spends a share 1 − ξ of its degree on community hyperedges, and the rest on background
    ones, which ignore communities. The result is simple. Community sizes are exact, and so are
    degrees, but for the few incidences that fill up the last hyperedge (at ξ = 0, of each
    community). Hyperedges that cannot be made simple are left out, with a notice. One seed gives
    the same degrees and sizes at every ξ.

    Parameters
    ----------
    n
        Number of nodes.
    gamma, min_degree, max_degree
        Exponent and range of the degrees. By default they go up to √n.
    beta, min_size, max_size
        Exponent and range of the community sizes, with defaults as in `abcd`.
    xi
        The noise, from 0 to 1.
    q
        The share of the total degree in hyperedges of each size: a dict, or the list q_1, q_2, …
        Sizes go up to 100.
    purity
        How many nodes c of a community hyperedge of size d come from its community: all
        (``"strict"``), any majority with odds c (``"linear"``), or any majority with equal odds
        (``"majority"``). A function of (c, d) gives other odds.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    mnc.Hypergraph
        ``vs["community"]`` counts from 0.

    Examples
    --------
    >>> h = mnc.models.h_abcd(300, min_size=80, max_size=120, xi=0.1, q={3: 1}, seed=1)
    >>> mnc.hypergraphs.composition(h, "community").index[0] == (3, 3)
    True
    """
    n, rng = arguments.node_count(n, at_least=2), generator(seed)
    xi, shares = arguments.number("xi", xi, at_least=0, at_most=1), _checked_shares(q, n)
    low = arguments.integer("min_degree", min_degree, at_least=1)
    high = max(low, math.isqrt(n)) if max_degree is None else max_degree
    arguments.check_edge_count(n * low / 2)
    # Only the last of an even number of draws is ever changed to make the sum even.
    degrees = power_law_degrees(
        n + 2 - n % 2, gamma=gamma, min_degree=low, max_degree=high, seed=rng
    )[:n]
    arguments.check_edge_count(degrees.sum() / 2)
    sizes, _ = planting.planted_sizes(n, None, beta, min_size, max_size, degrees, rng)
    types = {d: _type_odds(purity, d) for d in shares if d > 1}
    room = _largest_degrees(sizes, xi, shares, types)
    if room.max() < low:
        raise InputError(
            f"Communities of up to {plural(sizes.max(), 'node')} have too few different hyperedges "
            f"of these sizes for degree {low}. Use larger communities or lower degrees."
        )
    community_at = np.arange(len(sizes)).repeat(sizes)
    labels = community_at[planting.assign_places(degrees, room[community_at], rng)]

    count = min(n, int(planting.random_round(shares.pop(1, 0) * degrees.sum(), rng)))
    alone = rng.choice(n, count, replace=False, p=degrees / degrees.sum())
    spare = degrees - np.bincount(alone, minlength=n)
    blocks = _deal(spare, labels, xi, shares, types, rng)
    nodes = ig.Graph(n, graph_attrs={"name": "h-ABCD"}, vertex_attrs={"community": labels.tolist()})
    return from_blocks(nodes, [alone[:, None], *made_simple(blocks, labels, rng)])


def _checked_shares(q: Any, n: int) -> Shares:
    shares = by_size("q", q)
    if not math.isclose(sum(shares.values()), 1, abs_tol=0.011):
        raise InputError(f"The shares in q add up to {sum(shares.values()):g}. Make it 1.")
    largest = min(n, LARGEST_HYPEREDGE)
    if not 2 <= max(shares) <= largest:
        raise InputError(
            f"The largest size in q is {max(shares)}, and must be from 2 to {largest}. "
            "Note that a list starts at size 1."
        )
    return shares


def _type_odds(purity: Any, d: int) -> np.ndarray:
    """Return w(c, d) for c from 0 to d."""
    rules = {"strict": lambda c, d: c == d, "linear": lambda c, d: c, "majority": lambda c, d: 1}
    rule = purity if callable(purity) else rules[arguments.one_of("purity", purity, PURITIES)]
    odds = arguments.non_negative("purity", [rule(c, d) if 2 * c > d else 0 for c in range(d + 1)])
    if not odds.any():
        raise InputError(f"purity gives odds 0 to every majority of a hyperedge of size {d}.")
    return odds / odds.sum()


def _largest_degrees(sizes: np.ndarray, xi: float, shares: Shares, types: Types) -> np.ndarray:
    """Find for each community the degree at which some type runs out of different hyperedges."""
    n = sizes.sum()
    distinct, which = np.unique(sizes, return_inverse=True)
    p, room = distinct[:, None] / n, np.full(len(distinct), 1e15)
    for d, odds in types.items():
        # A background hyperedge is like one whose only planned member is the node itself.
        planned = (1 - xi) * odds + xi * (np.arange(d + 1) == 1)
        for c in range(d // 2 + 1, d + 1):
            f = np.arange(1, c + 1)
            by_luck = special.comb(d - f, c - f) * p ** (c - f) * (1 - p) ** (d - c)
            need = shares[d] * (by_luck @ planned[f])
            supply = special.comb(distinct - 1, c - 1) * special.comb(n - distinct, d - c)
            with np.errstate(over="ignore"):
                room = np.minimum(room, np.divide(supply, need, out=room.copy(), where=need > 0))
    return room[which]


def _edge_counts(volume: int, shares: Shares) -> dict[int, int]:
    """Spend a volume on whole hyperedges, from the largest size down."""
    counts = {}
    for d in sorted(shares, reverse=True):
        part = shares[d] / sum(share for size, share in shares.items() if size <= d)
        counts[d] = int(volume * part / d + 1e-9)
        volume -= d * counts[d]
    return counts


def _deal(
    degrees: np.ndarray,
    labels: np.ndarray,
    xi: float,
    shares: Shares,
    types: Types,
    rng: np.random.Generator,
) -> list[np.ndarray]:
    """Deal the stubs into an array of hyperedges for each size. Some will not be simple."""
    nodes = np.arange(len(degrees))
    noisy = planting.random_round(xi * degrees, rng)
    background, guests = [nodes.repeat(noisy)], []
    rows: dict[int, list[np.ndarray]] = {d: [] for d in shares}
    for members in np.split(np.argsort(labels, kind="stable"), np.bincount(labels).cumsum()[:-1]):
        stubs = members.repeat((degrees - noisy)[members])
        counts = _edge_counts(len(stubs), shares)
        if xi == 0:  # There is no background to take what is left over.
            stubs, counts = _filled_up(stubs, members, degrees, shares, rng)
        unused = rng.choice(len(stubs), len(stubs) - sum(d * m for d, m in counts.items()), False)
        background.append(stubs[unused])
        stubs = np.delete(stubs, unused)
        # True where the community fills the place itself.
        own = {d: np.arange(d) < _spread(types[d], m, rng)[:, None] for d, m in counts.items()}
        # Evenly spaced stubs stay home, so that every node keeps nearly the same share there.
        home = _spread(np.ones(len(stubs)), sum(int(mask.sum()) for mask in own.values()), rng)
        guests.append(np.delete(stubs, home))
        supply = rng.permutation(stubs[home])
        for d, mask in own.items():
            block = np.full(mask.shape, -1)
            block[mask], supply = np.split(supply, [mask.sum()])
            rows[d].append(block)
    pool, stubs = (rng.permutation(np.concatenate(part)) for part in (guests, background))
    stubs, counts = _filled_up(stubs, nodes, degrees, shares, rng)
    blocks = []
    for d in shares:
        block = np.vstack(rows[d])
        block[block < 0], pool = np.split(pool, [(block < 0).sum()])
        noise, stubs = np.split(stubs, [d * counts[d]])
        blocks.append(np.vstack([block, noise.reshape(-1, d)]))
    return blocks


def _filled_up(
    stubs: np.ndarray,
    nodes: np.ndarray,
    degrees: np.ndarray,
    shares: Shares,
    rng: np.random.Generator,
) -> tuple[np.ndarray, dict[int, int]]:
    """Add stubs of these nodes to fill the last hyperedge, and count the hyperedges by size."""
    counts = _edge_counts(len(stubs), shares)
    if missing := (sum(d * m for d, m in counts.items()) - len(stubs)) % min(shares):
        odds = degrees[nodes] / degrees[nodes].sum()
        stubs = np.append(stubs, rng.choice(nodes, missing, p=odds))
        counts[min(shares)] += 1
    return stubs, counts


def _spread(odds: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Draw positions so that each comes as often as its odds ask, rounded up or down at random."""
    totals = odds.cumsum()
    marks = (np.arange(count) + rng.random()) / max(count, 1) * odds.sum()
    return np.minimum(np.searchsorted(totals, marks, side="right"), len(odds) - 1)
