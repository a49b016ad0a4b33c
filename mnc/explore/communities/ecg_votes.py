"""The explorer of ECG's edge weights (section 5.4)."""

import functools
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from mnc import communities
from mnc.communities.comparison import ami
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.partitions import matched
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import own_groups
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot import community_layout
from mnc.plot.artists.graph import GraphDrawing, group_colours
from mnc.plot.artists.pointing import describe
from mnc.plot.layouts import own_positions
from mnc.plot.style import BLUE, GREY, THEORY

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
        drawing = GraphDrawing(left)
        reference, xy = vote(16, 1).partition.to_numpy(), subject.xy
        if own_positions(g) is None and subject.part.is_connected():
            xy = community_layout(subject.part, reference[subject.drawn], springs=True).to_numpy()
        drawing.frame(xy)
        left.set_title(subject.weighted_caption)
        bars = right.bar(bins[:-1], 0, width=bins[1], align="edge")
        line = right.axvline(0, **THEORY)
        right.set(xlim=(-0.02, 1.02), ylim=(0, 1), xlabel="ECG weight", ylabel="share of edges")

        def update(result: Result) -> None:
            alone = np.bincount(result.pieces)[result.pieces] == 1
            colours = group_colours(np.where(alone, -1, matched(result.pieces, reference)))
            drawing.show(
                xy,
                ends[drawn],
                color=colours[subject.drawn],
                edge_color=to_rgba_array(["#8C8C8C55", "#555555"])[result.kept[drawn].astype(int)],
                edge_width=0.4 + 0.7 * result.weights[drawn],
            )
            told = {
                "piece": result.pieces,
                "nodes in it": np.bincount(result.pieces)[result.pieces],
            }
            subject.describe(drawing, told, edge_values={"ECG weight": result.weights[drawn]})
            # Bins closed on the right, so that each lies on one side of the threshold.
            counts = np.histogram(result.weights - 1e-6, bins)[0]
            for bar, count, low in zip(bars, counts, bins, strict=False):
                bar.set(
                    height=count / g.ecount(),
                    facecolor=BLUE if low > result.threshold - 0.01 else GREY,
                )
            ranges = [f"weights over {low:.2f}, up to {low + bins[1]:.2f}" for low in bins[:-1]]
            describe(bars, values={"edges": counts}, labels=ranges)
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
        code=lambda r: listing(
            subject.code,
            f"found = mnc.communities.ecg(g, members={r.members}, seed={r.seed})",
            f"kept = np.flatnonzero(found.weights.round(9) > {r.threshold:.2f})",
            "pieces = g.subgraph_edges(kept, delete_vertices=False).connected_components()",
            "mnc.plot.graph(g, color=pieces, highlight=kept)",
            {
                "edges kept": "len(kept)",
                "groups": "sum(size > 1 for size in pieces.sizes())",
                "lone nodes (grey)": "pieces.sizes().count(1)",
            },
            {}
            if truth is None
            else {"AMI with the labels": 'mnc.communities.compare(g, "community", pieces)["ami"]'},
        ),
        random=True,
        slow=g.ecount() > 5000,
    )
