"""The explorer of rewiring towards a degree correlation (section 4.7)."""

import functools
from typing import Any, NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy import sparse

from mnc import models
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.correlations.edge_ends import Ends
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.models.assortative_rewiring import correlate_edges
from mnc.plot.style import BLUE, GREY, ORANGE, THEORY

NODES, EDGES = 3000, 6000
# The shares of the edges that are kept: mean degrees 0.25 to 4 in the default graph.
KEPT = np.array([1, 2, 3, 4, 5, 6, 8, 11, 16]) / 16
STEPS_PER_EDGE = 6


class Family(NamedTuple):
    """A graph at each mean degree, and the share of the nodes in its largest component."""

    edges: list[np.ndarray]
    largest: list[float]


def _family(n: int, edges: list[np.ndarray]) -> Family:
    matrices = (sparse.csr_array((np.ones(len(e)), e.T), shape=(n, n)) for e in edges)
    labels = (sparse.csgraph.connected_components(matrix, directed=False)[1] for matrix in matrices)
    return Family(edges, [np.bincount(component).max() / n for component in labels])


def assortative_rewiring(graph: "GraphLike | None" = None) -> Explorer:
    """Rewire towards assortative or disassortative, and watch k_nn and the giant component (4.7).

    Parameters
    ----------
    graph
        Your own graph; a random graph with 3,000 nodes by default. A lower mean degree keeps a
        random part of its edges, and those are then rewired.

    Examples
    --------
    >>> explorer = mnc.explore.assortative_rewiring()
    >>> explorer.controls["q"].value = -0.7
    >>> round(explorer.result.r, 1)
    -0.5
    """
    if graph is None:
        g = models.erdos_renyi_process(NODES, edges=EDGES, seed=1)
        start = f"g = mnc.models.erdos_renyi_process({NODES}, edges={EDGES}, seed=1)"
    else:
        subject = Subject(graph, "", simple=True)
        g, start = subject.graph, subject.code
    n, edges = g.vcount(), edge_array(g)
    if len(edges) < 2:
        raise InputError("Rewiring exchanges the ends of two edges. Pass a graph with more edges.")
    counts = np.unique(np.ceil(KEPT * len(edges)).astype(int)).tolist()
    mean_degrees = 2 * np.array(counts) / n

    @functools.lru_cache(maxsize=2)
    def thinned(seed: int) -> Family:
        order = np.random.default_rng(seed).permutation(len(edges))
        return _family(n, [edges[np.sort(order[:count])] for count in counts])

    @functools.lru_cache(maxsize=2)
    def rewired(q: float, seed: int) -> Family:
        rewire = functools.partial(correlate_edges, q=abs(q), assortative=q >= 0, seed=seed)
        return _family(n, [rewire(e, steps=STEPS_PER_EDGE * len(e)) for e in thinned(seed).edges])

    def compute(q: float, kept: int, seed: int) -> dict[str, Any]:
        start, end, step = thinned(seed), rewired(round(q, 2), seed), counts.index(kept)
        before, after = Ends(n, start.edges[step]), Ends(n, end.edges[step])
        return {
            "knn_before": before.knn(),
            "knn": after.knn(),
            "neutral": after.neutral(),
            "r_before": before.r(),
            "r": after.r(),
            "largest_before": start.largest,
            "largest": end.largest,
            "step": step,
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        curves, giants = (
            [ax.plot([], [], "o", color=colour, markersize=5)[0] for colour in (GREY, BLUE)]
            for ax in (left, right)
        )
        level, cursor = left.axhline(1, **THEORY), right.axvline(0, color=ORANGE, linewidth=1.5)
        top = g.maxdegree()
        if top > 30:
            left.set(xscale="log", yscale="log", xlim=(0.8, 1.3 * top), ylim=(0.8, 1.3 * top))
        else:
            left.set(xlim=(0, top + 1), ylim=(0, top + 1))
            left.xaxis.set_major_locator(MaxNLocator(integer=True))
        left.set(xlabel="degree ℓ", ylabel="neighbours' mean degree")
        left.legend([level], ["neutral"], loc="upper right")
        for line, label in zip(
            [*curves, *giants, level], ["before", "rewired"] * 2 + ["neutral"], strict=True
        ):
            line.set_label(label)
        for line in giants:
            line.set_linestyle("-")
        right.set(xlim=(0, 1.03 * mean_degrees[-1]), ylim=(-0.02, 1.02), xlabel="mean degree")
        right.set_ylabel("share in the largest component")
        right.legend(giants, ["before", "rewired"], loc="lower right", bbox_to_anchor=(0.95, 0))

        def update(result: Result) -> None:
            for line, curve in zip(curves, (result.knn_before, result.knn), strict=True):
                line.set_data(curve.index, curve.to_numpy())
            giants[0].set_data(mean_degrees, result.largest_before)
            giants[1].set_data(mean_degrees, result.largest)
            level.set_ydata([result.neutral] * 2)
            cursor.set_xdata([mean_degrees[result.step]] * 2)

        return update

    labels = {f"{k:.3g}": count for k, count in zip(mean_degrees, counts, strict=True)}
    return Explorer(
        "Rewiring towards assortative or disassortative",
        controls={
            "q": slider("q (negative: disassortative)", -1, 1, 0.65, step=0.05),
            "kept": choice("mean degree", labels, counts[-1], ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "r before": result.r_before,
            "r after": result.r,
            "share in the largest component before": result.largest_before[result.step],
            "share in the largest component after": result.largest[result.step],
        },
        code=lambda r: listing(
            start,
            f"kept = np.random.default_rng({r.seed}).permutation(g.ecount())[:{r.kept}]",
            "before = ig.Graph(g.vcount(), [g.es[e].tuple for e in sorted(kept)])",
            f"after = mnc.models.xulvi_brunet_sokolov(before, q={abs(r.q):.2f}, "
            f"assortative={round(r.q, 2) >= 0}, steps={STEPS_PER_EDGE * r.kept}, seed={r.seed})",
            "mnc.plot.knn(after)",
            'for when, h in [("before", before), ("after", after)]:',
            '    print(f"r {when}:", h.assortativity_degree())',
            "    share = max(h.connected_components().sizes()) / h.vcount()",
            '    print(f"share in the largest component {when}:", share)',
        ),
        random=True,
        slow=graph is not None and subject.large,
    )
