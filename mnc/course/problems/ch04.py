"""Checks for the problems of chapter 4."""

import functools
import math
from collections.abc import Callable, Mapping, Sized
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import correlations, models
from mnc.core.arrays import edge_array
from mnc.core.graphs import as_graph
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

GITHUB = ["github", "github-ml", "github-web"]
ROUNDING = 0.00051  # Three decimals are enough.
GAMMAS = [2.1, 2.5, 2.9]
SPA_A1 = [step / 10 for step in range(1, 13)]


def _each(answers: Any, keys: list[Any]) -> list[Any]:
    """Read one object per key, from a dict, a Series, a table's columns or a list."""
    advice = f"Give a dict with the keys {keys}."
    if isinstance(answers, pd.Series) and not isinstance(answers.index, pd.RangeIndex):
        answers = answers.to_dict()
    if isinstance(answers, Mapping | pd.DataFrame):
        require(all(key in answers for key in keys), advice)
        return [answers[key] for key in keys]
    require(isinstance(answers, Sized) and len(answers) == len(keys), advice)
    return list(answers)


def _require_curve(
    answer: Any, right: pd.Series, feedback: str, slips: Mapping[str, pd.Series] | None = None
) -> None:
    """Compare a curve at the degrees of `right`. `slips` maps feedback to a wrong curve."""
    if isinstance(answer, pd.DataFrame) and answer.shape[1] == 1:
        answer = answer.iloc[:, 0]
    require(isinstance(answer, Mapping | pd.Series), "Give a curve as a Series or dict by degree.")
    given = pd.Series(answer, dtype=float)

    def follows(curve: pd.Series) -> bool:
        return np.allclose(given.reindex(curve.index), curve, rtol=0, atol=ROUNDING)

    if not follows(right):
        slips = {"The degrees are off by one.": right.set_axis(right.index - 1), **(slips or {})}
        raise Wrong(next((text for text, curve in slips.items() if follows(curve)), feedback))


def _require_knn(answer: Any, g: ig.Graph) -> None:
    feedback = "For each degree that occurs, average the degrees at the far ends of its edges."
    _require_curve(answer, correlations.knn(g, multigraph=True), feedback)


def _require_rich_club(answer: Any, g: ig.Graph) -> None:
    occur = sorted(set(g.degree()) - {0})
    rho = correlations.rich_club(g)
    right = rho[occur]
    slips = {
        "The ratio is upside down, as in the book's misprint.": 1 / right[right > 0],
        "That club has the degrees above ℓ. Admit degree ℓ too.": rho.shift(-1)[occur[:-1]],
    }
    _require_curve(answer, right, "Divide the club's edges by vol² / 4m, so that ρ(1) = 1.", slips)


def _require_numbers(
    answers: Any, measure: Callable[[ig.Graph], float], feedback: str, slips: Mapping[str, Any]
) -> None:
    """Compare one number for each GitHub graph. `slips` maps feedback to a wrong measure."""
    for name, answer in zip(GITHUB, as_numbers(answers, GITHUB), strict=True):
        g = load(name)
        wrong = {text: slip(g) for text, slip in slips.items()}
        require_close(answer, measure(g), f"{name}: {feedback}", tolerance=ROUNDING, slips=wrong)


@problem("4.1a")
def _github_knn(curves: Any, levels: Any) -> None:
    for name, curve in zip(GITHUB, _each(curves, GITHUB), strict=True):
        _require_knn(curve, load(name))
    slips = {
        "That is the mean degree. An edge finds hubs more often.": lambda g: np.mean(g.degree())
    }
    _require_numbers(levels, correlations.neutral_knn, "the level is ⟨k²⟩/⟨k⟩.", slips)


@problem("4.1b")
def _github_r(answers: Any) -> None:
    def one_way(g: ig.Graph) -> float:
        return np.corrcoef(np.array(g.degree())[edge_array(g)].T)[0, 1]

    slips = {"You list each edge in one direction only. Take both.": one_way}
    _require_numbers(answers, correlations.assortativity, "correlate the two ends' degrees.", slips)


