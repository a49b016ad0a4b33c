"""The explorer that pulls a node apart into its personas (section 8.2)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy import sparse

from mnc import overlapping
from mnc.core.covers import incidence, read_cover
from mnc.core.graphs import WEIGHT, GraphLike, node_index
from mnc.core.seeds import generator
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import CLUSTERED, Subject
from mnc.explore.overlapping._ego_ring import (
    MAX_NEIGHBOURS,
    QUICK_EDGES,
    Ring,
    RingDrawing,
    node_menu,
    ring_around,
)
from mnc.overlapping.ego_splits import SPLITS, persona_graph
from mnc.plot.artists.cover import CoverDrawing, memberships
from mnc.plot.artists.graph import node_area
from mnc.plot.style import RED


def ego_split(graph: "GraphLike | None" = None, *, node: Any = None) -> Explorer:
    """Pull a node apart into its personas, beside the cover that they lead to (section 8.2).

    Parameters
    ----------
    graph
        Your own graph; the karate club by default. Past 40,000 nodes or 300,000 edges, a part of it
        is used, unless you name a `node`.
    node
        A node to offer first in the menu, beside a few hubs and nodes in an overlap.

    Examples
    --------
    >>> mnc.explore.ego_split(ig.Graph.Formula("a-b-c-a, c-d-e-c"), node="c").result.personas
    2
    """
    subject = Subject(graph, "karate", simple=True, limits=CLUSTERED if node is None else None)
    g, names = subject.graph, node_index(subject.graph)
    degrees = np.array(g.degree())
    fitting = np.where(degrees <= MAX_NEIGHBOURS, degrees, 0)[subject.drawn]
    split_by = functools.cache(lambda split: persona_graph(g, split, WEIGHT, generator(1)))

    @functools.cache
    def circles(v: int, split: str) -> tuple[Ring, np.ndarray, int]:
        """Return the ring, the persona that each node on it is joined to, and their number."""
        persona, owners = split_by(split)
        own = [owners[persona.neighbors(p)] for p in np.flatnonzero(owners == v)]
        own.sort(key=len, reverse=True)
        ring = ring_around(g, subject.names, v, np.concatenate([np.empty(0, int), *own]))
        joined_to = np.arange(len(own)).repeat([len(circle) for circle in own])
        return ring, joined_to[: len(ring.nodes)], len(own)

    @functools.cache
    def found(split: str, method: str) -> sparse.csr_array:
        return read_cover(g, overlapping.ego_splitting(g, split=split, method=method, seed=1))

    overlapping_nodes = found(SPLITS[0], "label_propagation").sum(axis=0)[subject.drawn] > 1
    ranked = subject.drawn[np.argsort(-fitting * (1 + overlapping_nodes), kind="stable")]
    menu = node_menu(subject, node, ranked)

    def compute(apart: float, node: int, split: str, method: str) -> dict[str, Any]:
        ring, joined_to, count = circles(node, split)
        members = found(split, method)
        return {"ring": ring, "joined_to": joined_to, "personas": count, "members": members}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, bottom=0.02, top=0.89, wspace=0.02)
        left, right = figure.subplots(1, 2)
        near, whole = RingDrawing(left, subject.names), CoverDrawing(right)
        whole.frame(subject.xy, margin=0.07)
        (mark,) = right.plot([], [], "o", color=RED, ms=22, fillstyle="none", markeredgewidth=2.5)
        caption = subject.weighted_caption
        area = min(110, 1.5 * node_area(len(subject.xy)))

        def update(result: Result) -> None:
            near.show(
                result.ring,
                *_pulled_apart(result.ring, result.joined_to, result.apart),
                "persona no.",
            )
            left.set_title(f"Node {result.ring.caption}\nSplit by {_spaced(result.split)}")
            whole.show_cover(subject.xy, subject.edges, result.members[:, subject.drawn], area=area)
            told = {
                "personas": np.bincount(split_by(result.split)[1], minlength=g.vcount()),
                "community no.": memberships(result.members[:, subject.drawn]),
            }
            subject.describe(whole, told)
            subject.mark(mark, [result.node], told)
            right.set_title(f"{caption}\nPersonas clustered by {_spaced(result.method)}")

        return update

    methods = ["label_propagation", "leiden", "ecg"]
    return Explorer(
        "Ego-splitting",
        controls={
            "apart": slider("pull apart", 0, 1, 0.8, step=0.05),
            "node": choice("node", menu),
            "split": choice("split by", {_spaced(split): split for split in SPLITS}),
            "method": choice("cluster by", {_spaced(method): method for method in methods}),
        },
        compute=compute,
        setup=setup,
        play="apart",
        picks={"node": subject.names.position},
        readout=lambda result: {
            "its personas": result.personas,
            "its communities": result.members[:, [result.node]].nnz,
            "personas of all nodes": len(split_by(result.split)[1]),
            "communities in all": result.members.shape[0],
        },
        code=lambda r: listing(
            subject.code,
            f"node = {names.tolist()[r.node]!r}",
            f'personas = mnc.overlapping.personas(g, split="{r.split}", seed=1)',
            f'cover = mnc.overlapping.ego_splitting(g, split="{r.split}", method="{r.method}", '
            "seed=1)",
            "mnc.plot.cover(g, cover)",
            {
                "its personas": 'personas.vs["owner"].count(node)',
                "its communities": "sum(node in nodes for nodes in cover)",
                "personas of all nodes": "personas.vcount()",
                "communities in all": "len(cover)",
            },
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
