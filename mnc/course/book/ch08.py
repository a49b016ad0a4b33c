"""Printed numbers of chapter 8."""

import collections
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from mnc import overlapping
from mnc.communities import ecg
from mnc.core.sweeps import sweep
from mnc.course._printed import Between, Entry, Erratum, not_in_catalogue
from mnc.datasets import load
from mnc.models import overlapping_abcd

Cover = list[set[Any]]
MATH_BOTH_WAYS = [
    "ADD CALCULATE CALCULATOR COMPUTE COMPUTER FIGURE MATH",
    "ADD DIVIDE DIVISION MATH MULTIPLY QUOTIENT SUBTRACT",
    "ALGEBRA EQUATION FORMULA MATH",
]
MATH_BY_STRENGTH = [
    *MATH_BOTH_WAYS,
    "ALGEBRA ARITHMETIC CALCULUS FACTOR GEOMETRY HARD MATH NUMBER TRIGONOMETRY",
    "ANGLE GEOMETRY MATH TANGENT",
]
MATH_BY_ECG = [*MATH_BOTH_WAYS, "ALGEBRA ARITHMETIC CALCULUS FACTOR MATH NUMBER TRIGONOMETRY"]
MONEY = [
    "BILL CHECK DEBT DUE FEE MONEY PAYMENT RECEIPT",
    "CENT CENTS CHANGE COIN DIME DOLLAR MONEY NICKEL PENNY QUARTER",
    "MONEY PAY SALARY WAGE",
    "BANK LOAN MONEY MORTGAGE PAYMENT",
]
# Figure 8.2 prints no number. These are the means that the authors saved, by (ξ, η).
METHODS = {"ecg+cas": 0.06, "ego-split": 0.12, "ego-split+cas": 0.12}  # With their tolerances.
BY_ETA = {
    (0.1, 1.0): (1.0, 0.725, 0.892),
    (0.1, 1.2): (0.747, 0.502, 0.608),
    (0.1, 1.5): (0.482, 0.274, 0.442),
    (0.1, 2.0): (0.299, 0.093, 0.272),
}
BY_XI = {
    (0.3, 1.5): (0.399, 0.091, 0.261),
    (0.45, 1.5): (0.238, 0.033, 0.081),
    (0.65, 1.5): (0.0, 0.0, 0.0),
}


def _on_karate(cover: Cover) -> dict[str, Any]:
    g = load("karate")
    return {
        "onmi": overlapping.onmi(g, cover, "community"),
        "communities": len(cover),
        "orphans": (overlapping.membership_counts(g, cover) == 0).sum(),
    }


def _usual(find: Callable[[int], Cover]) -> Cover:
    """Return the commonest result of a random method over 15 seeds."""
    counts = collections.Counter(tuple(map(frozenset, find(seed))) for seed in range(15))
    return list(map(set, counts.most_common(1)[0][0]))


def _pruned_cliques() -> Cover:
    g = load("karate")
    return _usual(lambda seed: overlapping.clique_percolation(overlapping.ecg_pruned(g, seed=seed)))


def _baseline() -> dict[str, Any]:
    g, cover = load("karate"), _pruned_cliques()
    dealt = (overlapping.shuffled(g, cover, seed=seed) for seed in range(500))
    scores = [overlapping.onmi(g, other, "community") for other in dealt]
    return {"mean": np.mean(scores), "sd": np.std(scores, ddof=1)}


def _refined_edges() -> dict[str, Any]:
    g = load("karate")
    cover = overlapping.edge_clustering(g)
    return _on_karate(overlapping.refine(g, cover, remove_below=0.1, add_from=None))


def _word_graph() -> dict[str, Any]:
    g = load("words")
    return {"nodes": g.vcount(), "edges": g.ecount(), "mean_degree": np.mean(g.degree())}


