"""Explorers that judge embeddings: by divergence, and by link prediction (chapter 6)."""

import contextlib
import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import embeddings
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.notices import collect_notices, progress
from mnc.embeddings._scorer import Scorer
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._groups import groups_of, part_code
from mnc.explore._subject import Subject
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._style import BLUE, GREY, ORANGE, RED, THEORY

METHODS: dict[str, tuple[str, dict[str, Any]]] = {
    "node2vec": ("node2vec", {}),
    "DeepWalk": ("deepwalk", {}),
    "LINE": ("line", {}),
    "Laplacian eigenmaps": ("laplacian_eigenmaps", {}),
    "LLE": ("lle", {}),
    "HOPE, PageRank": ("hope", {"measure": "pagerank"}),
    "HOPE, Katz": ("hope", {"measure": "katz"}),
    "HOPE, common neighbours": ("hope", {"measure": "common_neighbours"}),
    "HOPE, Adamic–Adar": ("hope", {"measure": "adamic_adar"}),
    "SDNE": ("sdne", {"steps": 120}),
    "GCN (roles)": ("gcn", {}),
    "GraphSAGE (roles)": ("graphsage", {}),
}
DIMS = [2, 4, 8, 16, 32]
PERCENTS = range(10, 91, 10)
LOWEST_GLOBAL_SCORE = 1e-5


def _into_square(xy: np.ndarray) -> np.ndarray:
    """Centre points in the unit square, so that the axes can stay as they are."""
    return 0.5 + (xy - (xy.min(axis=0) + xy.max(axis=0)) / 2) / (np.ptp(xy, axis=0).max() or 1)


