"""Printed numbers of chapter 9."""

import functools
from functools import partial
from typing import Any

import pandas as pd
from sklearn.metrics.pairwise import cosine_similarity

from mnc import graph_embeddings as ge
from mnc.book.printed import Claim, Entry, Erratum, Near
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
    return {"low": low, "high": high}


def _cluster_of_ten() -> dict[str, Any]:
    """Other vectors give other clusters, but this one is graph 2077 and its nearest neighbours."""
    vectors = _vectors("nci1")["graph2vec"]
    ten = _simple("nci1").iloc[cosine_similarity(vectors.loc[[2077]], vectors)[0].argsort()[-10:]]
    return {**ten.mean(), "core_2_variance": ten["core_2"].var(ddof=0)}


def _lead_of_label_1() -> pd.Series:
    return _simple("nci1").groupby("label").mean().diff().loc[1]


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
        "figure-9.3-label-1-minus-0",
        dict.fromkeys(["nodes", "edges"], Claim("more", low=1)),
        _lead_of_label_1,
    ),
    *(
        Entry(
            f"table-9.4-{kind}",
            {
                score: Near(f"{value:.3f}", distance)
                for score, value in zip(SCORES, row, strict=True)
            },
            partial(_scores, kind),
        )
        for kind, (row, distance) in TABLE_9_4.items()
    ),
    *(
        Entry(
            f"figure-9.5-{name}",
            {"low": Near(f"{low:.3f}", 0.03), "high": Near(f"{high:.3f}", 0.03)},
            partial(_interval, name),
        )
        for name, (low, high) in FIGURE_9_5.items()
    ),
    Entry(
        "table-9.7-cluster-of-ten",
        {
            "label": "1.000",
            "edges": "97.000",
            "degree_3_up": "0.440",
            "core_2": "0.828",
            "core_2_variance": "0.001",
        },
        _cluster_of_ten,
    ),
    Entry(
        "section-9.4-mean-edges",
        {"edges": "32.3"},
        lambda: {"edges": _simple("nci1")["edges"].mean()},
    ),
    Entry(
        "section-9.4-deg3plus",
        {"share": Erratum("0.346", right="0.342")},
        lambda: {"share": _simple("nci1")["degree_3_up"].mean()},
    ),
    Entry(
        "figure-9.9",
        {"graph_2077": "0.841", "graph_0": "0.286"},
        lambda: {f"graph_{i}": _simple("nci1")["core_2"][i] for i in (2077, 0)},
    ),
]
