"""The explorer of α in the geometric Chung-Lu model (chapter 6)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import embeddings
from mnc.core.graphs import GraphLike
from mnc.core.notices import notice
from mnc.embeddings.divergence_scorer import Scorer
from mnc.embeddings.geometric_model import draw_edges
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import groups_of
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, group_colours
from mnc.plot.style import BLUE, ORANGE, THEORY

POSITIONS_CODE = {
    "layout": "xy = mnc.plot.layout(g)",
    "noise": "xy = np.random.default_rng(0).random((g.vcount(), 2))",
}


def geometric_alpha(graph: "GraphLike | None" = None) -> Explorer:
    """Raise the geometric Chung-Lu model's aversion to long edges until it fits a graph (6.5).

    Parameters
    ----------
    graph
        Your own graph; the ABCD graph of Figure 6.4 by default. Of a large graph, the part in the
        picture is modelled. The groups are its ``community`` attribute, or else Leiden's.
        Direction is ignored. The model draws edges, so it and its scores ignore weights too.

    Examples
    --------
    >>> explorer = mnc.explore.geometric_alpha(mnc.datasets.load("karate"))
    >>> explorer.controls["alpha"].value = 0
    >>> blind = explorer.result.inside
    >>> explorer.controls["alpha"].value = 5
    >>> bool(explorer.result.inside > blind)
    True
    """
    subject = Subject(graph, "abcd-100", simple=True)
    g = subject.part
    if g.is_weighted():
        notice("The model draws edges, so it and its scores ignore the weights.")
    groups, groups_code = groups_of(g)
    together = groups == groups[:, None]
    places = {"layout": subject.xy, "noise": np.random.default_rng(0).random((g.vcount(), 2))}
    scorer = Scorer(g, groups, weight=None, seed=1)
    scores = {name: scorer.score(xy) for name, xy in places.items()}
    # The search for a score stops early, but the picture needs the whole range.
    scans = {
        name: np.array([[alpha, *both] for alpha, both, _ in scorer.scan(xy)]).T
        for name, xy in places.items()
    }

    @functools.lru_cache(maxsize=8)
    def probabilities(positions: str, alpha: float) -> np.ndarray:
        p = embeddings.edge_probabilities(g, places[positions], alpha=alpha, weight=None)
        return p.to_numpy()

    def compute(alpha: float, positions: str, seed: int) -> dict[str, Any]:
        p = probabilities(positions, alpha)
        return {"edges": draw_edges(p, False, seed), "inside": p[together].sum() / p.sum()}

    def setup(figure: Figure) -> Update:
        left, middle, right = figure.subplots(1, 3, width_ratios=[1, 1, 0.85])
        figure.subplots_adjust(left=0.01)
        real, drawn = GraphDrawing(left), GraphDrawing(middle)
        left.set_title(subject.caption, fontsize=11)
        curves = [
            right.plot([], [], color=c, label=k)[0]
            for k, c in [("global", BLUE), ("local", ORANGE)]
        ]
        marker = right.axvline(0, ymax=0.85, **THEORY)
        highest = max(np.nanmax(scan[1:]) for scan in scans.values())
        right.set(xlim=(-0.2, 10.2), ylim=(0, 1.35 * highest + 0.01), xlabel="α")
        right.set_title("Divergence")
        right.legend(ncols=2, handlelength=1, loc="upper center")

        def update(result: Result) -> None:
            xy = places[result.positions] - places[result.positions].min(axis=0)
            xy /= xy.max()
            xy += (1 - xy.max(axis=0)) / 2
            told = {
                "degree in the model": np.bincount(np.ravel(result.edges), minlength=len(xy)),
                "community": groups,
            }
            for drawing, edges in [(real, subject.edges), (drawn, result.edges)]:
                drawing.frame(np.eye(2))
                area = np.clip(3000 / len(xy), 8, 90)
                drawing.show(xy, edges, color=group_colours(groups), area=area)
                subject.describe(drawing, told, movable=False)
            middle.set_title(f"The model at α = {result.alpha:g}", fontsize=11)
            alphas, *both = scans[result.positions]
            for curve, values in zip(curves, both, strict=True):
                curve.set_data(alphas, values)
            marker.set_xdata([result.alpha] * 2)

        return update

    return Explorer(
        "The geometric Chung-Lu model",
        controls={
            "alpha": slider("α", 0, 10, 1, step=0.25),
            "positions": choice("embedding", {"a layout": "layout", "random points": "noise"}),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "edges": (len(result.edges), g.ecount()),
            "share inside communities, model": result.inside,
            "share inside communities, graph": together[*subject.edges.T].mean(),
            "best α, global": scores[result.positions].global_alpha,
            "best α, local": scores[result.positions].local_alpha,
        },
        varies={  # The embedding is a layout.
            "edges": 60,
            "share inside communities, model": 0.05,
            "best α, global": 1.5,
            "best α, local": 2.5,
            "drawn": 60,
        },
        code=lambda r: listing(
            subject.part_code,
            POSITIONS_CODE[r.positions],
            groups_code,
            f"model = mnc.embeddings.geometric_chung_lu(g, xy, alpha={r.alpha:g}, seed={r.seed})",
            "mnc.plot.graph(model, positions=xy, color=groups)",
            f"p = mnc.embeddings.edge_probabilities(g, xy, alpha={r.alpha:g}, weight=None).values",
            "inside = [groups[u] == groups[v] for u, v in g.get_edgelist()]",
            "scores = mnc.embeddings.divergence(g, xy, groups, weight=None, seed=1)",
            {
                "edges": "model.ecount()",
                "share inside communities, model": "p[groups == groups[:, None]].sum() / p.sum()",
                "share inside communities, graph": "np.mean(inside)",
                "best α, global": "scores.global_alpha",
                "best α, local": "scores.local_alpha",
            },
        ),
        random=True,
        height=3.6,
    )
