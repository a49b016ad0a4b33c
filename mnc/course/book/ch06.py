"""Printed numbers of chapter 6, and those that its figures plot without printing."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy.stats import kendalltau
from sklearn.cluster import DBSCAN, KMeans
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import adjusted_mutual_info_score, calinski_harabasz_score, confusion_matrix
from sklearn.model_selection import train_test_split

from mnc import communities, embeddings
from mnc.core.arrays import adjacency
from mnc.course._printed import Between, Entry, Erratum, Exact, Sampled, not_in_catalogue
from mnc.course.book import _divergence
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
# The mean AMI of the authors' 30 saved runs, and how far a mean of ten may be from it.
FIGURE_6_7 = {
    "kmeans_6": (0.580, 0.07),
    "kmeans_9": (0.817, 0.04),
    "kmeans_12": (0.914, 0.04),
    "kmeans_15": (0.845, 0.04),
    "kmeans_24": (0.665, 0.04),
    "leiden": (0.934, 0.07),
    "k_leiden": (0.986, 0.01),
    "ecg": (0.987, 0.01),
}
# Nodes 0 and 33, and eigenvalues, from dense formulas. The book prints none of them.
KARATE = {
    "second_order": 0.2425356,
    "common_neighbours": 4,
    "adamic_adar": 2.7110197,
    "katz_alpha_0_1": 0.1226128,
    "ppr_alpha_0_85_row_33_column_0": 0.0512,
    "ppr_alpha_0_85_row_0_column_33": 0.0481882,
    "simrank_c_0_8": 0.117782,
    "lambda_1": 6.7256977,
    "lem_eigenvalue_2": 0.1322723,
    "lem_eigenvalue_3": 0.287049,
    "lle_eigenvalue_2": 0.0115227,
    "lle_eigenvalue_3": 0.0726505,
}
HIDDEN_MEMBERS = [1, 2, 15, 17, 20, 22, 25, 30, 31]


def _near(value: float, slack: float) -> Between:
    return Between(value, value - slack, value + slack)


def _karate() -> dict[str, float]:
    g = load("karate")
    a, near = adjacency(g).toarray(), functools.partial(embeddings.proximity, g)
    lem, lle = embeddings.laplacian_eigenmaps(g).to_numpy(), embeddings.lle(g).to_numpy()
    pagerank = near("pagerank", alpha=0.85)
    values = [
        *(near(name).loc[0, 33] for name in ("second_order", "common_neighbours", "adamic_adar")),
        near("katz", alpha=0.1).loc[0, 33],
        pagerank.loc[33, 0],
        pagerank.loc[0, 33],
        near("simrank").loc[0, 33],
        np.square(embeddings.hope(g, dim=1, measure="first_order")[0]).sum(),
        *np.diag(lem.T @ np.array(g.laplacian()) @ lem),
        *np.square(lle - a @ lle / a.sum(axis=1)[:, None]).mean(axis=0),
    ]
    return dict(zip(KARATE, values, strict=True))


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
    return {"upper_bound": float(known @ truth)}


def _clusterings() -> pd.Series:
    (g, x, labels), runs = _noisy(), []
    for seed in range(10):
        found = {
            f"kmeans_{k}": KMeans(k, n_init=10, random_state=seed).fit_predict(x)
            for k in (6, 9, 12, 15, 24)
        }
        found |= {name: communities.detect(g, name, seed=seed) for name in ("leiden", "ecg")}
        found["k_leiden"] = embeddings.k_leiden(g, x, seed=seed)
        runs.append({k: adjusted_mutual_info_score(labels, parts) for k, parts in found.items()})
    return pd.DataFrame(runs).mean()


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


@functools.cache
def _figure_6_8() -> dict[str, float]:
    g = load("abcd-1000-xi2")
    seen = embeddings.hide_edges(g, seed=1)
    found = embeddings.candidates(seen, dims=[2, 4, 8], seed=1)
    accuracy = [embeddings.predict_links(g, seen, x, seed=1).accuracy for x in found.values()]
    return _taus(seen, found, communities.detect(seen, "ecg", seed=1), accuracy)


@functools.cache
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
    return {**taus, "min": min(final), "max": max(final)}


def _central_members() -> dict[str, Any]:
    x = embeddings.gcn(load("karate"), dim=3, seed=1)
    roles = KMeans(3, n_init=10, random_state=1).fit_predict(x)
    return {"central_nodes": np.flatnonzero(roles == roles[33]).tolist()}


def _hidden_factions() -> dict[str, float]:
    g = load("karate")
    truth = pd.Series(g.vs["community"])
    labels = truth.drop(HIDDEN_MEMBERS)
    network = embeddings.GraphNetwork(g, features="adjacency", labels=labels, seed=1).train(50)
    return {"accuracy": (network.predict() == truth)[HIDDEN_MEMBERS].mean()}


def _abcd() -> dict[str, int]:
    g = load("abcd-1000")
    return {"nodes": g.vcount(), "edges": g.ecount(), "communities": len(set(g.vs["community"]))}


ENTRIES = [
    Entry("section-6.1-twitch", {"nodes": 168114, "edges": 6797557}, not_in_catalogue),
    Entry("section-6.3-karate", {key: Exact(v, 1e-5) for key, v in KARATE.items()}, _karate),
    *_divergence.ENTRIES,
    Entry("section-6.7-abcd", {"nodes": 1000, "edges": 8327, "communities": 12}, _abcd),
    Entry("section-6.7-classification", {"accuracy": Sampled("0.909")}, _classification),
    # One forest's draws, so this holds only while scikit-learn keeps them (it does in 1.9).
    Entry("section-6.7-confusion", {f"row {i}": r for i, r in enumerate(CONFUSION, 1)}, _confusion),
    Entry(
        "section-6.7-random-classifier",
        {"upper_bound": Between(0.09, 0.08, 0.09)},
        _random_classifier,
    ),
    Entry("figure-6.7", {name: _near(*mean) for name, mean in FIGURE_6_7.items()}, _clusterings),
    Entry(
        "section-6.7-dbscan",
        {"all_nodes": Sampled("0.67"), "without_outliers": Sampled("0.88")},
        _dbscan,
    ),
    Entry(
        "section-6.7-link-xi06",
        {"accuracy": _near(0.61, 0.04)},
        lambda: _links(
            "abcd-1000", functools.partial(embeddings.laplacian_eigenmaps, rescale=False)
        ),
    ),
    Entry(
        "figure-6.8a-global",
        {"tau": Erratum(-0.19, right=Between(-0.67, high=-0.4))},
        lambda: {"tau": _figure_6_8()["global"]},
    ),
    Entry(
        "figure-6.8a-local",
        {"tau": Between(-0.68, high=-0.4)},
        lambda: {"tau": _figure_6_8()["local"]},
    ),
    Entry(
        "figure-6.8b",
        {"accuracy": _near(0.83, 0.03), "auc": _near(0.85, 0.03)},
        lambda: _links("abcd-1000-xi2", functools.partial(embeddings.node2vec, q=0.5)),
    ),
    Entry(
        "figure-6.9-tau", {"global": _near(-0.76, 0.15), "local": _near(-0.44, 0.15)}, _figure_6_9
    ),
    Entry("figure-6.9-range", {"min": _near(0.14, 0.06), "max": _near(0.96, 0.06)}, _figure_6_9),
    Entry("figure-6.11", {"central_nodes": [0, 1, 2, 32, 33]}, _central_members),
    Entry("section-6.7-gcn", {"accuracy": Between(0.9, low=0.8)}, _hidden_factions),
]
