"""Printed numbers of chapter 8."""

import collections
import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from mnc import overlapping
from mnc.book.printed import Entry, Near, Ordering, Sampled
from mnc.communities import ecg
from mnc.core.sweeps import sweep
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
    dealt = (overlapping.shuffled(g, cover, seed=seed) for seed in range(1000))
    scores = np.reshape([overlapping.onmi(g, other, "community") for other in dealt], (-1, 100))
    return {"mean": scores.mean(axis=1), "sd": scores.std(axis=1, ddof=1)}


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
        nearby = g.induced_subgraph(g.neighborhood(word, order=2))
        g = overlapping.ecg_pruned(nearby, weight=None, seed=1)
    found = [" ".join(sorted(c)) for c in overlapping.clique_percolation(g, k=4) if word in c]
    return {"clusters": len(found), "listed_and_found": len(set(found) & set(printed))}


def three_methods(xi: float, eta: float, seed: int) -> dict[str, float]:
    """Return the oNMI of each method of Figure 8.2 on one benchmark graph."""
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


def _gains() -> dict[str, pd.Series]:
    runs = sweep(three_methods, {"xi": [0.1], "eta": [1.2, 1.5]}, repeats=8, seed=1, jobs=1)
    return {
        "ego+cas − ego": runs["ego-split+cas"] - runs["ego-split"],
        "ecg+cas − ego+cas": runs["ecg+cas"] - runs["ego-split+cas"],
    }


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
        {"mean": Sampled("0.031"), "sd": Sampled("0.027")},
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
        {"nodes": 5017, "edges": 29266, "mean_degree": Near(11, 1)},
        _word_graph,
    ),
    Entry(
        "words-math-strength",
        {"clusters": 5, "listed_and_found": 5},
        functools.partial(_clusters, "MATH", MATH_BY_STRENGTH),
    ),
    Entry(
        "words-math-ecg",
        {"clusters": Near(4, 1), "listed_and_found": Near(4, 1)},
        functools.partial(_clusters, "MATH", MATH_BY_ECG, prune=True),
    ),
    Entry(
        "words-money",
        {"clusters": 20, "listed_and_found": 4},
        functools.partial(_clusters, "MONEY", MONEY),
    ),
    Entry("figure-8.2", dict.fromkeys(["ego+cas − ego", "ecg+cas − ego+cas"], Ordering()), _gains),
]
