"""Checks for the problems of chapter 2. Random answers get five standard errors of room."""

import itertools
import math
from typing import Any

import igraph as ig
import numpy as np

from mnc import models, structure
from mnc.core.graphs import as_graph
from mnc.core.seeds import generator, seeded
from mnc.course.checking import as_number, as_numbers, call, problem, require, require_close
from mnc.structure import ESTIMATORS

TORUS_CLUSTERING = 1 - 3 * math.sqrt(3) / (4 * math.pi)


@problem("2.1")
def _graphic(function: Any) -> None:
    rng = generator(1)
    short = (list(d) for n in range(1, 5) for d in itertools.product(range(n + 2), repeat=n))
    longer = (rng.integers(0, n, n).tolist() for n in rng.integers(5, 15, 500))
    for degrees in itertools.chain(short, longer):
        right, answer = ig.is_graphical(degrees), call(function, list(degrees))
        require(isinstance(answer, bool | np.bool_), "Return True or False.")
        if answer != right:
            hint = "Check the inequality for every r from 1 to n."
            if sum(degrees) % 2:
                hint = "What must be true of the sum?"
            elif call(function, sorted(degrees, reverse=True)) == right:
                hint = "The input need not be sorted."
            require(False, f"It is wrong on {degrees}. {hint}")


@problem("2.2")
def _chung_lu_edges(function: Any) -> None:
    for gamma, top in [(2.1, 150), (2.5, 40)]:
        w = models.power_law_weights(200, gamma=gamma, min_degree=2, max_degree=top)
        pairs = (np.outer(w, w) / w.sum())[np.triu_indices(len(w), 1)]
        with_all, simple = as_numbers(
            call(function, w.copy()), ["multigraph", "simple"], "The result"
        )
        require(with_all >= simple, "The multigraph's number comes first.")
        slips = {"The first number must count the loops too.": pairs.sum()}
        require_close(
            with_all, w.sum() / 2, "The first number is off.", tolerance=0.01, slips=slips
        )
        slips = {"That is for random rounding, not Poisson numbers.": np.minimum(pairs, 1).sum()}
        feedback = "A pair ends up with one edge if its Poisson number is not 0."
        require_close(simple, -np.expm1(-pairs).sum(), feedback, tolerance=0.01, slips=slips)


@problem("2.3a")
def _isolated_edges(function: Any) -> None:
    with seeded(1):
        graphs = [ig.Graph.Erdos_Renyi(200, m=m) for m in (90, 150, 0)]
    for g in graphs:
        right = g.connected_components().sizes().count(2)
        slips = {"You count each edge from both ends.": 2 * right}
        require_close(call(function, g), right, "Both ends must have degree 1.", slips=slips)


@problem("2.3b")
def _mean_isolated_edges(small: Any, large: Any) -> str:
    c = np.arange(-3, 4)
    small, large = as_numbers(small, c.tolist()), as_numbers(large, c.tolist())
    for means, n, runs in [(small, 100, 1000), (large, 10_000, 100)]:
        require(
            not np.allclose(means, np.exp(-c) / 4, atol=0.005), "That is the limit. Simulate it."
        )
        p = (math.log(n) + math.log(math.log(n)) + c) / (2 * n)
        exact = math.comb(n, 2) * p * (1 - p) ** (2 * (n - 2))
        # The count is nearly Poisson; the constant covers the skew of a rare event.
        off = np.abs(means - exact) > 5 * np.sqrt(1.1 * exact / runs) + 3 / runs
        require(not off.any(), f"For n = {n:,}, the mean at c = {c[off.argmax()]} is off. Check p.")
    require((small != large).any(), "The two lists are the same. Simulate each size.")
    return "How close did you come to the limit?"


@problem("2.4")
def _cycles(means: Any) -> None:
    for n, mean in zip([100, 10_000], as_numbers(means, [100, 10_000]), strict=True):
        closes = 1 / (2 * np.arange(1, n + 1) - 1)
        error = math.sqrt((closes * (1 - closes)).sum() / 1000)
        slips = {
            "That is ½ ln n. Simulate it.": math.log(n) / 2,
            "Loops and double edges count as cycles, so keep them.": closes.sum() - 0.75,
        }
        feedback = f"The mean for n = {n:,} is off. Each component is one cycle."
        require_close(mean, closes.sum(), feedback, tolerance=5 * error, slips=slips)


@problem("2.5")
def _cubic_graphs(function: Any, shares: Any) -> None:
    drawn = []
    for n, seed in [(100, 1), (100, 2), *((10, seed) for seed in range(8))]:
        with seeded(seed):
            g = as_graph(call(function, n, seed))
        require(g.degree() == [3] * n, f"Asked for {n} nodes of degree 3, it gave something else.")
        require(g.is_simple() and not g.is_directed(), "The graph must have no loops or repeats.")
        drawn.append(sorted(g.get_edgelist()))
    require(drawn[0] != drawn[1], "Two seeds gave the same graph.")
    values = as_numbers(shares, [100, 10_000])
    require(
        ((values >= 0.98) & (values <= 1)).all(), "Give the share of connected graphs, from 0 to 1."
    )


