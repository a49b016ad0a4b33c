"""The explorer of ECG's edge weights (section 5.4)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import communities
from mnc.communities._compare import ami
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.partitions import matched
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._groups import own_groups
from mnc.explore._subject import Subject
from mnc.plot._community_layout import community_layout
from mnc.plot._drawing import GraphDrawing, group_colours
from mnc.plot._layout import own_positions
from mnc.plot._style import BLUE, GREY, THEORY

# Nodes and edges on which the ensemble votes in a second or two.
VOTING_LIMITS = (20_000, 100_000)


def ecg_votes(graph: "GraphLike | None" = None) -> Explorer:
    """Keep only the edges that ECG's ensemble agrees on, and see the graph fall apart (5.4).

    Parameters
    ----------
    graph
        Your own graph; college football by default. Past 20,000 nodes or 100,000 edges, a part
        of it is used.

    Examples
    --------
    >>> explorer = mnc.explore.ecg_votes(mnc.communities.ring_of_cliques(10, 3))
    >>> explorer.result.groups
    10
    """
    subject = Subject(graph, "football", simple=True, limits=VOTING_LIMITS)
    g, edges = subject.graph, edge_array(subject.graph)
    if g.ecount() == 0:
        raise InputError("ECG votes on edges, and this graph has none.")
    places = np.full(g.vcount(), -1)
    places[subject.drawn] = np.arange(len(subject.drawn))
    ends = places[edges]
    drawn = (ends >= 0).all(axis=1)
    truth = own_groups(g)
    bins = np.linspace(0, 1, 21)

    @functools.lru_cache(maxsize=16)
    def vote(members: int, seed: int) -> communities.Ensemble:
        return communities.ecg(g, members=members, seed=seed)

    def compute(threshold: float, members: int, seed: int) -> dict[str, Any]:
        weights = vote(members, seed).weights.round(9)
        kept = weights > round(threshold, 2)
        pieces = np.array(from_edges(g.vcount(), edges[kept]).connected_components().membership)
        groups = int((np.bincount(pieces) > 1).sum())
        return {"weights": weights, "kept": kept, "pieces": pieces, "groups": groups}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01)
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        drawing = GraphDrawing(left, highlight="#555555")
        reference, xy = vote(16, 1).partition.to_numpy(), subject.xy
        if own_positions(g) is None and subject.part.is_connected():
            xy = community_layout(subject.part, reference[subject.drawn], springs=True).to_numpy()
        drawing.frame(xy)
        left.set_title(subject.caption)
        every, above = (right.stairs(bins[1:], bins, fill=True, color=c) for c in (GREY, BLUE))
        line = right.axvline(0, **THEORY)
        right.set(xlim=(-0.02, 1.02), ylim=(0, 1), xlabel="ECG weight", ylabel="share of edges")

        def update(result: Result) -> None:
            alone = np.bincount(result.pieces)[result.pieces] == 1
            colours = group_colours(np.where(alone, -1, matched(result.pieces, reference)))
            drawing.show(
                xy,
                ends[drawn & ~result.kept],
                color=colours[subject.drawn],
                highlighted=ends[drawn & result.kept],
            )
            drawing.edges.set_alpha(0.35)
            for stairs, weights in [(every, result.weights), (above, result.weights[result.kept])]:
                # Bins closed on the right, so that each lies on one side of the threshold.
                stairs.set_data(np.histogram(weights - 1e-6, bins)[0] / g.ecount())
            line.set_xdata([result.threshold] * 2)

        return update

    def readout(result: Result) -> dict[str, Any]:
        values = {
            "edges kept": result.kept.sum(),
            "groups": result.groups,
            "lone nodes (grey)": result.pieces.max() + 1 - result.groups,
        }
        return (
            values if truth is None else values | {"AMI with the labels": ami(truth, result.pieces)}
        )

    return Explorer(
        "ECG's votes under a threshold",
        controls={
            "threshold": slider("keep weights above", 0, 0.95, 0.5, step=0.05),
            "members": choice("ensemble size", [1, 2, 4, 8, 16, 32], 16, ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"{subject.code}\n"
            f"found = mnc.communities.ecg(g, members={result.members}, seed={result.seed})\n"
            f"kept = np.flatnonzero(found.weights > {result.threshold:.2f})\n"
            "pieces = g.subgraph_edges(kept, delete_vertices=False).connected_components()\n"
            "mnc.plot.graph(g, color=pieces, highlight=kept)"
        ),
        random=True,
        slow=g.ecount() > 5000,
    )
