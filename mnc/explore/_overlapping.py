"""Explorers for chapter 8 that look at one node."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, ScalarFormatter
from scipy import sparse

from mnc import overlapping
from mnc.core.covers import incidence, read_cover
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, node_index, node_position
from mnc.core.seeds import generator
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider, toggle
from mnc.explore._ego_ring import MAX_NEIGHBOURS, Ring, RingDrawing, ring_around
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.overlapping._personas import SPLITS, persona_graph
from mnc.plot._cover import COVER_COLOURS, CoverDrawing
from mnc.plot._drawing import node_area
from mnc.plot._style import RED

WORDS = ["MATH", "MONEY", "BRIGHT", "COLD", "PLAY", "SPRING", "ORANGE", "ROCK"]
OFFERED = 8
BARS = 20
QUICK_EDGES = 30_000
LISTED_COMMUNITIES, LISTED_NODES = 6, 12


def _offered(g: ig.Graph, first: Any, ranked: np.ndarray) -> list[int]:
    """Choose the nodes of a menu: the user's, then the best ranked that have an edge."""
    if g.ecount() == 0:
        raise InputError("This explorer looks at a node's neighbours, but the graph has no edge.")
    chosen = [] if first is None else [node_position(g, first)]
    best = ranked[np.array(g.degree())[ranked] > 0][:OFFERED]
    return list(dict.fromkeys(chosen + best.tolist()))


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
        for v in _offered(g, node, names.get_indexer(WORDS) if graph is None else ranked)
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
        right.xaxis.set(major_formatter=ScalarFormatter(), minor_locator=NullLocator())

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


def ego_split(graph: "GraphLike | None" = None, *, node: Any = None) -> Explorer:
    """Pull a node apart into its personas, beside the cover that they lead to (section 8.2).

    Parameters
    ----------
    graph
        Your own graph; the karate club by default.
    node
        A node to offer first in the menu, beside a few hubs and nodes in an overlap.

    Examples
    --------
    >>> mnc.explore.ego_split(ig.Graph.Formula("a-b-c-a, c-d-e-c"), node="c").result.personas
    2
    """
    subject = Subject(graph, "karate", simple=True)
    g, names = subject.graph, node_index(subject.graph)
    degrees = np.array(g.degree())
    fitting = np.where(degrees <= MAX_NEIGHBOURS, degrees, 0)[subject.drawn]
    split_by = functools.cache(lambda split: persona_graph(g, split, None, generator(1)))

    @functools.cache
    def circles(v: int, split: str) -> tuple[Ring, np.ndarray, int]:
        """Return the ring, the persona that each node on it is joined to, and their number."""
        persona, owners = split_by(split)
        own = [owners[persona.neighbors(p)] for p in np.flatnonzero(owners == v)]
        own.sort(key=len, reverse=True)
        ring = ring_around(g, v, np.concatenate([np.empty(0, int), *own]))
        joined_to = np.arange(len(own)).repeat([len(circle) for circle in own])
        return ring, joined_to[: len(ring.nodes)], len(own)

    @functools.cache
    def found(split: str, method: str) -> sparse.csr_array:
        return read_cover(g, overlapping.ego_splitting(g, split=split, method=method, seed=1))

    overlapping_nodes = found(SPLITS[0], "label_propagation").sum(axis=0)[subject.drawn] > 1
    ranked = subject.drawn[np.argsort(-fitting * (1 + overlapping_nodes), kind="stable")]
    offered = _offered(g, node, ranked)

    def compute(apart: float, node: int, split: str, method: str) -> dict[str, Any]:
        ring, joined_to, count = circles(node, split)
        members = found(split, method)
        return {"ring": ring, "joined_to": joined_to, "personas": count, "members": members}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, bottom=0.02, top=0.89, wspace=0.02)
        left, right = figure.subplots(1, 2)
        near, whole = RingDrawing(left), CoverDrawing(right)
        whole.frame(subject.xy, margin=0.07)
        (mark,) = right.plot([], [], "o", color=RED, ms=22, fillstyle="none", markeredgewidth=2.5)
        area = min(110, 1.5 * node_area(len(subject.xy)))

        def update(result: Result) -> None:
            near.show(result.ring, *_pulled_apart(result.ring, result.joined_to, result.apart))
            left.set_title(f"Node {result.ring.caption}\nSplit by {_spaced(result.split)}")
            whole.show_cover(subject.xy, subject.edges, result.members[:, subject.drawn], area=area)
            mark.set_data(subject.xy[subject.drawn == result.node].T)
            right.set_title(f"{subject.caption}\nPersonas clustered by {_spaced(result.method)}")

        return update

    methods = ["label_propagation", "leiden", "ecg"]
    return Explorer(
        "Ego-splitting",
        controls={
            "apart": slider("pull apart", 0, 1, 0.8, step=0.05),
            "node": choice("node", {str(names[v]): v for v in offered}),
            "split": choice("split by", {_spaced(split): split for split in SPLITS}),
            "method": choice("cluster by", {_spaced(method): method for method in methods}),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "its personas": result.personas,
            "its communities": result.members[:, [result.node]].nnz,
            "personas of all nodes": len(split_by(result.split)[1]),
            "communities in all": result.members.shape[0],
        },
        code=lambda result: (
            f"{subject.code}\n"
            f"personas = mnc.overlapping.personas(g, split={result.split!r}, seed=1)\n"
            f"print(personas.vs['owner'].count({names.tolist()[result.node]!r}))\n"
            "cover = mnc.overlapping.ego_splitting("
            f"g, split={result.split!r}, method={result.method!r}, seed=1)\n"
            "mnc.plot.cover(g, cover)"
        ),
        slow=g.ecount() > QUICK_EDGES,
        height=4.6,
    )


def _spaced(method: str) -> str:
    return {"ecg": "ECG", "leiden": "Leiden"}.get(method, method.replace("_", " "))


def _pulled_apart(
    ring: Ring, joined_to: np.ndarray, apart: float
) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
    """Move each persona towards its neighbours. At 0 they are one node, in every circle."""
    count, circles = len(joined_to), np.unique(joined_to)
    centres = np.array([0.75 * apart * ring.xy[joined_to == c].mean(axis=0) for c in circles])
    if apart == 0 or count == 0:
        centres = np.zeros((1, 2))
    columns = np.append(np.arange(count), count + circles * (apart > 0))
    members = incidence(np.append(joined_to, circles), columns, count + len(centres))
    return centres, joined_to * (apart > 0), members