@problem("4.1c")
def _github_exponent(answers: Any) -> None:
    def by_node(g: ig.Graph) -> float:
        points = np.array([g.degree(), g.knn()[0]])
        x, y = np.log(points[:, points[0] > 0])
        return np.polyfit(x, y, 1)[0]

    slips = {"You fit one point per node. Take one per degree that occurs.": by_node}
    _require_numbers(answers, correlations.exponent, "fit ln k_nn(ℓ) against ln ℓ.", slips)


@problem("4.1d")
def _github_rich_club(curves: Any) -> None:
    for name, curve in zip(GITHUB, _each(curves, GITHUB), strict=True):
        _require_rich_club(curve, load(name))


def _share_kept(before: ig.Graph, after: ig.Graph) -> float:
    return len(set(before.get_edgelist()) & set(after.get_edgelist())) / before.ecount()


@problem("4.2a")
def _randomized_knn(graph: Any, curve: Any) -> None:
    g, h = load("github"), as_graph(graph)
    require(h.degree() == g.degree(), "Switching keeps the degree of every node.")
    require(h.is_simple(), "The graph must stay simple: refuse loops and repeats.")
    # Even a perfect shuffle keeps 4.6% of the old edges, most of them at hubs.
    require(_share_kept(g, h) < 0.06, "Too many of the old edges are still there. Switch longer.")
    _require_knn(curve, h)


open_question("4.2b")


@functools.cache
def _kept_after(c: float) -> float:
    g = load("github")
    return _share_kept(g, models.switch(g, swaps=round(c * g.ecount()), seed=1))


@problem("4.3a")
def _unswitched_edges(answers: Any) -> None:
    rates = [0.5, 1, 2]
    for c, answer in zip(rates, as_numbers(answers, rates), strict=True):
        slips = {
            "That is the prediction. Count the edges of the real graph.": math.exp(-2 * c),
            "That is the share that has gone. Give the share that is left.": 1 - _kept_after(c),
        }
        feedback = f"Look again at c = {c}. Count attempts, and start from the original each time."
        # Two runs differ with a standard deviation of about 0.001.
        require_close(answer, _kept_after(c), feedback, tolerance=0.006, slips=slips)


open_question("4.3b")


@problem("4.4a")
def _spa_exponents(answers: Any) -> None:
    fitted, predicted = as_numbers(answers, SPA_A1), 1 + 1 / (0.8 * np.array(SPA_A1))
    require((fitted > 1).all(), "Give γ, which is above 1, and not the slope of a plot.")
    require(
        not np.allclose(fitted, predicted, atol=0.01), "That is the prediction. Fit the graphs."
    )
    falls = np.ptp(fitted) > 0.5 and np.corrcoef(fitted, SPA_A1)[0, 1] < -0.6
    require(falls, "A larger A₁ should give a heavier tail.")
    near = np.abs(fitted - predicted)[-4:].max() < 0.5
    require(near, "From A₁ = 0.9 up the fit should be near the prediction. Fit the in-degrees.")


open_question("4.4b")
open_question("4.5a")


def _spa_graph(graph: Any) -> ig.Graph:
    g = as_graph(graph)
    backwards = g.is_directed() and (np.diff(edge_array(g)) < 0).all()
    require(g.vcount() == 1000 and backwards, "Pass the SPA graph, with its 1,000 nodes and arcs.")
    require(2 < g.ecount() / 1000 < 10, "Check the parameters p, A₁ and A₂.")
    return g


@problem("4.5b", given=1)
def _in_degree_and_age(graph: Any, answer: Any) -> None:
    k, t = _spa_graph(graph).indegree(), np.arange(1, 1001)
    slips = {
        "The exponent is p · A₁, not 1.": np.corrcoef(k, 1 / t)[0, 1],
        "That is the correlation with t itself.": np.corrcoef(k, t)[0, 1],
    }
    right = np.corrcoef(k, (1000 / t) ** 0.8)[0, 1]
    require_close(answer, right, "Node 0 is born at t = 1.", tolerance=ROUNDING, slips=slips)


open_question("4.5c")


