"""Pass scores along the edges one step at a time, and watch them settle or swing (3.2)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc import centrality
from mnc.core.arrays import adjacency
from mnc.core.graphs import WEIGHT, GraphLike, edge_values
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider, toggle
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.scores import scores_of, show_scores
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.style import BLUE, THEORY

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
    matrix = adjacency(g, edge_values(g, WEIGHT, "weight")).toarray()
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
        Your own graph, which then comes first in the menu. Its weights count.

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
        return {
            "history": history,
            "limit": limit,
            "errors": errors,
            "rate": _rate(g, measure, lazy),
        }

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
        ahead.set_label("steps to come")

        def update(result: Result) -> None:
            drawing.frame(result.subject.xy, margin=0.07)
            left.set_title(result.subject.weighted_caption)
            told = {f"score at step {result.step}": result.scores, "limit": result.limit}
            shares = (result.scores / result.scores.max()).to_numpy()
            show_scores(drawing, result.subject, shares, told, weighted=True)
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
        play="step",
        readout=readout,
        code=lambda r: listing(
            r.subject.code,
            f'steps = mnc.centrality.power_steps(g, "{r.measure}", steps={STEPS}, lazy={r.lazy})',
            f"mnc.plot.graph(g, size=steps[{r.step}])",
            f'limit = mnc.centrality.table(g, "{r.measure}")["{r.measure}"]',
            "errors = steps.sub(limit, axis=0).abs().max() / limit.max()",
            {"largest error": f"errors[{r.step}]"},
            {"error kept per step": f"(errors[{r.step}] / errors[{r.step - 2}]) ** 0.5"}
            if r.step > 1 and r.errors[r.step] > SMALLEST_ERROR
            else {},
        ),
        slow=any(subject.large for subject in subjects.values()),
    )
