"""Remove the nodes of degree below k, round after round, until the k-core is left (3.5)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc import centrality
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.seeds import seeded
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.scores import graph_and_plot
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import node_area
from mnc.plot.style import BLUE, RED


def core_peeling(graph: "GraphLike | None" = None) -> Explorer:
    """Remove the nodes of degree below k, round after round, until the k-core is left (3.5).

    Parameters
    ----------
    graph
        Your own graph. Degrees count edges in and out, or add up their weights if there are any.
        By default a random graph with 200 nodes and mean degree 5.6, near the birth of the 4-core.

    Examples
    --------
    >>> explorer = mnc.explore.core_peeling(ig.Graph.Formula("a-b-c-a, c-d-e"))
    >>> explorer.controls["k"].value = 2
    >>> explorer.result.left.tolist()
    [5, 4, 3]
    """
    subject = Subject(graph if graph is not None else _random_graph(), "")
    if graph is None:
        subject.code, subject.name = RANDOM_GRAPH, "A random graph"
    g, n = subject.graph, subject.graph.vcount()
    if g.ecount() == 0:
        raise InputError("A graph with no edges has no cores to peel.")
    peel = functools.cache(lambda k: centrality.peel(g, k=k).to_numpy())
    ends = edge_array(g)
    offered = _levels(g, 12 if subject.large else 60)
    lasting = {k: int(peel(k)[np.isfinite(peel(k))].max(initial=0)) for k in offered}
    longest = max(lasting.values())

    def compute(done: int, k: int) -> dict[str, Any]:
        rounds = peel(k)
        gone = np.bincount(rounds[np.isfinite(rounds)].astype(int), minlength=1)
        return {"rounds": rounds, "left": n - gone.cumsum(), "step": min(done, lasting[k])}

    def setup(figure: Figure) -> Update:
        drawing, right = graph_and_plot(figure, subject, width=1.15, gap=0.22)
        drawing.ax.set_title(f"{subject.caption}: red nodes go next")
        palette = to_rgba_array(["#DDDDDD", RED, BLUE])
        (ahead,) = right.plot([], [], color="#CCCCCC", label="rounds to come")
        (behind,) = right.plot([], [], "o-", color=BLUE, markersize=4, label="rounds done")
        right.set(xlabel="round", ylabel="nodes left")
        right.set(xlim=(-0.03 * longest, 1.03 * longest), ylim=(-0.03 * n, 1.03 * n))
        right.xaxis.set_major_locator(MaxNLocator(integer=True))

        def update(result: Result) -> None:
            # 0: gone; 1: goes next; 2: stays for now.
            state = np.clip(result.rounds[subject.drawn] - result.done, 0, 2).astype(int)
            kept = (state[subject.edges] > 0).all(axis=1)
            widths = None if subject.widths is None else subject.widths[kept]
            area = min(node_area(len(state)), 150) * np.array([0.5, 1.5, 1])[state]
            drawing.show(
                subject.xy, subject.edges[kept], color=palette[state], area=area, edge_width=widths
            )
            alive = result.rounds > result.done
            left = np.bincount(ends[alive[ends].all(axis=1)].ravel(), minlength=n)
            fate = [
                f"in round {r:.0f}" if r < np.inf else "never" for r in result.rounds[subject.drawn]
            ]
            subject.describe(drawing, {"edges left": left, "removed": fate})
            counts = np.pad(result.left, (0, longest - lasting[result.k]), "edge")
            ahead.set_data(np.arange(longest + 1), counts)
            behind.set_data(np.arange(result.done + 1), counts[: result.done + 1])

        return update

    def readout(result: Result) -> dict[str, Any]:
        share = result.left[-1] / n
        if graph is None:  # The prediction is for a random graph.
            share = (share, centrality.core_share(2 * g.ecount() / n, k=result.k))
        return {
            "nodes left": int(result.left[result.step]),
            "rounds needed": lasting[result.k],
            f"share in the {result.k}-core": share,
        }

    return Explorer(
        "Peeling to the k-core",
        controls={
            "done": slider("rounds done", 0, longest, 1),
            "k": choice(
                "k, a sum of weights" if g.is_weighted() else "k",
                offered,
                offered[-2],
                ordered=True,
            ),
        },
        compute=compute,
        setup=setup,
        play="done",
        readout=readout,
        code=lambda r: listing(
            subject.code,
            f"rounds = mnc.centrality.peel(g, k={r.k})  # infinite in the core",
            f"mnc.plot.graph(g, color=rounds > {r.done})",
            {
                "nodes left": f"(rounds > {r.done}).sum()",
                "rounds needed": "max(rounds[rounds < np.inf], default=0)",
                f"share in the {r.k}-core": "np.isinf(rounds).mean()",
            },
        ),
    )


def _levels(g: ig.Graph, count: int) -> list[float]:
    """Return up to `count` round values of k, of which only the last leaves no core."""
    measure = "weighted_coreness" if g.is_weighted() else "coreness"
    deepest = centrality.table(g, measure)[measure].max()
    step = 1.0
    if g.is_weighted() and deepest > 0:
        step = 10 ** (np.floor(np.log10(deepest)) - 1)
    steps = np.linspace(1, max(1, np.floor(deepest / step + 1e-9)) + 1, count).round()
    levels = [float(f"{k:.12g}") for k in np.unique(steps) * step]
    return [int(k) if k.is_integer() else k for k in levels]


RANDOM_GRAPH = "with mnc.seeded(1):\n    g = ig.Graph.Erdos_Renyi(200, m=560)"


def _random_graph() -> ig.Graph:
    with seeded(1):
        return ig.Graph.Erdos_Renyi(200, m=560)
