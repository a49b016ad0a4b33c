"""Printed numbers of chapter 9."""

import functools
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import scale

from mnc import graph_embeddings as ge
from mnc.course._printed import Between, Entry, Erratum
from mnc.datasets import load

BOOK_SEED = 321
TABLE_9_1 = {"nci1": (4110, 2057, "29.9", "32.3"), "nci109": (4127, 2079, "29.7", "32.1")}
SCORES = ["nci1_accuracy", "nci1_auc", "nci109_accuracy", "nci109_auc"]
# The scores, and how far one split and one training run may take them.
TABLE_9_4 = {
    "simple": ((0.727, 0.793, 0.696, 0.763), 0.04),
    "graph2vec": ((0.773, 0.852, 0.815, 0.892), 0.05),
    "neext": ((0.804, 0.877, 0.789, 0.861), 0.04),
    "combined": ((0.824, 0.898, 0.833, 0.917), 0.03),
}
FIGURE_9_5 = {"nci1": (0.877, 0.919), "nci109": (0.9, 0.936)}


def _near(value: float, distance: float) -> Between:
    return Between(round(value, 3), value - distance, value + distance)


@functools.cache
def _simple(name: str) -> pd.DataFrame:
    graphs = load(name)
    return ge.simple_features(graphs).assign(label=graphs.labels)


@functools.cache
def _vectors(name: str) -> pd.DataFrame:
    return ge.represent(load(name), labels="atom", seed=1)["combined"].rename(
        columns=str.lower, level=0
    )


@functools.cache
def _model(name: str, kind: str) -> ge.Classification:
    vectors = _vectors(name) if kind == "combined" else _vectors(name)[kind]
    return ge.classify(vectors, _simple(name)["label"], seed=BOOK_SEED)


def _statistics(name: str) -> dict[str, float]:
    table = _simple(name)
    means = {f"mean_{column}": table[column].mean() for column in ("nodes", "edges")}
    return {"graphs": len(table), "label_1": table["label"].sum(), **means}


def _scores(kind: str) -> dict[str, float]:
    return {
        f"{name}_{score}": getattr(_model(name, kind), score)
        for name in TABLE_9_1
        for score in ("accuracy", "auc")
    }


def _interval(name: str) -> dict[str, float]:
    model = _model(name, "combined")
    low, high = ge.auc_interval(model.truth, model.scores[1], seed=1)
    return {"low": low, "high": high, "width": high - low}


@functools.cache
def _clusters() -> dict[str, Any]:
    """Other Graph2Vec vectors give other clusters, so only the pattern can be compared.

    The book's cluster of ten does come back exactly, as graph 2077 and its nearest neighbours.
    """
    vectors, simple = _vectors("nci1"), _simple("nci1")
    clusters = KMeans(10, n_init=10, random_state=1).fit_predict(scale(vectors.to_numpy()))
    means, sizes = simple.groupby(clusters).mean(), np.bincount(clusters)
    alike = cosine_similarity(vectors["graph2vec"].loc[[2077]], vectors["graph2vec"])[0]
    ten = simple.iloc[alike.argsort()[-10:]]
    return {
        "total_size": sizes.sum(),
        "highest_label_1": means["label"].max(),
        "lowest_label_1": means["label"][sizes >= 100].min(),
        "edges_where_highest": means["edges"][means["label"][sizes >= 20].idxmax()],
        **ten.mean().add_prefix("ten_"),
        "small": ten["core_2"].var(ddof=0),
        "large": simple["core_2"][clusters == clusters[0]].var(ddof=0),
    }


def _means_by_label() -> dict[str, float]:
    means = _simple("nci1").groupby("label").mean()
    return {f"{c}_label_{label}": means[c][label] for c in ("nodes", "edges") for label in (0, 1)}


ENTRIES = [
    *(
        Entry(
            f"table-9.1-{name}",
            dict(zip(["graphs", "label_1", "mean_nodes", "mean_edges"], row, strict=True)),
            partial(_statistics, name),
        )
        for name, row in TABLE_9_1.items()
    ),
    Entry(
        "section-9.1-atom-types",
        {"nci1": 37, "nci109": 38},
        lambda: {name: len({a for g in load(name) for a in g.vs["atom"]}) for name in TABLE_9_1},
    ),
    Entry(
        "figure-9.3",
        {
            "nodes_label_0": "25.650",
            "nodes_label_1": "34.072",
            "edges_label_0": "27.648",
            "edges_label_1": "36.943",
        },
        _means_by_label,
    ),
    *(
        Entry(
            f"table-9.4-{kind}",
            {score: _near(value, distance) for score, value in zip(SCORES, row, strict=True)},
            partial(_scores, kind),
        )
        for kind, (row, distance) in TABLE_9_4.items()
    ),
    *(
        Entry(
            f"figure-9.5-{name}",
            {"low": _near(low, 0.04), "high": _near(high, 0.04), "width": _near(high - low, 0.01)},
            partial(_interval, name),
        )
        for name, (low, high) in FIGURE_9_5.items()
    ),
    Entry(
        "table-9.7",
        {
            "total_size": 4110,
            "highest_label_1": Between(1, low=0.85),
            "lowest_label_1": Between(0.28, 0.1, 0.4),
            "edges_where_highest": Between(69.195, low=45),
            "ten_label": "1.000",
            "ten_edges": "97.000",
            "ten_degree_3_up": "0.440",
            "ten_core_2": "0.828",
        },
        _clusters,
    ),
    Entry(
        "section-9.4-mean-edges",
        {"edges": "32.3"},
        lambda: {"edges": _simple("nci1")["edges"].mean()},
    ),
    Entry(
        "section-9.4-deg3plus",
        {"share": Erratum("0.346", right="0.342"), "share_counting_isolated_nodes": "0.346"},
        lambda: {
            "share": _simple("nci1")["degree_3_up"].mean(),
            "share_counting_isolated_nodes": _simple("nci1").eval("1 - degree_1 - degree_2").mean(),
        },
    ),
    Entry(
        "section-9.4-variances",
        {"small": "0.001", "large": Between(0.035, 0.01, 0.07)},
        _clusters,
    ),
    Entry(
        "figure-9.9",
        {"graph_2077": "0.841", "graph_0": "0.286"},
        lambda: {f"graph_{i}": _simple("nci1")["core_2"][i] for i in (2077, 0)},
    ),
]
