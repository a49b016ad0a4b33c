"""Checks for the problems of chapter 6."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics.pairwise import haversine_distances

from mnc import communities, embeddings, models
from mnc.core.arrays import edge_array
from mnc.core.graphs import in_node_order
from mnc.core.vectors import coordinates
from mnc.course.checking import as_numbers, open_question, problem, require, require_close
from mnc.datasets import load

DIMS = [2, 4, 8, 16, 32, 64]
ROUNDING = 0.00051
# Single runs of node2vec stay within a factor of three of each other.
NODE2VEC_FACTOR = 5


@functools.cache
def benchmark() -> ig.Graph:
    """Return the graph of problems 6.1 and 6.2."""
    return models.abcd(
        1000, gamma=2.5, max_degree=50, beta=1.5, min_size=50, max_size=150, xi=0.2, seed=1
    )


def _global_score(g: ig.Graph, embedding: Any) -> float:
    return embeddings.divergence(g, embedding, "community", seed=1).global_score


@functools.cache
def _one_run(method: str, dim: int) -> float:
    g = benchmark()
    if method == "LEM":
        return _global_score(g, embeddings.laplacian_eigenmaps(g, dim=dim))
    return _global_score(g, embeddings.node2vec(g, dim=dim, walk_length=40, seed=1))


@problem("6.1a")
def _scores_by_dimension(summary: Any) -> None:
    form = "Give a DataFrame with a row per (method, dim) and the columns mean and std."
    require(isinstance(summary, pd.DataFrame) and {"mean", "std"} <= set(summary), form)
    table = summary if summary.index.nlevels == 2 else summary.set_index(["method", "dim"])
    keys = [(method, dim) for method in ("LEM", "node2vec") for dim in DIMS]
    means, spreads = (as_numbers(table[c], keys, f"The column {c}") for c in ("mean", "std"))
    require((spreads[6:] > 0).all(), "node2vec's runs are all alike. Give each its own seed.")
    require((spreads[:6] < 0.01 * means[:6]).all(), "LEM's runs should agree. Keep one partition.")
    for (method, dim), mean in zip(keys, means, strict=True):
        factor = 1.02 if method == "LEM" else NODE2VEC_FACTOR
        right = _one_run(method, dim)
        require(
            right / factor - ROUNDING / 10 < mean < right * factor + ROUNDING / 10,
            f"Look again at {method} in {dim} dimensions. Take the global score against the "
            "planted communities, with the default options, and keep four decimals.",
        )


open_question("6.1b")


def _lower(label: Any) -> Any:
    return label.lower() if isinstance(label, str) else label


@problem("6.2")
def _clusters_of_best_and_worst(clusters: Any, table: Any) -> None:
    g, amis = benchmark(), {}
    table = pd.DataFrame(table).rename(index=_lower, columns=_lower)
    table = table.T if "best" in table.index else table
    require({"best", "worst"} <= set(table), "The table needs the columns best and worst.")
    for which in ("best", "worst"):
        labels = in_node_order(g, clusters[which], which)
        planted = len(set(g.vs["community"]))
        require(labels.nunique() == planted, "Ask k-means for as many clusters as were planted.")
        right = communities.compare(g, labels, "community")
        for name, value in zip(
            measures := ["ami", "ari", "agri"], as_numbers(table[which], measures), strict=True
        ):
            slips = {
                f"That {name.upper()} is not adjusted for chance.": right.get(
                    name[1:], right["nmi"]
                )
            }
            feedback = (
                f"The {name.upper()} of the {which} embedding does not fit its clusters. "
                "Compare them with the planted communities, and keep three decimals."
            )
            require_close(value, right[name], feedback, tolerance=ROUNDING, slips=slips)
        amis[which] = right["ami"]
    require(amis["best"] > amis["worst"], "Best and worst look swapped: a low score is good.")
    require(
        amis["best"] > 0.7, "The best embedding should reveal the communities. Restart k-means."
    )


@problem("6.3")
def _extremes_on_the_ring(scores: Any, best: Any, worst: Any) -> None:
    if isinstance(scores, pd.DataFrame) and "global_score" in scores:
        scores = scores["global_score"]
    values = np.asarray(
        list(scores.values()) if isinstance(scores, dict) else scores, float
    ).ravel()
    require(len(values) >= 16, "Give the scores of both methods in four dimensions, twice or more.")
    ring = communities.ring_of_cliques(10, 3)
    low, high = (_global_score(ring, x) for x in (best, worst))
    require(low < high, "Best and worst look swapped: a low score is good.")
    for which, found, wanted in [("best", low, values.min()), ("worst", high, values.max())]:
        require(
            np.isclose(found, wanted, rtol=0.01, atol=ROUNDING / 10),
            f"That is not the {which} of your scores. Pass the embedding itself, before UMAP, and "
            "score against the cliques.",
        )


open_question("6.4a")


@problem("6.4b", given=1)
def _distance_against_geography(embedding: Any, correlation: Any) -> None:
    g = load("grid-iberia")
    globe = haversine_distances(np.radians(np.c_[g.vs["lat"], g.vs["lon"]]))
    right = np.corrcoef(pdist(coordinates(g, embedding)), squareform(globe, checks=False))[0, 1]
    # A flat map of Iberia changes the correlation by less than this.
    feedback = "Correlate the two distances over all pairs of different nodes, in the same order."
    require_close(correlation, right, feedback, tolerance=0.02)


@problem("6.4c", given=1)
def _edges_by_distance(embedding: Any, counts: Any) -> None:
    g = load("grid-iberia")
    found, distances = as_numbers(counts, range(10)), pdist(coordinates(g, embedding))
    require(found.sum() != 2 * g.ecount(), "Each edge is counted twice. A pair has no order.")
    require(found.sum() == g.ecount(), "Every edge belongs in exactly one bucket.")
    lengths = squareform(distances)[tuple(edge_array(g).T)]
    # Pairs at a bucket's very edge may fall on either side.
    cuts = np.quantile(distances, np.arange(1, 10) / 10 + np.array([[-1e-4], [1e-4]]))
    fewest, most = (
        (lengths < cuts[0][:, None]).sum(axis=1),
        (lengths <= cuts[1][:, None]).sum(axis=1),
    )
    running = found.cumsum()[:-1]
    require(
        ((fewest <= running) & (running <= most)).all(),
        "The buckets need equal numbers of pairs, not equal widths, and the nearest comes first.",
    )


@problem("6.5a")
def _airport_roles(groups: Any, medians: Any) -> None:
    g = load("airports").as_undirected().simplify()
    labels = in_node_order(g, groups, "groups")
    require(labels.nunique() == 3, "Make three groups.")
    measured = pd.DataFrame({"degree": g.degree(), "pagerank": g.pagerank()}, labels.index)
    by_group = measured.groupby(labels)
    explained = by_group["degree"].transform("mean").var() / measured["degree"].var()
    require(explained > 0.5, "These groups are not roles. Learn from degrees and ego-nets.")
    right = by_group.median()
    for column, feedback in [
        ("degree", "Take the median degree without direction, loops or repeated edges."),
        ("pagerank", "Take the median PageRank without weights, to three significant digits."),
    ]:
        given = as_numbers(pd.DataFrame(medians)[column], right.index.tolist())
        require(np.allclose(given, right[column], rtol=0.01, atol=0), feedback)


open_question("6.5b")
