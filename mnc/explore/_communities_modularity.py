"""Explorers for chapter 5 on the resolution limit and its two cures: γ, and ECG's votes."""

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
from mnc.plot._communities import community_layout
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._layout import own_positions
from mnc.plot._style import BLUE, GREY, RED, THEORY

METHODS = ["leiden", "louvain", "ecg"]
LONGEST_RUN = 8
SHOWN_SIZES = 30
# Nodes and edges on which the ensemble votes in a second or two.
VOTING_LIMITS = (20_000, 100_000)


def _detect_code(result: Result) -> str:
    return (
        f'found = mnc.communities.detect(g, "{result.method}", '
        f"resolution={result.resolution:.1f}, seed=1)\n"
        "mnc.plot.graph(g, color=found)"
    )


def resolution_limit(graph: "GraphLike | None" = None) -> Explorer:
    """See modularity merge the cliques of a long ring, and the resolution part them (5.4, 5.7).

    Parameters
    ----------
    graph
        Your own graph in place of the ring, beside the sizes of its communities.

    Examples
    --------
    >>> explorer = mnc.explore.resolution_limit()
    >>> explorer.controls["resolution"].value = 3
    >>> explorer.result.count == explorer.result.cliques
    True
    """
    controls = {
        "resolution": slider("resolution γ", 0.2, 8, 1, step=0.1),
        "method": choice("method", METHODS),
    }
    if graph is not None:
        return _own_resolution(Subject(graph, "", simple=True), controls)

    def compute(resolution: float, method: str, cliques: int, size: int) -> dict[str, Any]:
        g, gamma = communities.ring_of_cliques(cliques, size), round(resolution, 1)
        found = communities.detect(g, method, resolution=gamma, seed=1).to_numpy()
        score, apart = (
            g.modularity(p, resolution=gamma) for p in (found.tolist(), g.vs["community"])
        )
        return {
            "g": g,
            "found": found,
            "count": int(found.max()) + 1,
            "score": score,
            "apart": apart,
        }

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01)
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3))
        right.axhline(0, color=GREY, linewidth=1)
        (curve,) = right.plot([], [], **THEORY, marker=".", label="predicted, for equal groups")
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, label="found", clip_on=False)
        right.set(xlim=(0, LONGEST_RUN), ylim=(-0.2, 0.3), xlabel="cliques per community")
        right.set_ylabel("modularity gained over the cliques")
        right.legend(loc="upper right")

        def update(result: Result) -> None:
            g = result.g
            xy = np.c_[g.vs["x"], g.vs["y"]]
            xy *= 1.22 / np.hypot(*xy.T).max()
            # Seven colours in turn, but the ring must not close on the one it began with.
            colours = result.found % 7
            if result.count % 7 == 1 < result.count:
                colours[result.found == result.count - 1] = 7
            area = min(90, 0.45 * node_area(g.vcount()) + 4)
            drawing.show(xy, edge_array(g), color=group_colours(colours), area=area)
            left.set_title(f"{result.cliques} cliques, {result.count} found")
            runs = np.arange(1, min(result.cliques, LONGEST_RUN) + 1)
            bridges = (1 - 1 / runs) / (result.size * (result.size - 1) / 2 + 1)
            curve.set_data(runs, bridges - result.resolution * (runs - 1) / result.cliques)
            gain = np.clip(result.score - result.apart, -0.2, 0.3)
            dot.set_data([min(result.cliques / result.count, LONGEST_RUN)], [gain])

        return update

    return Explorer(
        "The resolution limit",
        controls={
            "cliques": slider("cliques ℓ", 3, 48, 16),
            "size": slider("clique size s", 3, 7, 3),
            **controls,
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "modularity found": result.score,
            "of the cliques": result.apart,
            "merging pays when ℓ is above": round(
                result.resolution * (result.size * (result.size - 1) + 2), 1
            ),
        },
        code=lambda result: (
            f"g = mnc.communities.ring_of_cliques({result.cliques}, {result.size})\n"
            + _detect_code(result)
        ),
    )


def _own_resolution(subject: Subject, controls: dict[str, Any]) -> Explorer:
    @functools.lru_cache(maxsize=256)
    def find(resolution: float, method: str) -> np.ndarray:
        return communities.detect(subject.graph, method, resolution=resolution, seed=1).to_numpy()

    def compute(resolution: float, method: str) -> dict[str, Any]:
        found = find(round(resolution, 1), method)
        return {"found": matched(found, find(1, "leiden")), "count": int(found.max()) + 1}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.caption)
        bars = right.bar(np.arange(SHOWN_SIZES) + 1, 0)
        right.set(xlabel="community, by size", ylabel="share of nodes", ylim=(0, 1))

        def update(result: Result) -> None:
            colours = group_colours(result.found[subject.drawn])
            drawing.show(subject.xy, subject.edges, color=colours)
            sizes = np.bincount(result.found, minlength=SHOWN_SIZES)
            largest = np.argsort(-sizes, kind="stable")[:SHOWN_SIZES]
            for bar, size, colour in zip(bars, sizes[largest], group_colours(largest), strict=True):
                bar.set(height=size / len(result.found), facecolor=colour)

        return update

    return Explorer(
        "Communities at each resolution",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "communities": result.count,
            "modularity at γ = 1": communities.modularity(subject.graph, result.found),
        },
        code=lambda result: f"{subject.code}\n{_detect_code(result)}",
        slow=subject.graph.ecount() > 5000,
    )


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
