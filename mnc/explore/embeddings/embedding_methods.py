"""Choose a method and a dimension, and see the embedding beside its two scores (6.5)."""

import contextlib
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import embeddings
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.notices import collect_notices, progress
from mnc.embeddings.divergence_scorer import Scorer
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import groups_of
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.artists.pointing import describe
from mnc.plot.style import GREY, RED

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
        communities. Direction is ignored, and weights count.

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
        others = {}
        candidates = embeddings.candidates(g, dims=dims or [1], seed=1)
        for method, dim in progress(candidates, "scoring"):
            with contextlib.suppress(InputError):  # A grey dot that has no score is not missed.
                others[f"{method}, {dim} dimensions"] = scorer.score(candidates[method, dim])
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
        (book,) = right.plot(
            *places([*others.values()]),
            "o",
            color=GREY,
            label="the book's methods in 2 and 8 dimensions",
        )
        both = {
            "global score": [s.global_score for s in others.values()],
            "local score": [s.local_score for s in others.values()],
        }
        describe(book, values=both, labels=others)
        right.plot(*places([noise]), "x", color="black", markersize=9, label="random points")
        (dot,) = right.plot([], [], "o", color=RED, markersize=12, clip_on=False)
        right.set(xscale="log", xlim=(LOWEST_GLOBAL_SCORE, 0.7), ylim=(0, 0.65))
        right.set(xlabel="global score", ylabel="local score")
        right.set_title(subject.weighted_caption)
        right.legend(loc="upper left", handletextpad=0, borderaxespad=0)

        def update(result: Result) -> None:
            area = 0.6 * node_area(g.vcount())
            drawing.show(
                _into_square(result.xy), subject.edges, color=group_colours(groups), area=area
            )
            left.set_title(
                f"{result.method}: PCA from {result.dim}" if result.dim > 2 else result.method
            )
            subject.describe(drawing, {"community": groups}, movable=False)
            dot.set_label(f"{result.method}, {result.dim} dimensions")
            dot.set_data(*places([result.scores]))

        return update

    def code(r: Result) -> str:
        function, options = METHODS[r.method]
        written = "".join(f"{key}={value!r}, " for key, value in options.items())
        return listing(
            subject.part_code,
            f"x = mnc.embeddings.{function}(g, dim={r.dim}, {written}seed={r.seed})",
            groups_code,
            "mnc.plot.graph(g, positions=mnc.embeddings.project(x, seed=1), color=groups)",
            "scores = mnc.embeddings.divergence(g, x, groups, seed=1)",
            {"global score": "scores.global_score", "local score": "scores.local_score"},
        )

    return Explorer(
        "Methods and dimensions",
        controls={
            "dim": choice("dimensions", DIMS, 8, ordered=True),
            "method": choice("method", list(METHODS)),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: {
            "global score": r.scores.global_score,
            "local score": r.scores.local_score,
        },
        varies={"global score": 0.02, "local score": 0.05},
        code=code,
        random=True,
        slow=True,
    )
