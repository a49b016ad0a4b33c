"""Checks for our problems of chapter 8. The book has none."""

import functools
from collections.abc import Callable
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import overlapping
from mnc.core.seeds import seeded
from mnc.course.checking import as_numbers, call, open_question, problem, require
from mnc.datasets import load
from mnc.models import overlapping_abcd

MULTIPLES = [0.5, 1.0, 1.5, 2.0]
THRESHOLDS = [0.0, 0.1, 0.2, 0.3, 0.4]
OVERLAPS = [1.0, 1.25, 1.5, 2.0]
RUNS, OWN_RUNS = 10, 30


def _far_from(means: np.ndarray, runs: np.ndarray) -> np.ndarray:
    """Flag means of `RUNS` runs that are over five standard errors from the mean of our own."""
    error = runs.std(axis=0, ddof=1) * np.sqrt(1 / RUNS + 1 / len(runs))
    return np.abs(means - runs.mean(axis=0)) > 5 * error + 0.005


@functools.cache
def _simulated(run: Callable[[float, int], float], *values: float) -> np.ndarray:
    return np.array([[run(value, seed) for value in values] for seed in range(OWN_RUNS)])


def _largest_share(multiple: float, seed: int) -> float:
    with seeded(seed):
        g = ig.Graph.Erdos_Renyi(400, p=multiple / np.sqrt(2 * 400))
    return max(map(len, overlapping.clique_percolation(g, k=3)), default=0) / 400


@problem("8.1")
def _percolation_threshold(answer: Any) -> None:
    shares = as_numbers(answer, MULTIPLES)
    require(shares.max() <= 1, "Give shares of the nodes, not numbers of nodes.")
    require(
        shares[0] < 0.2,
        "The first share is far too high. Take only the largest community, and check p_c.",
    )
    far = _far_from(shares, _simulated(_largest_share, *MULTIPLES))
    require(
        not far.any(), f"The share at {MULTIPLES[far.argmax()]} p_c is outside the likely range."
    )


@problem("8.2a")
def _persona_counts(function: Any) -> None:
    with seeded(1):
        sparse = ig.Graph.Erdos_Renyi(40, m=90) + 1
    for g in (ig.Graph.Famous("Zachary"), ig.Graph.Famous("Petersen"), sparse):
        counts = as_numbers(call(function, g.copy()), range(g.vcount()), "The result")
        right = np.bincount(overlapping.personas(g).vs["owner"], minlength=g.vcount())
        require((counts != 1).any(), "Leave the node itself out: it joins all its neighbours.")
        linked = np.array(g.degree()) > 0
        require((counts == right)[linked].all(), "Count the components among a node's neighbours.")
        require((counts == right).all(), "A node with no neighbour has no persona.")


open_question("8.2b")


def _word_cover(k: int, threshold: float) -> list[set[str]]:
    g = load("words")
    return overlapping.clique_percolation(g.subgraph_edges(g.es.select(weight_ge=threshold)), k=k)


@problem("8.3a")
def _meanings_of_cold(answer: Any) -> None:
    def around(cover: Any) -> set[frozenset[str]]:
        return {frozenset(part - {"COLD"}) for part in cover if "COLD" in part}

    right = around(_word_cover(3, 0.1))
    require(not any(isinstance(part, str) for part in answer), "Give each community as a set.")
    given = {frozenset(part) - {"COLD"} for part in answer}
    require(
        all(isinstance(word, str) for part in given for word in part),
        "Give the words themselves, not their positions.",
    )
    require(max(map(len, given), default=0) < 1000, "That is the giant community. Prune first.")
    require(not given > right, "Keep only the communities that hold COLD.")
    require(given == right, "Keep the edges of weight at least 0.1, and use triangles.")


@problem("8.3b")
def _most_meanings(answer: Any) -> None:
    g = load("words")
    counts = overlapping.membership_counts(g, _word_cover(4, 0))
    if isinstance(answer, pd.Series) and pd.api.types.is_numeric_dtype(answer):
        answer = answer.index  # as from counts.nlargest(5)
    require(all(isinstance(word, str) for word in answer), "Give the words themselves.")
    words = [word.upper() for word in answer]
    require(len(set(words)) == len(words) == 5, "Give five different words.")
    require(set(words) <= set(counts.index), "One of those is not a word of the graph.")
    require(
        sorted(counts[words]) == sorted(counts.nlargest(5)),
        "Rank the words by their number of communities at k = 4, not by their degree.",
    )


@problem("8.4a")
def _removal_thresholds(answer: Any) -> None:
    g, scores = load("karate"), as_numbers(answer, THRESHOLDS)
    start = overlapping.edge_clustering(g)

    def agrees(add_from: float | None) -> bool:
        covers = (
            overlapping.refine(g, start, remove_below=t, add_from=add_from) for t in THRESHOLDS
        )
        right = [overlapping.onmi(g, cover, "community") for cover in covers]
        return np.allclose(scores, right, rtol=0, atol=0.00051)

    require(not agrees(0.1), "Nodes were added as well. By default, refine does both.")
    require(agrees(None), "Refine the original edge clustering afresh for each threshold.")


open_question("8.4b")


def _forced_choice(eta: float, seed: int) -> float:
    g = overlapping_abcd(500, max_degree=30, min_size=50, max_size=100, eta=eta, seed=seed)
    rng = np.random.default_rng(seed)
    partition = [own[rng.integers(len(own))] for own in g.vs["communities"]]
    return overlapping.onmi(g, partition, "communities")


@problem("8.5")
def _price_of_a_partition(answer: Any) -> None:
    scores = as_numbers(answer, OVERLAPS)
    require(abs(scores[0] - 1) < 0.001, "At η = 1 the partition is the truth itself.")
    far = _far_from(scores, _simulated(_forced_choice, *OVERLAPS))
    require(
        not far.any(),
        f"The score at η = {OVERLAPS[far.argmax()]} is outside the likely range. "
        "Give each node one of its own communities, and compare with the whole planted cover.",
    )
