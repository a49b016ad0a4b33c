"""The explorer for clique percolation around one node (sections 8.1 and 8.5)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, StrMethodFormatter
from scipy import sparse

from mnc import overlapping
from mnc.core.covers import read_cover
from mnc.core.graphs import GraphLike, node_index
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider, toggle
from mnc.explore._ego_ring import (
    QUICK_EDGES,
    RingDrawing,
    menu_nodes,
    ring_around,
)
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._cover import COVER_COLOURS

WORDS = ["MATH", "MONEY", "BRIGHT", "COLD", "PLAY", "SPRING", "ORANGE", "ROCK"]
BARS = 20
LISTED_COMMUNITIES, LISTED_NODES = 6, 12


def clique_size(graph: "GraphLike | None" = None, *, node: Any = None) -> Explorer:
    """Raise the clique size, and watch a word's communities part into its meanings (8.1, 8.5).

    Parameters
    ----------
    graph
        Your own graph; the word associations by default.
    node
        A node to offer first in the menu, beside a few that are in many communities.

    Examples
    --------
    >>> explorer = mnc.explore.clique_size(ig.Graph.Famous("Zachary"), node=33)
    >>> [sorted(community) for community in explorer.result.communities]
    [[8, 30, 32, 33], [23, 29, 32, 33]]
    """
    subject = Subject(graph, "words", simple=True)
    g, names = subject.graph, node_index(subject.graph)
    pruned = functools.cache(lambda: overlapping.ecg_pruned(g, seed=1))

    @functools.cache
    def percolated(k: int, prune: bool) -> sparse.csr_array:
        return read_cover(g, overlapping.clique_percolation(pruned() if prune else g, k=k))

    def around(v: int, k: int, prune: bool) -> sparse.csr_array:
        members = percolated(k, prune)
        return members[members[:, [v]].nonzero()[0]]

    ranked = np.lexsort((-np.array(g.degree()), -percolated(4, False).sum(axis=0)))
    rings = {
        v: ring_around(g, v, _by_community(np.array(g.neighbors(v), int), around(v, 4, False)))
        for v in menu_nodes(g, node, names.get_indexer(WORDS) if graph is None else ranked)
    }

    def compute(k: int, node: int, prune: bool) -> dict[str, Any]:
        members = around(node, k, prune)
        sets = [set(names[row]) for row in np.split(members.indices, members.indptr[1:-1])]
        return {"members": members, "communities": sets[: members.shape[0]]}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, wspace=0.08)
        left, right = figure.subplots(1, 2, width_ratios=[1.5, 1])
        drawing = RingDrawing(left)
        bars = right.hlines(range(BARS), 1, 1, colors=COVER_COLOURS[:BARS], linewidth=11)
        right.set(xscale="log", xlim=(1, g.vcount()), ylim=(BARS, -1), yticks=[])
        right.set(xlabel="nodes in the community", title="Its communities in the whole graph")
        right.xaxis.set(major_formatter=StrMethodFormatter("{x:.0f}"), minor_locator=NullLocator())

        def update(result: Result) -> None:
            ring, sizes = rings[result.node], map(len, result.communities[:BARS])
            members = result.members[:, np.append(ring.nodes, result.node)]
            drawing.show(ring, np.zeros((1, 2)), np.zeros_like(ring.nodes), members)
            left.set_title(f"{ring.caption}: k = {result.k}" + ", pruned" * result.prune)
            bars.set_segments([[(1, row), (size, row)] for row, size in enumerate(sizes)])

        return update

    def readout(result: Result) -> dict[str, Any]:
        rows: dict[str, Any] = {"communities": len(result.communities)}
        for rank, community in enumerate(result.communities[:LISTED_COMMUNITIES], start=1):
            others = sorted(map(str, community - {names[result.node]}))
            short = len(others) <= LISTED_NODES
            rows[f"no. {rank}"] = ", ".join(others) if short else f"{len(community):,} nodes"
        return rows

    return Explorer(
        f"Clique percolation around one node: {subject.name}",
        controls={
            "k": slider("clique size k", 3, 7, 4),
            "node": choice("around", {str(names[v]): v for v in rings}),
            "prune": toggle("prune by ECG first"),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            subject.code
            + "\ng = mnc.overlapping.ecg_pruned(g, seed=1)" * result.prune
            + f"\ncover = mnc.overlapping.clique_percolation(g, k={result.k})"
            + f"\n[nodes for nodes in cover if {names.tolist()[result.node]!r} in nodes]"
        ),
        slow=g.ecount() > QUICK_EDGES,
        height=5.0,
    )


def _by_community(nodes: np.ndarray, members: sparse.csr_array) -> np.ndarray:
    """Sort nodes by their last community, which is the smallest, and put those in none behind."""
    communities, columns = members[:, nodes].nonzero()
    last = np.zeros(len(nodes))
    np.maximum.at(last, columns, communities + 1)
    return nodes[np.argsort(np.where(last > 0, last, np.inf), kind="stable")]