def _clusters(word: str, printed: list[str], *, prune: bool = False) -> dict[str, int]:
    g = load("words")
    if prune:
        g = overlapping.ecg_pruned(g.induced_subgraph(g.neighborhood(word, order=2)), seed=1)
    found = [" ".join(sorted(c)) for c in overlapping.clique_percolation(g, k=4) if word in c]
    return {"clusters": len(found), "listed_and_found": len(set(found) & set(printed))}


def _three_methods(xi: float, eta: float, seed: int) -> dict[str, float]:
    g = overlapping_abcd(1000, max_degree=50, min_size=50, max_size=200, xi=xi, eta=eta, seed=seed)
    ensemble = ecg(g, min_weight=0, seed=seed)
    pruned = g.subgraph_edges(np.flatnonzero(ensemble.weights).tolist(), delete_vertices=False)
    ego = overlapping.ego_splitting(g, min_size=10, seed=seed)
    covers = {
        "ecg+cas": overlapping.refine(pruned, ensemble.partition, min_size=4),
        "ego-split": ego,
        "ego-split+cas": overlapping.refine(pruned, ego, min_size=4),
    }
    return {name: overlapping.onmi(g, cover, "communities") for name, cover in covers.items()}


def _figure_8_2(item: str, saved: dict[tuple[float, float], Any]) -> Entry:
    label = "{} at ξ = {}, η = {}".format

    def compute() -> dict[str, float]:
        points = pd.DataFrame(list(saved), columns=["xi", "eta"])
        runs = sweep(_three_methods, points, repeats=8, seed=1, jobs=1)
        means = runs.groupby(["xi", "eta"]).mean()
        return {label(method, *at): means.loc[at, method] for at in saved for method in METHODS}

    printed = {
        label(method, *at): Between(mean, mean - slack, mean + slack)
        for at, means in saved.items()
        for (method, slack), mean in zip(METHODS.items(), means, strict=True)
    }
    return Entry(item, printed, compute)


ENTRIES = [
    Entry(
        "figure-8.1a",
        {"onmi": "0.165", "communities": 3, "orphans": 2},
        lambda: _on_karate(overlapping.clique_percolation(load("karate"), k=3)),
    ),
    Entry(
        "figure-8.1b",
        {"onmi": "0.371", "communities": 4, "orphans": 3},
        lambda: _on_karate(_pruned_cliques()),
    ),
    Entry(
        "random-baseline",
        {"mean": Between("0.031", 0.021, 0.041), "sd": Between("0.027", 0.017, 0.037)},
        _baseline,
    ),
    Entry(
        "figure-8.1c",
        {"onmi": "0.413", "communities": 4, "orphans": 2},
        lambda: _on_karate(
            _usual(lambda seed: overlapping.ego_splitting(load("karate"), seed=seed))
        ),
    ),
    Entry(
        "edge-clustering",
        {"onmi": "0.281", "communities": 5},
        lambda: _on_karate(overlapping.edge_clustering(load("karate"))),
    ),
    Entry("cas-post-processing", {"onmi": "0.404"}, _refined_edges),
    Entry(
        "words-graph",
        {"nodes": 5017, "edges": 29266, "mean_degree": Erratum(11, right="11.67")},
        _word_graph,
    ),
    Entry("words-database", {"responses": 72176, "associations_over": 750000}, not_in_catalogue),
    Entry(
        "words-math-strength",
        {"clusters": 5, "listed_and_found": 5},
        functools.partial(_clusters, "MATH", MATH_BY_STRENGTH),
    ),
    Entry(
        "words-math-ecg",
        {"clusters": Between(4, 4, 5), "listed_and_found": Between(4, 3, 4)},
        functools.partial(_clusters, "MATH", MATH_BY_ECG, prune=True),
    ),
    Entry(
        "words-money",
        {"clusters": 20, "listed_and_found": 4},
        functools.partial(_clusters, "MONEY", MONEY),
    ),
    _figure_8_2("figure-8.2-eta", BY_ETA),
    _figure_8_2("figure-8.2-xi", BY_XI),
]