@problem("2.6")
def _union(density: Any, formula: Any) -> None:
    right = 1 - 0.75**2
    error = math.sqrt(right * (1 - right) / math.comb(1000, 2))
    slips = {
        "An edge that is in both graphs counts once.": 0.5,
        "The two graphs are the same. Do not reuse a seed.": 0.25,
    }
    require_close(
        density, right, "Divide by the number of pairs.", tolerance=5 * error, slips=slips
    )
    for p in (0.1, 0.25, 0.9):
        feedback = "The formula is off. When is a pair in neither graph?"
        require_close(call(formula, p), 1 - (1 - p) ** 2, feedback, tolerance=1e-9)


@problem("2.7")
def _watts_strogatz(global_clustering: Any, local_clustering: Any) -> None:
    ps = [0, 0.01, 0.03, 0.1, 0.3, 1]
    for p, *answers in zip(
        ps, as_numbers(global_clustering, ps), as_numbers(local_clustering, ps), strict=True
    ):
        with seeded(1):
            g = ig.Graph.Watts_Strogatz(2, 100, 2, p)
        right = g.transitivity_undirected(), g.transitivity_avglocal_undirected()
        for answer, value in zip(answers, right, strict=True):
            # Two single graphs differ by a standard deviation of up to 0.002.
            feedback = f"A value at p = {p} is off. Use dim=2, size=100 and nei=2."
            require_close(answer, value, feedback, tolerance=0.01 if 0 < p < 1 else 0.001)


@problem("2.8")
def _preferential_attachment(in_degrees: Any, gamma: Any) -> str:
    degrees = as_numbers(list(in_degrees), range(10_000), "The list of in-degrees")
    require(
        degrees.min() == 0, "Late nodes have in-degree 0. Is the graph directed, and the mode 'in'?"
    )
    require(4.99 < degrees.mean() <= 5, "Each new node must send five arcs.")
    # About 55% of the nodes get no arc. If out-degree attracts too, it is under 40%.
    require((degrees == 0).mean() > 0.45, "Only in-degree should attract: leave `outpref` alone.")
    require(degrees.max() > 200, "There are no hubs. Is the attachment preferential?")
    fits = [structure.fit_power_law(degrees, estimator=e).gamma for e in ESTIMATORS]
    nearest = min(fits, key=lambda fit: abs(fit - as_number(gamma)))
    slips = {"That is the slope of the picture, which is 1 − γ.": 1 - nearest}
    require_close(
        gamma, nearest, "That is not the fit to these degrees.", tolerance=0.03, slips=slips
    )
    return "Theory gives 2.2 for this variant."


@problem("2.9a")
def _clustering(binomial: Any, geometric: Any) -> None:
    d = np.arange(1, 16)
    binomial, geometric = as_numbers(binomial, d.tolist()), as_numbers(geometric, d.tolist())
    close = np.abs(binomial - d / 999) < 0.0005 + 0.0013 / np.sqrt(d)
    require(close.all(), "The values for G(n, p) are off. Is (n − 1)p the mean degree?")
    errors = geometric - TORUS_CLUSTERING
    require(not (errors[5:] > 0.008).all(), "The geometric values are too high. Is it a torus?")
    require(
        (np.abs(errors) < 0.002 + 0.025 / d).all(),
        "The values for RGG(n, r) are off. Is it a torus?",
    )


@problem("2.9b")
def _diameters(binomial: Any, geometric: Any) -> None:
    require(6 <= as_number(binomial) <= 9, "The diameter of G(n, p) is off. Check p.")
    require(as_number(geometric) < 90, "The geometric diameter is too large. Is it a torus?")
    require(48 <= as_number(geometric) <= 70, "The geometric diameter is off. Check r.")


@problem("2.9c")
def _degree_variances(binomial: Any, geometric: Any) -> None:
    slips = {"That is the standard deviation. Square it.": math.sqrt(10)}
    require_close(binomial, 10, "The variance in G(n, p) is off.", tolerance=0.75, slips=slips)
    require_close(geometric, 10, "The variance in RGG(n, r) is off.", tolerance=1.8, slips=slips)


@problem("2.9d")
def _distance_correlation(correlation: Any) -> None:
    value = as_number(correlation)
    require(not 0.3 < value < 0.85, "On a torus, a gap of 0.9 in a coordinate is a gap of 0.1.")
    require(0.97 < value < 1, "That is not the correlation for connected pairs of this graph.")
