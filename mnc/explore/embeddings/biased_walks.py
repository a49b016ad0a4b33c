"""Steer node2vec's walks with p and q (section 6.4)."""

from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc.core.graphs import WEIGHT, GraphLike, largest_component
from mnc.core.seeds import seeded
from mnc.embeddings.frames import graph_and_matrix
from mnc.embeddings.walks import walk_array
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.style import BLUE, THEORY

BIASES = {f"1/{2**-k}" if k < 0 else str(2**k): 2.0**k for k in range(-4, 5)}
WALKS, WALK_LENGTH = 300, 30


def biased_walks(graph: "GraphLike | None" = None) -> Explorer:
    """Steer node2vec's walks with p and q (section 6.4).

    Parameters
    ----------
    graph
        Your own graph; a random geometric one by default. Of a large graph, the part in the
        picture is walked. Direction is ignored, and heavier edges are taken more often.

    Examples
    --------
    >>> explorer = mnc.explore.biased_walks(ig.Graph.Ring(80))
    >>> explorer.controls["p"].value = 16
    >>> bool(explorer.result.distance[-1] > 12)
    True
    """
    with seeded(1):
        subject = Subject(ig.Graph.GRG(250, 0.1) if graph is None else graph, "", simple=True)
    if graph is None:
        subject.name = "A random geometric graph"
        subject.code = "with mnc.seeded(1):\n    g = ig.Graph.GRG(250, 0.1)"
    g, a = graph_and_matrix(subject.part, WEIGHT)
    giant = largest_component(g)
    start = giant[np.hypot(*(subject.xy[giant] - subject.xy[giant].mean(axis=0)).T).argmin()]
    hops, weights = np.array(g.distances(start)[0]), a.toarray()
    joined, strength = weights > 0, weights.sum(axis=1)
    to_shared = joined @ weights  # At [t, v]: the weight from v to the neighbours of t.

    def walk(p: float, q: float, seed: int) -> np.ndarray:
        found = walk_array(
            a, start[None], p=p, q=q, walks=WALKS, walk_length=WALK_LENGTH, seed=seed
        )
        return found[:, :-1]

    def compute(p: float, q: float, seed: int) -> dict[str, Any]:
        walks = walk(p, q, seed)
        last, here, after = walks[:, :-2].ravel(), walks[:, 1:-1].ravel(), walks[:, 2:].ravel()
        behind, near = weights[here, last], to_shared[last, here]
        odds = np.array([behind / p, near, (strength[here] - behind - near) / q])
        back, beside = np.mean(after == last), joined[last, after].mean()
        return {
            "walks": walks,
            "distance": hops[walks].mean(axis=0),
            "steps": [back, beside, 1 - back - beside],
            "expected": (odds / odds.sum(axis=0)).mean(axis=1),
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.01, wspace=0.15)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.weighted_caption)
        (star,) = left.plot([], [], "*", color="black", markersize=15, zorder=4)
        subject.mark(star, subject.drawn[start], {"hops from the start": hops})
        plain = right.plot(hops[walk(1, 1, 0)].mean(axis=0), **THEORY, label="p = q = 1")
        biased = right.plot([], [], color=BLUE, label="these p and q")
        top = 1.35 * hops[walk(16, 1 / 16, 0)].mean(axis=0).max()
        right.set(xlim=(0, WALK_LENGTH), ylim=(0, top), xlabel="step", ylabel="hops from the start")
        right.set_title(f"Mean of {WALKS} walks")
        right.legend(handles=biased + plain, ncols=2, loc="upper left")

        def update(result: Result) -> None:
            visits, first = np.bincount(result.walks.ravel(), minlength=len(hops)), result.walks[0]
            area = node_area(len(hops)) * 0.25 + 150 * np.sqrt(visits / visits.max())
            colours = group_colours(np.where(visits, 0, -1))
            path = np.c_[first[:-1], first[1:]]
            told = {"visits": visits, "hops from the start": hops}
            look = {"color": colours, "area": area / 2, "highlighted": path}
            subject.show(drawing, told, weighted=True, prominence=visits, **look)
            drawing.highlighted.set(linewidth=2.2, zorder=3.5)
            biased[0].set_data(np.arange(WALK_LENGTH), result.distance)

        return update

    kinds = ["steps back", "steps to a shared neighbour", "steps outward"]
    return Explorer(
        "Walks under p and q",
        controls={
            "p": choice("p (small: step back)", BIASES, 1 / 16, ordered=True),
            "q": choice("q (small: go outward)", BIASES, 1.0, ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=lambda r: dict(zip(kinds, zip(r.steps, r.expected, strict=True), strict=True)),
        code=lambda r: listing(
            subject.part_code,
            'g = g.copy()\ng.vs["name"] = range(g.vcount())  # so that walks hold positions'
            * g.is_named(),
            f"walks = mnc.embeddings.random_walks(\n    g, p={r.p:g}, q={r.q:g}, start={start}, "
            f"walks={WALKS}, walk_length={WALK_LENGTH}, seed={r.seed}\n)",
            f"walks = np.array(walks)[:, :{WALK_LENGTH}]",
            "mnc.plot.graph(g, size=np.bincount(walks.ravel(), minlength=g.vcount()))",
            "hops = np.array(g.distances())[walks[:, :-2], walks[:, 2:]]  # made in two steps",
            {kind: f"(hops == {far}).mean()" for far, kind in enumerate(kinds)},
        ),
        random=True,
    )
