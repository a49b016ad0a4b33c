"""Printed numbers of chapter 6."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy.stats import kendalltau
from sklearn.cluster import DBSCAN
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import adjusted_mutual_info_score, calinski_harabasz_score, confusion_matrix
from sklearn.model_selection import train_test_split

from mnc import communities, embeddings
from mnc.book.printed import Claim, Entry, Erratum, Near, Sampled
from mnc.datasets import load

CONFUSION = [
    [78, 1, 4, 0, 0, 2, 3, 0, 3, 0, 1, 0],
    [0, 77, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0],
    [1, 0, 71, 0, 1, 0, 0, 0, 3, 0, 0, 0],
    [1, 1, 1, 64, 0, 1, 0, 1, 1, 0, 0, 0],
    [1, 0, 2, 1, 77, 0, 0, 1, 0, 1, 0, 0],
    [0, 0, 0, 1, 1, 54, 0, 1, 0, 0, 0, 0],
    [1, 1, 0, 0, 1, 3, 53, 3, 2, 0, 0, 0],
    [0, 0, 0, 1, 1, 0, 0, 42, 0, 0, 0, 0],
    [0, 0, 0, 0, 1, 1, 0, 1, 45, 0, 0, 0],
    [1, 0, 0, 0, 0, 1, 0, 0, 1, 44, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 42, 0],
    [1, 1, 1, 0, 0, 4, 2, 2, 1, 0, 0, 35],
]


@functools.cache
def _noisy() -> tuple[ig.Graph, pd.DataFrame, np.ndarray]:
    g = load("abcd-1000")
    return g, embeddings.hope(g, dim=48), np.array(g.vs["community"])


def _classification() -> dict[str, Any]:
    _, x, labels = _noisy()
    scores = []
    for seed in range(5):
        train, test, known, truth = train_test_split(x, labels, test_size=0.75, random_state=seed)
        scores.append(
            RandomForestClassifier(random_state=seed).fit(train, known).score(test, truth)
        )
    return {"accuracy": scores}


def _authors_split() -> list[np.ndarray]:
    """Split their saved embedding as they did, which depends on the order of its rows."""
    g = load("abcd-1000-embedding")
    order = np.argsort(g.vs["row"])
    x, labels = np.array(g.vs["vector"])[order], np.array(g.vs["community"])[order]
    return train_test_split(x, labels, test_size=0.75, random_state=0)


def _confusion() -> dict[str, Any]:
    train, test, known, truth = _authors_split()
    predicted = RandomForestClassifier(random_state=1).fit(train, known).predict(test)
    return {f"row {i}": row for i, row in enumerate(confusion_matrix(truth, predicted), 1)}


def _random_classifier() -> dict[str, float]:
    known, truth = (np.bincount(labels) / len(labels) for labels in _authors_split()[2:])
    return {"accuracy": float(known @ truth)}


def _dbscan() -> dict[str, list[float]]:
    (_, x, labels), every, inliers = _noisy(), [], []
    for seed in range(4):
        points = embeddings.project(x, method="umap", dim=16, seed=seed).to_numpy()
        tries = [DBSCAN(eps, min_samples=8).fit_predict(points) for eps in np.arange(40, 51) / 100]
        best = max(tries, key=functools.partial(calinski_harabasz_score, points))
        every.append(adjusted_mutual_info_score(labels, best))
        inliers.append(adjusted_mutual_info_score(labels[best >= 0], best[best >= 0]))
    return {"all_nodes": every, "without_outliers": inliers}


def _links(name: str, embed: Any) -> pd.Series:
    g, runs = load(name), []
    for seed in range(3):
        seen = embeddings.hide_edges(g, seed=seed)
        result = embeddings.predict_links(g, seen, embed(seen, dim=8, seed=seed), seed=seed)
        runs.append({"accuracy": result.accuracy, "auc": result.auc})
    return pd.DataFrame(runs).mean()


def _taus(g: ig.Graph, found: dict[Any, Any], groups: Any, accuracy: Any) -> dict[str, float]:
    scores = embeddings.divergence_table(g, found, groups, variant="reference", seed=1)
    return {kind: kendalltau(scores[f"{kind}_score"], accuracy)[0] for kind in ("global", "local")}


def _figure_6_8() -> dict[str, float]:
    g = load("abcd-1000-xi2")
    seen = embeddings.hide_edges(g, seed=1)
    found = embeddings.candidates(seen, dims=[2, 4, 8], seed=1)
    accuracy = [embeddings.predict_links(g, seen, x, seed=1).accuracy for x in found.values()]
    return _taus(seen, found, communities.detect(seen, "ecg", seed=1), accuracy)


def _figure_6_9() -> dict[str, float]:
    g, _, labels = _noisy()
    found = embeddings.candidates(g, dims=[2, 4, 8, 16, 32], walk_length=25, seed=1)
    train, validation, test = np.split(np.random.default_rng(1).permutation(1000), [250, 500])

    def accuracies(known: np.ndarray, asked: np.ndarray) -> list[float]:
        forest = RandomForestClassifier(50, random_state=1)
        return [
            forest.fit(x.iloc[known], labels[known]).score(x.iloc[asked], labels[asked])
            for x in found.values()
        ]

    final = accuracies(np.r_[train, validation], test)
    taus = _taus(g, found, "ecg", accuracies(train, validation))
    return {
        "local τ − global τ": taus["local"] - taus["global"],
        "min": min(final),
        "max": max(final),
    }


def _abcd() -> dict[str, int]:
    g = load("abcd-1000")
    return {"nodes": g.vcount(), "edges": g.ecount(), "communities": len(set(g.vs["community"]))}


ENTRIES = [
    Entry("section-6.7-abcd", {"nodes": 1000, "edges": 8327, "communities": 12}, _abcd),
    Entry("section-6.7-classification", {"accuracy": Sampled("0.909")}, _classification),
    # One forest's draws, so this holds only while scikit-learn keeps them (it does in 1.9).
    Entry("section-6.7-confusion", {f"row {i}": r for i, r in enumerate(CONFUSION, 1)}, _confusion),
    Entry(
        "section-6.7-random-classifier",
        {"accuracy": Claim("under 9%", high=0.09)},
        _random_classifier,
    ),
    Entry(
        "section-6.7-dbscan",
        {"all_nodes": Sampled("0.67"), "without_outliers": Sampled("0.88")},
        _dbscan,
    ),
    Entry(
        "section-6.7-link-xi06",
        {"accuracy": Near("0.61", 0.04)},
        lambda: _links(
            "abcd-1000", functools.partial(embeddings.laplacian_eigenmaps, rescale=False)
        ),
    ),
    Entry(
        "figure-6.8a-tau",
        {
            "global": Erratum("-0.19", right=Claim("strong", high=-0.4)),
            "local": Claim("negative", high=-0.4),
        },
        _figure_6_8,
    ),
    Entry(
        "figure-6.8b",
        {"accuracy": Near("0.83", 0.03), "auc": Near("0.85", 0.03)},
        lambda: _links("abcd-1000-xi2", functools.partial(embeddings.node2vec, q=0.5)),
    ),
    Entry(
        "figure-6.9",
        {
            "local τ − global τ": Claim("global is better", low=0),
            "min": Near("0.14", 0.06),
            "max": Near("0.96", 0.06),
        },
        _figure_6_9,
    ),
]
