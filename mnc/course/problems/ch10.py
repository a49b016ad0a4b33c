"""Checks for our problems of chapter 10. The book has none."""

import functools
from collections.abc import Iterator
from typing import Any

import igraph as ig
import numpy as np

from mnc import robustness
from mnc.core.errors import InputError
from mnc.core.seeds import seeded
from mnc.course.checking import (
    Wrong,
    as_number,
    as_numbers,
    call,
    open_question,
    problem,
    require,
    require_close,
)
from mnc.datasets import load
from mnc.models import switch

BUDGET = 12


@problem("10.1a")
def _curve_of_an_order(function: Any) -> None:
    with seeded(1):
        scattered = ig.Graph.Erdos_Renyi(30, m=24)
    for g, count in [(ig.Graph.Famous("Zachary"), 12), (scattered, 10), (ig.Graph.Ring(5), 5)]:
        n = g.vcount()
        order = np.random.default_rng(1).permutation(n)[:count].tolist()
        result = call(function, g.copy(), list(order))
        require(np.iterable(result), "Return a list, with a value for each number of removals.")
        result = list(result) if isinstance(result, Iterator) else result
        require(len(result) != count, "Start with the value before any removal.")
        curve = as_numbers(result, range(count + 1), "The result")
        right = robustness.order_parameter(g, order).to_numpy()
        of_the_rest = right * n / np.maximum(n - np.arange(count + 1), 1)
        require(curve.max() <= 1, "Give shares of the nodes, not numbers of nodes.")
        require(not np.allclose(curve, of_the_rest, atol=0.00051), "Divide by the original n.")
        require(abs(curve[0] - right[0]) < 0.00051, "A disconnected graph starts below 1.")
        require(
            np.allclose(curve, right, rtol=0, atol=0.00051),
            "The curve is off. Remember that delete_vertices renumbers the nodes that stay.",
        )


@problem("10.1b")
def _stale_ranking(answer: Any) -> None:
    g = load("grid-iberia")
    stale = np.array(g.vs["name"])[np.argsort(g.betweenness())[::-1]]
    right = (robustness.order_parameter(g, stale) < 0.5).idxmax()
    adaptive = (robustness.attack(g, "betweenness", fraction=0.01, seed=1) < 0.5).idxmax()
    require(as_number(answer).is_integer(), "Give a number of nodes, not a share.")
    require_close(
        answer,
        right,
        "Remove the nodes in falling order of their betweenness in the whole grid.",
        slips={
            "That is the adaptive attack. Rank the nodes only once.": adaptive,
            "One off. Entry k of the curve comes after k removals.": right - 1,
            "One too many. The curve starts at 0 removals.": right + 1,
        },
    )


@problem("10.2a")
def _predicted_threshold(answer: Any) -> None:
    degrees = np.array(load("grid-iberia").degree())
    kappa = np.mean(degrees**2) / degrees.mean()
    require(0 <= as_number(answer) <= 1, "Give a share between 0 and 1.")
    require_close(
        answer,
        1 - 1 / (kappa - 1),
        "Set (1 − f)(κ − 1) equal to 1, and solve for f.",
        tolerance=0.0051,
        slips={
            "That is the share that survives.": 1 / (kappa - 1),
            "Square the degrees before you average them.": 1 - 1 / (degrees.mean() - 1),
            "The edge that you came by leads nowhere new: use κ − 1.": 1 - 1 / kappa,
        },
    )


@functools.cache
def _after_failures(rewired: bool) -> np.ndarray:
    g = load("grid-iberia")
    graphs = (switch(g, swaps=10 * g.ecount(), seed=s) if rewired else g for s in range(60))
    curves = (robustness.attack(x, "random", fraction=0.3, seed=s) for s, x in enumerate(graphs))
    return np.array([curve.iloc[-1] for curve in curves])


@problem("10.2b")
def _real_against_rewired(real: Any, rewired: Any) -> None:
    load("grid-iberia")  # Without the data, say so even if the runs below are remembered.
    for what, answer in {"real": real, "rewired": rewired}.items():
        runs = _after_failures(what == "rewired")
        tolerance = 5 * runs.std(ddof=1) * np.sqrt(1 / 20 + 1 / len(runs))
        # The student may have used a single rewired graph, whose own luck does not average out.
        tolerance += 0.02 * (what == "rewired")
        require_close(
            answer,
            runs.mean(),
            f"The value for the {what} grid is outside the likely range. Average 20 runs or more.",
            tolerance=tolerance,
            slips={
                f"The value for the {what} grid fits the other one. Check the order, and rewire "
                "with enough swaps.": _after_failures(what == "real").mean(),
                "Divide by the original n.": runs.mean() / 0.7,
            },
        )


open_question("10.2c")


@problem("10.3")
def _beat_the_greedy_attack(answer: Any) -> None:
    g = load("grid-iberia")
    try:
        largest = robustness.component_sizes(g, answer).max()
    except InputError as error:
        raise Wrong(f"Give a list of different names from grid.vs['name']. {error}") from None
    require(len(answer) <= BUDGET, f"That is {len(answer)} nodes, and you may remove {BUDGET}.")
    require(
        largest < g.vcount() / 2,
        f"A component of {largest:,} nodes is left. It must have under half of {g.vcount():,}.",
    )