@problem("4.5d", given=1)
def _clustering_by_in_degree(graph: Any, curve: Any) -> None:
    g = _spa_graph(graph)

    def by(degrees: list[int], mode: str) -> pd.Series:
        local = pd.Series(g.transitivity_local_undirected(mode=mode))
        return local.groupby(np.array(degrees)).mean().dropna().loc[1:]

    slips = {
        "Group by in-degree, not by total degree.": by(g.degree(), "nan"),
        "Leave out the nodes with fewer than two neighbours.": by(g.indegree(), "zero"),
    }
    feedback = "Ignore direction for c(v), and average it over the nodes of each in-degree."
    _require_curve(curve, by(g.indegree(), "nan"), feedback, slips)


@problem("4.6a")
def _sampled_distance(function: Any) -> None:
    pairs = 2000
    # In the second graph half of the pairs have no path, and in the third two ends often coincide.
    for g in [
        ig.Graph.Ring(60),
        ig.Graph.Ring(40).disjoint_union(ig.Graph.Star(40)),
        ig.Graph.Ring(5),
    ]:
        with seeded(1):
            answer = as_number(call(function, g.copy(), pairs, 1), "The estimate")
        require(math.isfinite(answer), "Leave out the pairs that no path joins.")
        hops = np.array(g.distances(), dtype=float)
        joined = hops[np.isfinite(hops) & (hops > 0)]
        error = joined.std() / math.sqrt(pairs * len(joined) / hops.size)
        slips = {"A pair needs two different nodes.": hops[np.isfinite(hops)].mean()}
        feedback = "Average over the sampled pairs that a path joins, in whatever component."
        require_close(answer, joined.mean(), feedback, tolerance=5 * error, slips=slips)


open_question("4.6b")


def _chung_lu_graphs(graphs: Any) -> list[ig.Graph]:
    found = [as_graph(graph) for graph in _each(graphs, GAMMAS)]
    for gamma, g in zip(GAMMAS, found, strict=True):
        edges = models.power_law_weights(10_000, gamma=gamma, max_degree=100).sum() / 2
        fits = g.vcount() == 10_000 and abs(g.ecount() - edges) < 5 * math.sqrt(edges)
        require(fits, f"For γ = {gamma}, check n, δ and Δ, and keep the isolated nodes.")
        require(g.is_simple() and not g.is_directed(), "The graphs must be simple and undirected.")
    return found


@problem("4.7a")
def _chung_lu_paradox(graphs: Any, shares: Any) -> None:
    for g, answer in zip(_chung_lu_graphs(graphs), as_numbers(shares, GAMMAS), strict=True):
        right, own = correlations.friendship_paradox(g), np.array(g.degree())
        slips = {
            "Leave the isolated nodes out of the total.": right * (own > 0).mean(),
            "A tie is no paradox.": (np.array(g.knn()[0]) >= own).sum() / (own > 0).sum(),
        }
        require(answer <= 1, "Give a share from 0 to 1, not a count or a percentage.")
        feedback = "Compare each node's degree with the mean degree of its neighbours."
        require_close(answer, right, feedback, tolerance=ROUNDING, slips=slips)


@problem("4.7b", given=1)
def _chung_lu_rich_club(graphs: Any, curves: Any) -> None:
    for g, curve in zip(_chung_lu_graphs(graphs), _each(curves, GAMMAS), strict=True):
        _require_rich_club(curve, g)


def _with_heavy_tail(graph: Any) -> ig.Graph:
    g = as_graph(graph)
    degrees = models.power_law_weights(10_000, gamma=2.1, max_degree=500).round()
    require(sorted(g.degree()) == sorted(degrees), "The graph must have exactly the given degrees.")
    return g


@problem("4.8a")
def _pairing_knn(graph: Any, curve: Any) -> None:
    g = _with_heavy_tail(graph)
    require(not g.is_simple(), "This graph is simple. Keep the pairing's loops and repeats.")
    require(abs(g.assortativity_degree()) < 0.04, "Pair the half-edges at random.")
    slips = {"That curve leaves out the loops and repeats. Count them.": correlations.knn(g)}
    feedback = "Take every edge in both directions, loops and repeats too."
    _require_curve(curve, correlations.knn(g, multigraph=True), feedback, slips)


@problem("4.8b")
def _simple_knn(graph: Any, curve: Any) -> None:
    g = _with_heavy_tail(graph)
    require(g.is_simple(), "This graph has loops or repeats.")
    require(-0.2 < g.assortativity_degree() < -0.04, "The graph must be random.")
    _require_knn(curve, g)


open_question("4.8c")
