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
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider, toggle
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.explore.overlapping._ego_ring import (
    QUICK_EDGES,
    Ring,
    RingDrawing,
    node_menu,
    ring_around,
)
from mnc.plot.artists.cover import COVER_COLOURS
from mnc.plot.artists.pointing import describe

WORDS = ["MATH", "MONEY", "BRIGHT", "COLD", "PLAY", "SPRING", "ORANGE", "ROCK"]
BARS = 20
LISTED_COMMUNITIES, LISTED_NODES = 6, 12


def clique_size(graph: "GraphLike | None" = None, *, node: Any = None) -> Explorer:
    """Raise the clique size, and watch a word's communities part into its meanings (8.1, 8.5).

    Parameters
    ----------
    graph
        Your own graph; the word associations by default. Weights count only in the pruning.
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
    menu = node_menu(subject, node, names.get_indexer(WORDS) if graph is None else ranked)

    @functools.lru_cache(64)
    def ring_of(v: int) -> Ring:
        neighbours = _by_community(np.array(g.neighbors(v), int), around(v, 4, False))
        return ring_around(g, subject.names, v, neighbours)

    def compute(k: int, node: int, prune: bool) -> dict[str, Any]:
        members = around(node, k, prune)
        sets = [set(names[row]) for row in np.split(members.indices, members.indptr[1:-1])]
        return {"members": members, "communities": sets[: members.shape[0]]}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, wspace=0.08)
        left, right = figure.subplots(1, 2, width_ratios=[1.5, 1])
        drawing = RingDrawing(left, subject.names)
        bars = right.hlines(range(BARS), 1, 1, colors=COVER_COLOURS[:BARS], linewidth=11)
        right.set(xscale="log", xlim=(1, g.vcount()), ylim=(BARS, -1), yticks=[])
        right.set(xlabel="nodes in the community", title="Its communities in the whole graph")
        right.xaxis.set(major_formatter=StrMethodFormatter("{x:.0f}"), minor_locator=NullLocator())

        def update(result: Result) -> None:
            ring, sizes = ring_of(result.node), [*map(len, result.communities[:BARS])]
            members = result.members[:, np.append(ring.nodes, result.node)]
            drawing.show(
                ring, np.zeros((1, 2)), np.zeros_like(ring.nodes), members, "community no."
            )
            pruning = ", pruned with weights" if g.is_weighted() else ", pruned"
            left.set_title(f"{ring.caption}: k = {result.k}" + pruning * result.prune)
            bars.set_segments([[(1, row), (size, row)] for row, size in enumerate(sizes)])
            drawn = names[np.append(ring.nodes, result.node)].tolist()
            describe(
                bars,
                [f"community {row + 1}" for row in range(len(sizes))],
                {"nodes": sizes},
                members=[[v for v in drawn if v in held] for held in result.communities[:BARS]],
            )

        return update

    def readout(result: Result) -> dict[str, Any]:
        rows: dict[str, Any] = {"communities": len(result.communities)}
        for rank, community in enumerate(result.communities[:LISTED_COMMUNITIES], start=1):
            others = sorted(map(str, community - {names[result.node]}))
            short = len(others) <= LISTED_NODES
            rows[f"community {rank}"] = ", ".join(others) if short else f"{len(community):,} nodes"
        return rows

    return Explorer(
        f"Clique percolation around one node: {subject.name}",
        controls={
            "k": slider("clique size k", 3, 7, 4),
            "node": choice("around", menu),
            "prune": toggle("prune by ECG first"),
        },
        compute=compute,
        setup=setup,
        picks={"node": subject.names.position},
        readout=readout,
        code=lambda r: listing(
            subject.code,
            "g = mnc.overlapping.ecg_pruned(g, seed=1)" * r.prune,
            f"cover = mnc.overlapping.clique_percolation(g, k={r.k})",
            f"around = [nodes for nodes in cover if {names.tolist()[r.node]!r} in nodes]",
            {"communities": "len(around)"},
            f"for number, nodes in enumerate(around[:{LISTED_COMMUNITIES}], start=1):",
            '    print(f"community {number}:", len(nodes), "nodes:", *sorted(nodes, key=str))',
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