def embedding_methods(graph: "GraphLike | None" = None) -> Explorer:
    """Choose a method and a dimension, and see the embedding beside its two scores (6.5).

    Parameters
    ----------
    graph
        Your own graph; the ABCD graph of Figure 6.4 by default. Of a large graph, the part in the
        picture is embedded. It is scored against its ``community`` attribute, or else Leiden's
        communities. Direction and weights are ignored.

    Examples
    --------
    >>> explorer = mnc.explore.embedding_methods(mnc.datasets.load("karate"))
    >>> explorer.controls["method"].value = "Laplacian eigenmaps"
    >>> bool(explorer.result.scores.local_score < 0.1)
    True
    """
    subject = Subject(graph, "abcd-100", simple=True, min_nodes=4)
    g = subject.part
    groups, groups_code = groups_of(g)
    with collect_notices():  # The chosen method will say the same.
        scorer = Scorer(g, groups, seed=1)
        dims = [dim for dim in (2, 8) if dim < np.count_nonzero(g.degree())]
        others = []
        for candidate in progress(
            embeddings.candidates(g, dims=dims or [1], seed=1).values(), "scoring"
        ):
            with contextlib.suppress(InputError):  # A grey dot that has no score is not missed.
                others.append(scorer.score(candidate))
        noise = scorer.score(np.random.default_rng(1).normal(size=(g.vcount(), 8)))

    def compute(method: str, dim: int, seed: int) -> dict[str, Any]:
        function, options = METHODS[method]
        embedding = getattr(embeddings, function)(g, dim=dim, seed=seed, **options)
        xy = embeddings.project(embedding, seed=1).to_numpy()
        return {"embedding": embedding, "xy": xy, "scores": scorer.score(embedding)}

    def places(scores: list[Any]) -> np.ndarray:
        return (
            np.array([[max(s.global_score, LOWEST_GLOBAL_SCORE), s.local_score] for s in scores])
            .reshape(-1, 2)
            .T
        )

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.01, wspace=0.15)
        drawing = GraphDrawing(left)
        drawing.frame(np.eye(2))
        right.plot(
            *places(others), "o", color=GREY, label="the book's methods in 2 and 8 dimensions"
        )
        right.plot(*places([noise]), "x", color="black", markersize=9, label="random points")
        (dot,) = right.plot([], [], "o", color=RED, markersize=12, clip_on=False)
        right.set(xscale="log", xlim=(LOWEST_GLOBAL_SCORE, 0.7), ylim=(0, 0.65))
        right.set(xlabel="global score", ylabel="local score", title=subject.caption)
        right.legend(loc="upper left", handletextpad=0, borderaxespad=0)

        def update(result: Result) -> None:
            area = 0.6 * node_area(g.vcount())
            drawing.show(
                _into_square(result.xy), subject.edges, color=group_colours(groups), area=area
            )
            left.set_title(result.method + f": PCA from {result.dim}" * (result.dim > 2))
            dot.set_data(*places([result.scores]))

        return update

    def code(result: Result) -> str:
        function, options = METHODS[result.method]
        written = "".join(f"{key}={value!r}, " for key, value in options.items())
        return (
            f"{part_code(subject)}\n"
            f"x = mnc.embeddings.{function}(g, dim={result.dim}, {written}seed={result.seed})\n"
            f"groups = {groups_code}\n"
            "mnc.plot.graph(g, positions=mnc.embeddings.project(x), color=groups)\n"
            "mnc.embeddings.divergence(g, x, groups, seed=1)"
        )

    return Explorer(
        "Methods and dimensions",
        controls={
            "dim": choice("dimensions", DIMS, ordered=True),
            "method": choice("method", list(METHODS)),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: {
            "global score": r.scores.global_score,
            "local score": r.scores.local_score,
        },
        code=code,
        random=True,
        slow=True,
    )


def link_prediction(graph: "GraphLike | None" = None) -> Explorer:
    """Hide ever more edges and try to predict them, with and without a leak (section 6.7).

    Parameters
    ----------
    graph
        Your own graph; the college football games by default. Of a large graph, the part in the
        picture is used. Direction and weights are ignored.

    Examples
    --------
    >>> explorer = mnc.explore.link_prediction(ig.Graph.Full(12) + ig.Graph.Full(12))
    >>> explorer.controls["dim"].value = 2
    >>> float(explorer.result.honest[0])
    1.0
    """
    subject = Subject(graph, "football", simple=True)
    g = subject.part
    dims = [dim for dim in DIMS if dim <= np.count_nonzero(g.degree()) / 2]
    if g.ecount() < 10 or not dims:
        raise InputError("This graph has too few edges to hide some. Bring one with at least 10.")

    # Every frame of one sample is computed together, so that both sliders are quick.
    @functools.lru_cache(maxsize=1)
    def experiment(seed: int) -> tuple[list[Any], np.ndarray]:
        frames, aucs = [], np.empty((2, len(dims), len(PERCENTS)))
        with collect_notices():  # Hiding edges isolates nodes, as the picture shows.
            whole = embeddings.hope(g, dim=dims[-1])
            for column, percent in enumerate(PERCENTS):
                seen = embeddings.hide_edges(g, share=percent / 100, seed=seed)
                honest = embeddings.hope(
                    seen, dim=min(dims[-1], g.vcount() - seen.degree().count(0))
                )
                for leak, x in enumerate([honest, whole]):
                    aucs[leak, :, column] = [
                        embeddings.predict_links(g, seen, x.iloc[:, :dim], seed=seed).auc
                        for dim in dims
                    ]
                frames.append(_split(subject, seen))
        return frames, aucs

    def compute(percent: int, dim: int, seed: int) -> dict[str, Any]:
        (frames, aucs), column = experiment(seed), PERCENTS.index(percent)
        honest, leaked = aucs[:, dims.index(dim)]
        return {"honest": honest, "leaked": leaked, "column": column, **frames[column]}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.01, wspace=0.15)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.caption)
        curves = [right.plot([], [], "o-", color=colour)[0] for colour in (BLUE, ORANGE)]
        right.axhline(0.5, **THEORY)
        marker = right.axvline(0, ymin=0.2, color=RED, linewidth=1.2)
        right.set(xlim=(5, 95), ylim=(0.3, 1.02), xlabel="edges hidden (red), %", ylabel="AUC")
        right.set_title("Finding the hidden edges with HOPE")
        right.legend(curves, ["hide, then embed", "embed, then hide (a leak)"], loc="lower left")

        def update(result: Result) -> None:
            area = 0.6 * node_area(g.vcount())
            drawing.show(subject.xy, result.seen, area=area, highlighted=result.hidden)
            drawing.highlighted.set_linewidth(1.4 - result.percent / 100)
            for curve, values in zip(curves, (result.honest, result.leaked), strict=True):
                curve.set_data(PERCENTS, values)
            marker.set_xdata([result.percent] * 2)

        return update

    return Explorer(
        "Link prediction as edges are hidden",
        controls={
            "percent": slider("edges hidden, %", PERCENTS[0], PERCENTS[-1], 10, step=PERCENTS.step),
            "dim": choice("dimensions", dims, dims[min(2, len(dims) - 1)], ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: {
            "edges hidden": len(r.hidden),
            "honest AUC": r.honest[r.column],
            "AUC with the leak": r.leaked[r.column],
        },
        code=lambda r: (
            f"{part_code(subject)}\n"
            f"seen = mnc.embeddings.hide_edges(g, share={r.percent / 100}, seed={r.seed})\n"
            f"x = mnc.embeddings.hope(seen, dim={r.dim})  # hope(g, ...) would leak\n"
            f"mnc.embeddings.predict_links(g, seen, x, seed={r.seed})"
        ),
        random=True,
    )


def _split(subject: Subject, seen: Any) -> dict[str, np.ndarray]:
    kept = np.array(seen.get_eids(subject.edges.tolist(), error=False)) >= 0
    return {"seen": subject.edges[kept], "hidden": subject.edges[~kept]}
