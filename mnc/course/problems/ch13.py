"""Checks for our problems on the paper, which has none."""

import math
from collections.abc import Mapping
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import adjacency
from mnc.course.checking import (
    as_number,
    as_numbers,
    call,
    open_question,
    problem,
    require,
    require_close,
)
from mnc.datasets import load

HUB_DEGREE = 100


def _at_nodes(g: ig.Graph) -> tuple[np.ndarray, np.ndarray]:
    """Return each node's number of triangles and its share of W."""
    a = adjacency(g)
    walk = a / np.maximum(a.sum(axis=1), 1)[:, None]
    returns = (walk @ walk).multiply(walk.T).sum(axis=1)
    return (a @ a).multiply(a).sum(axis=1) / 2, returns / 6


@problem("13.1a")
def _shares(function: Any) -> None:
    for g in (ig.Graph.Famous("Krackhardt_Kite") + 1, ig.Graph.Famous("Zachary")):
        triangles, right = _at_nodes(g)
        answer = call(function, g)
        if isinstance(answer, Mapping | pd.Series):  # A node in no triangle may be missing.
            answer = dict.fromkeys(range(g.vcount()), 0) | dict(answer)
        require(np.ndim(answer) or isinstance(answer, dict), "Return a share for every node.")
        require(
            not pd.Series(answer if isinstance(answer, dict) else np.ravel(answer)).isna().any(),
            "A share is NaN. An isolated node has share 0: do not divide by its degree.",
        )
        given = as_numbers(answer, range(g.vcount()))
        slips = {
            "Your shares add up to 3W. Each corner gets a third.": 3 * right,
            "Each triangle is counted twice, once in each direction.": 2 * right,
            "Your shares add up to 6W, the whole trace of P³. Divide by 6.": 6 * right,
            "Weight each triangle by 1/(d_i·d_j·d_k).": triangles / 3,
            "Do not rescale: the shares add up to W.": right / right.sum(),
        }
        for feedback, slip in slips.items():
            require(not np.allclose(given, slip), feedback)
        require(
            np.allclose(given, right, rtol=1e-3, atol=0),
            "Add a third of every triangle's weight to each of its corners.",
        )


@problem("13.1b")
def _at_hubs(answer: Any) -> None:
    corners, weight = as_numbers(answer, ["corners", "W"])
    require(max(corners, weight) <= 1, "Give fractions between 0 and 1.")
    g = load("caida-2007-11")
    degrees, triangles = np.array(g.degree()), np.array(g.list_triangles())
    hubs = degrees[triangles] >= HUB_DEGREE
    weights = 1 / degrees[triangles].prod(axis=1)
    require_close(
        corners,
        hubs.mean(),
        "Divide the corners at hubs by three times the number of triangles.",
        tolerance=0.00051,
        slips={"That counts triangles with a hub. Count corners.": hubs.any(axis=1).mean()},
    )
    slips = {
        "A hub holds only a third of a triangle's weight.": np.average(
            hubs.any(axis=1), 0, weights
        ),
        "Divide the hubs' part of W by W.": hubs.mean(axis=1) @ weights,
    }
    feedback = "The corners are right. Give the hubs' part of W over W, to three decimals."
    right = np.average(hubs.mean(axis=1), weights=weights)
    require_close(weight, right, feedback, tolerance=0.00051, slips=slips)


def _per_node(k: int, c: int) -> float:
    return math.comb(k, 3) / k / (k - 1 + c) ** 3


@problem("13.2a")
def _households(function: Any) -> None:
    for k, c in [(5, 2), (3, 0), (4, 7), (12, 1)]:
        right = _per_node(k, c)
        slips = {
            "That is the W of one household. Divide by its number of nodes.": k * right,
            "A household has C(k, 3) triangles. You count each at all three corners.": 3 * right,
            "A household has C(k, 3) triangles. You count each in all six orders.": 6 * right,
            "Each node ends up with exactly c edges outside, not 2c.": _per_node(k, 2 * c),
            "The random edges raise the degrees too.": _per_node(k, 0),
            "A node has k − 1 neighbours at home, not k.": _per_node(k, c + 1),
        }
        feedback = "Multiply households per node, triangles per household and a triangle's weight."
        require_close(call(function, k, c), right, feedback, tolerance=right / 1000, slips=slips)


@problem("13.2b")
def _best_size(answer: Any) -> None:
    require(as_number(answer).is_integer(), "Give the size k, which is a whole number.")
    right = max(range(3, 100), key=lambda k: _per_node(k, 4))
    slips = {"That is the place in a list that starts at k = 3. Give k itself.": right - 3}
    require_close(answer, right, "Compare your formula's values for c = 4.", slips=slips)


open_question("13.2c")


@problem("13.3a")
def _p_value(function: Any) -> None:
    for observed, values in [(5, [1, 5, 5, 7, 2, 0, 3, 4, 1]), (9, range(4)), (0, [0] * 19)]:
        shuffled = np.array(values, dtype=float)
        above, at_least = np.sum(shuffled > observed), np.sum(shuffled >= observed)
        runs = len(shuffled)
        slips = {
            "Count the observed graph too, above and below the line.": at_least / runs,
            "A shuffle that ties with the graph counts against it.": (1 + above) / (runs + 1),
            "Count the ties, and the observed graph too.": above / runs,
            "Divide by B + 1: the observed graph is one of them.": (1 + at_least) / runs,
            "The observed graph is at least as large as itself. Count it.": at_least / (runs + 1),
            "Large values are the suspicious ones.": (1 + runs - above) / (runs + 1),
        }
        feedback = "Of all B + 1 graphs, find the share with at least the observed value."
        answer = call(function, float(observed), shuffled)
        require_close(answer, (1 + at_least) / (runs + 1), feedback, tolerance=1e-6, slips=slips)


@problem("13.3b")
def _level_of_the_shortcut(answer: Any) -> str:
    level = as_number(answer)
    require(level < 1, "Give a share between 0 and 1.")
    require(level > 0.012, "That is the promised level, or less. Measure the true one.")
    require(level < 0.9, "That is the share that is not rejected.")
    require(
        not 0.24 < level < 0.34, "Use the standard deviation of the shuffles, not of their mean."
    )
    # The true rate is 0.036 or 0.039, by the kind of standard deviation; 2,000 trials give ± 0.005.
    require(
        0.02 <= level <= 0.066,
        "Use 19 shuffles, leave the observed graph out of their mean, and run more trials.",
    )
    return "The shortcut rejects far more often than it promises."
