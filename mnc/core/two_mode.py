"""Recognises two-mode graphs, and the projections that remember their memberships."""

import json
from dataclasses import dataclass

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arrays import edge_array

# igraph's name for the sides, and networkx's.
SIDES = ("type", "bipartite")
# Each node's groups as a JSON list. As text on the nodes, they outlive subgraphs and files.
MEMBERSHIPS = "memberships"


def sides_of(g: ig.Graph) -> np.ndarray | None:
    """Return whether each node is on the second side, or None if the graph is not two-mode.

    It is if ``vs["type"]`` has two values and every edge joins them. The lesser value is first.
    """
    for name in SIDES:
        if name in g.vs.attributes():
            codes, kinds = pd.factorize(np.array(list(map(str, g.vs[name])), object), sort=True)
            if len(kinds) == 2 and not {"None", "nan"} & set(kinds):
                sides = codes == 1
                if (sides[edge_array(g)].sum(axis=1) == 1).all():
                    return sides
    return None


def implied_sides(g: ig.Graph) -> np.ndarray | None:
    """Return the sides of a bipartite graph with a cycle. A forest has two sides by accident."""
    is_bipartite, sides = g.is_bipartite(return_types=True)
    return np.array(sides) if is_bipartite and not g.as_undirected().is_acyclic() else None


def project(n: int, pairs: np.ndarray, least: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted pairs of n nodes that share `least` groups or more, and how many.

    `pairs` has a row (node, group) for each membership.
    """
    shape = (n, pairs[:, 1].max(initial=0) + 1)
    member = sparse.csr_array((np.ones(len(pairs), np.int32), tuple(pairs.T)), shape=shape)
    both = sparse.triu(member @ member.T, 1, format="csr").sorted_indices().tocoo()
    kept = both.data >= least
    return np.column_stack(both.coords)[kept].astype(np.int64), both.data[kept]


@dataclass(frozen=True, eq=False)
class Memberships:
    """What a projection was made from.

    `pairs` has a row (node, group), with groups numbered on from the nodes. An edge takes `least`
    shared groups, and `shared` has their number for each of the graph's edges.
    """

    pairs: np.ndarray
    least: int
    shared: np.ndarray


def carries_memberships(g: ig.Graph) -> bool:
    """Whether the nodes list their groups, and do not merely have an attribute of that name."""
    return MEMBERSHIPS in g.vs.attributes() and all(
        isinstance(text, str) and text.startswith("[") for text in g.vs[MEMBERSHIPS]
    )


def memberships_of(g: ig.Graph) -> Memberships | None:
    """Return the memberships that a simple graph's nodes carry, if they still give its edges."""
    if not carries_memberships(g) or g.is_directed() or g.ecount() == 0:
        return None
    try:
        groups = [sorted(set(json.loads(text))) for text in g.vs[MEMBERSHIPS]]
    except (TypeError, ValueError):
        return None
    n = g.vcount()
    codes = pd.factorize(pd.Series([group for own in groups for group in own], dtype=object))[0]
    pairs = np.column_stack([np.arange(n).repeat(list(map(len, groups))), n + codes])
    pairs = pairs[np.bincount(codes)[codes] > 1]  # A group of one joins nobody.
    edges, shared = project(n, pairs)
    place = pd.Index(edges @ [n, 1]).get_indexer(edge_array(g) @ [n, 1])
    if (place < 0).any():
        return None
    least = 1 if len(place) == len(edges) else int(shared[place].min())
    if (shared >= least).sum() != len(place):
        return None
    return Memberships(pairs, least, shared[place])
