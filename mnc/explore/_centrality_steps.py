"""Explorers for chapter 3 that go step by step: power iteration, and peeling to a k-core."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc import centrality
from mnc.core.arrays import adjacency
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.seeds import seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider, toggle
from mnc.explore._explorer import Explorer, Result
from mnc.explore._scores import graph_and_plot, scores_of, show_scores
from mnc.explore._subject import Subject
from mnc.plot._drawing import GraphDrawing, node_area
from mnc.plot._style import BLUE, RED, THEORY

STEPS = 40
SMALLEST_ERROR = 1e-12
# The predicted rate needs every eigenvalue.
SPECTRUM_NODES = 600
EXAMPLES = {
    "karate club": (lambda: ig.Graph.Famous("Zachary"), 'ig.Graph.Famous("Zachary")'),
    "a tree (bipartite)": (lambda: ig.Graph.Tree(21, 4), "ig.Graph.Tree(21, 4)"),
    "two cliques (slow)": (
        lambda: ig.Graph.Full(9) + ig.Graph.Full(8) + [(0, 9)],
        "ig.Graph.Full(9) + ig.Graph.Full(8) + [(0, 9)]",
    ),
}


def _rate(g: ig.Graph, measure: str, lazy: bool) -> float:
    """Return the factor by which a step shrinks the error in the long run."""
    if g.vcount() > SPECTRUM_NODES:
        return np.nan
    matrix = adjacency(g).toarray()
    if measure == "pagerank":
        matrix[matrix.sum(axis=1) == 0] = 1
        matrix /= matrix.sum(axis=1, keepdims=True)
    values = np.linalg.eigvals(matrix @ matrix.T if measure in ("hub", "authority") else matrix)
    values = values[np.argsort(-values.real)]
    if measure == "katz":
        factors = values * 0.5 / max(values[0].real, matrix.max(), 1)
    else:
        factors = values[1:] / values[0] * (0.85 if measure == "pagerank" else 1)
    return float(np.abs((1 + factors) / 2 if lazy else factors).max())


def power_iteration(graph: "GraphLike | None" = None) -> Explorer:
    """Pass scores along the edges one step at a time, and watch them settle or swing (3.2).

    Parameters
    ----------
    graph
        Your own graph, which then comes first in the menu. Its weights are not used.

    Examples
    --------
    >>> explorer = mnc.explore.power_iteration(ig.Graph.Star(5))
    >>> explorer.controls["step"].value = 1
    >>> explorer.result.scores.tolist()
    [1.0, 0.25, 0.25, 0.25, 0.25]
    """
    subjects = {} if graph is None else {"your graph": Subject(graph, "", min_nodes=2)}
    for name, (build, code) in EXAMPLES.items():
        subjects[name] = Subject(build(), "")
        subjects[name].code, subjects[name].name = f"g = {code}", name.capitalize()
    opening = next(iter(subjects.values())).graph
    measures = ["eigenvector", "katz", "pagerank", "hub", "authority"]

    @functools.cache
    def run(example: str, measure: str, lazy: bool) -> dict[str, Any]:
        g = subjects[example].graph
        limit = scores_of(g, measure).to_numpy()
        history = centrality.power_steps(g, measure, steps=STEPS, lazy=lazy)
        errors = np.abs(history.to_numpy().T - limit).max(axis=1) / limit.max()
        return {"history": history, "errors": errors, "rate": _rate(g, measure, lazy)}

    def compute(step: int, example: str, measure: str, lazy: bool) -> dict[str, Any]:
        found = run(example, measure, lazy)
        return {**found, "scores": found["history"][step], "subject": subjects[example]}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.15, 1])
        figure.subplots_adjust(left=0.01, wspace=0.22)
        drawing, steps = GraphDrawing(left), np.arange(STEPS + 1)
        (ahead,) = right.plot([], [], color="#CCCCCC")
        (behind,) = right.plot([], [], "o-", color=BLUE, markersize=4, label="measured")
        (predicted,) = right.plot([], [], **THEORY, label="slowest slope in theory")
        right.set(yscale="log", ylim=(SMALLEST_ERROR, 5), xlim=(-1, STEPS + 1))
        right.set(xlabel="step", ylabel="largest error")
        right.minorticks_off()
        right.legend(loc="lower left")

        def update(result: Result) -> None:
            drawing.frame(result.subject.xy, margin=0.07)
            left.set_title(result.subject.caption)
            show_scores(drawing, result.subject, (result.scores / result.scores.max()).to_numpy())
            errors = np.maximum(result.errors, SMALLEST_ERROR)
            ahead.set_data(steps, errors)
            behind.set_data(steps[: result.step + 1], errors[: result.step + 1])
            predicted.set_data(steps, np.maximum(2 * errors[0] * result.rate**steps, 1e-99))

        return update

    def readout(result: Result) -> dict[str, Any]:
        # Two steps, since a negative eigenvalue makes the error zigzag.
        before, now = result.errors[[max(0, result.step - 2), result.step]]
        shrink = np.sqrt(now / before) if result.step > 1 and now > SMALLEST_ERROR else np.nan
        shown = shrink if np.isnan(result.rate) else (shrink, result.rate)
        return {"largest error": now, "error kept per step": shown}

    return Explorer(
        "Power iteration",
        controls={
            "step": slider("step", 0, STEPS, 3),
            "example": choice("graph", list(subjects)),
            "measure": choice("measure", measures, None if opening.is_connected() else "pagerank"),
            "lazy": toggle("move only half way"),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"{result.subject.code}\n"
            f"steps = mnc.centrality.power_steps(g, {result.measure!r}, steps={STEPS}, "
            f"lazy={result.lazy})\n"
            f"mnc.plot.graph(g, size=steps[{result.step}])"
        ),
        slow=any(subject.large for subject in subjects.values()),
    )


def core_peeling(graph: "GraphLike | None" = None) -> Explorer:
    """Remove the nodes of degree below k, round after round, until the k-core is left (3.5).

    Parameters
    ----------
    graph
        Your own graph. Degrees count edges in and out. By default a random graph with 200 nodes
        and mean degree 5.6, which is near the birth of the 4-core.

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
    deepest = max(g.coreness())
    peel = functools.cache(lambda k: centrality.peel(g, k=k).to_numpy())
    offered = np.unique(
        np.linspace(1, deepest + 1, 12 if subject.large else 60).round().astype(int)
    ).tolist()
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
        (ahead,) = right.plot([], [], color="#CCCCCC")
        (behind,) = right.plot([], [], "o-", color=BLUE, markersize=4)
        right.set(xlabel="round", ylabel="nodes left")
        right.set(xlim=(-0.03 * longest, 1.03 * longest), ylim=(-0.03 * n, 1.03 * n))
        right.xaxis.set_major_locator(MaxNLocator(integer=True))

        def update(result: Result) -> None:
            # 0: gone; 1: goes next; 2: stays for now.
            state = np.clip(result.rounds[subject.drawn] - result.done, 0, 2).astype(int)
            edges = subject.edges[(state[subject.edges] > 0).all(axis=1)]
            area = min(node_area(len(state)), 150) * np.array([0.5, 1.5, 1])[state]
            drawing.show(subject.xy, edges, color=palette[state], area=area)
            counts = np.pad(result.left, (0, longest - lasting[result.k]), "edge")
            ahead.set_data(np.arange(longest + 1), counts)
            behind.set_data(np.arange(result.done + 1), counts[: result.done + 1])

        return update

    def readout(result: Result) -> dict[str, Any]:
        share = result.left[-1] / n
        predicted = centrality.core_share(2 * g.ecount() / n, k=result.k)
        return {
            "nodes left": int(result.left[result.step]),
            "rounds needed": lasting[result.k],
            f"share in the {result.k}-core": share if graph is not None else (share, predicted),
        }

    return Explorer(
        "Peeling to the k-core",
        controls={
            "done": slider("rounds done", 0, longest, 1),
            "k": choice("k", offered, offered[-2], ordered=True),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"{subject.code}\n"
            f"rounds = mnc.centrality.peel(g, k={result.k})\n"
            f"mnc.plot.graph(g, color=rounds > {result.done})"
        ),
    )


RANDOM_GRAPH = "with mnc.seeded(1):\n    g = ig.Graph.Erdos_Renyi(200, m=560)"


def _random_graph() -> ig.Graph:
    with seeded(1):
        return ig.Graph.Erdos_Renyi(200, m=560)
