"""Printed numbers of chapter 7."""

import functools
import math
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score as ami

from mnc import hypergraphs, models
from mnc.book.printed import Claim, Entry, Erratum, Near, Ordering, Sampled
from mnc.core.hypergraph import Hypergraph
from mnc.datasets import load

TABLE_7_2 = {
    "H1": [0, 0, 0, 0.0625, 0.375, 2, 3.375, 10.0625, 15.3125],
    "H2": [0, 2.75, 10, 22.125, 31.25, 38.25, 38.875, 23.5625, 0],
    "H3": [16.375, 11, 8.4375, 6.125, 3.3125, 2.1875, 0.9375, 0.1875, 0],
}
TABLE_7_4 = {"AF": ("0.33", "0.067"), "BCDE": ("0.25", "0.000"), "G": ("0.00", "0.000")}
# By type (d, c): the ground truth, and one run of Leiden.
TABLE_7_6 = {
    (2, 2): (54, 56),
    (3, 3): (47, 46),
    (4, 4): (21, 22),
    (2, 1): (16, 14),
    (3, 2): (9, 11),
    (4, 3): (6, 3),
    (4, 2): (4, 6),
    (3, 1): (3, 2),
}
CAST_COLUMNS = ("degree", "strength", "betweenness", "harmonic")
TABLE_7_10 = {
    "Tyrion Lannister": (263, 39899, "0.0723", "0.770"),
    "Jon Snow": (306, 39221, "0.0838", "0.770"),
    "Daenerys Targaryen": (220, 30644, "0.0450", "0.692"),
    "Sansa Stark": (183, 25009, "0.0456", "0.753"),
    "Cersei Lannister": (184, 24981, "0.0211", "0.700"),
    "Jaime Lannister": (153, 22741, "0.0698", "0.753"),
    "Jorah Mormont": (118, 19344, "0.0302", "0.655"),
    "Arya Stark": (103, 17775, "0.1043", "0.727"),
    "Davos Seaworth": (131, 16960, "0.0314", "0.698"),
    "Lord Varys": (115, 15615, "0.0233", "0.706"),
}
TABLE_7_11 = {
    "betweenness s=1": ("0.745", "1.00"),
    "betweenness s=2": ("0.711", "0.980"),
    "harmonic s=1": ("1.00", "0.745"),
    "harmonic s=2": ("0.953", "0.750"),
}
TABLE_7_12 = {(2, 2): 259, (3, 3): 248, (4, 4): 139, (2, 1): 110, (3, 2): 109}
TABLE_7_12 |= {(5, 5): 90, (6, 6): 57, (4, 3): 57, (5, 4): 35, (7, 7): 30}
TABLE_7_14 = {
    "Daenerys Targaryen": (220, 30644),
    "Jorah Mormont": (118, 19344),
    "Missandei": (92, 13683),
    "Grey Worm": (79, 10416),
    "Barristan Selmy": (35, 6514),
}


def _cells(rows: dict[Any, Any], columns: Any) -> dict[str, Any]:
    """Flatten a table into values named by row and column."""
    return {
        f"{row}: {column}": value
        for row, values in rows.items()
        for column, value in zip(columns, values, strict=True)
    }


def _frame_cells(frame: pd.DataFrame) -> dict[str, Any]:
    return _cells(dict(zip(frame.index, frame.to_numpy(), strict=True)), frame.columns)


def _named_types(counts: Any) -> dict[str, Any]:
    return {f"d{d}_c{c}": value for (d, c), value in counts.items()}


def _authors_got() -> Hypergraph:
    """The book's copy, in which one hyperedge of 286 seconds is split in two."""
    got = load("got")
    dragons = frozenset({"Daenerys Targaryen", "Drogon", "Rhaegal", "Viserion"})
    weights = np.append(got.weights, 150)
    weights[got.edges.index(dragons)] -= 150
    return Hypergraph([*got.edges, dragons], weights)


def _motifs() -> dict[str, np.ndarray]:
    n, rng, means = 500, np.random.default_rng(1), {}
    for c in range(9):
        p = {2: c / (n - 1), 3: (8 - c) / ((n - 1) * (n - 2))}
        samples = (models.binomial_hypergraph(n, p=p, seed=rng) for _ in range(16 * 12))
        counts = np.array([hypergraphs.motif_counts(h) for h in samples])
        for name, draws in zip(TABLE_7_2, counts.reshape(12, 16, 3).mean(axis=1).T, strict=True):
            means[f"c{c}_{name}"] = draws
    return means


def _nesting(h: Hypergraph, samples: int) -> dict[str, Any]:
    result = hypergraphs.simplicial_ratio(h, samples=samples, seed=1)
    return {
        **hypergraphs.summary(h),
        **{f"M_2_{size}": ratio for size, ratio in result.matrix.loc[2].items()},
        "pairs": result.pairs,
        "ratio": result.ratio,
    }


def _types(h: Hypergraph, partition: Any) -> dict[str, int]:
    return _named_types(hypergraphs.composition(h, partition)["count"])


def _leiden_types() -> pd.DataFrame:
    h = load("h-abcd-100")
    runs = [_types(h, hypergraphs.detect(h, "leiden", seed=seed)) for seed in range(50)]
    return pd.DataFrame(runs).fillna(0)


def _race() -> dict[str, np.ndarray]:
    h = load("h-abcd-300")

    def scores(method: str) -> np.ndarray:
        found = (hypergraphs.detect(h, method, tau=math.inf, seed=seed) for seed in range(30))
        return np.array([ami(h.vs["community"], parts) for parts in found])

    leiden, kumar, h_louvain = map(scores, ("leiden", "kumar", "h_louvain"))
    return {"kumar − leiden": kumar - leiden, "h_louvain − kumar": h_louvain - kumar}


def _cast() -> pd.DataFrame:
    h = _authors_got()
    table = pd.concat([h.degree(), h.strength(), hypergraphs.s_centrality(h)], axis=1)
    return table[list(CAST_COLUMNS)]


def _correlations() -> dict[str, float]:
    h = _authors_got()
    g = hypergraphs.two_section(h)
    flat = pd.DataFrame(
        {"harmonic": g.harmonic_centrality(), "betweenness": g.betweenness()}, h.nodes
    )
    rows = {
        f"{measure} s={s}": flat.corrwith(hypergraphs.s_centrality(h, s=s)[measure])
        for measure in flat
        for s in (1, 2)
    }
    return _cells(rows, flat.columns)


@functools.cache
def _stories() -> pd.Series:
    h = _authors_got()
    tries = (hypergraphs.detect(h, "leiden", seed=seed) for seed in range(200))
    return max(tries, key=lambda parts: hypergraphs.modularity(h, parts, tau=3))


def _story_types() -> dict[str, Any]:
    types = _types(_authors_got(), _stories())
    return {**types, "ninth": list(types)[8]}


def _daenerys() -> dict[str, Any]:
    leaders = _cast()[_stories() == _stories()["Daenerys Targaryen"]].nlargest(5, "strength")
    return dict.fromkeys(_cells(TABLE_7_14, CAST_COLUMNS[:2]), np.nan) | _frame_cells(leaders)


def _modularities() -> dict[str, float]:
    h, rng = _authors_got(), np.random.default_rng(1)
    random = (rng.integers(k, size=len(h.nodes)) for k in range(2, 21) for _ in range(10))
    chance = [hypergraphs.modularity(h, parts, tau=3) for parts in random]
    leiden = hypergraphs.modularity(h, _stories(), tau=3)
    best = hypergraphs.modularity(h, hypergraphs.detect(h, tau=3, seed=1), tau=3)
    extremes = {"random_min": min(chance), "random_max": max(chance)}
    return {"leiden": leiden, "h_louvain_gain": best - leiden, **extremes}


ENTRIES = [
    Entry(
        "table-7.2",
        {
            f"c{c}_{name}": Sampled(mean)
            for name, means in TABLE_7_2.items()
            for c, mean in enumerate(means)
        },
        _motifs,
    ),
    Entry(
        "table-7.4",
        _cells(
            {v: row for nodes, row in TABLE_7_4.items() for v in nodes}, ["harmonic", "betweenness"]
        ),
        lambda: _frame_cells(hypergraphs.s_centrality(load("toy-hypergraph"), s=2)),
    ),
    Entry(
        "sec-7.7-toy-simplicial",
        {
            "pairs": 4,
            "ratio": Near("1.43", 0.1),
            "M_2_3": Near("2.2", 0.15),
            "M_2_4": Near("1.1", 0.15),
        },
        lambda: _nesting(load("toy-hypergraph"), 10_000),
    ),
    Entry(
        "table-7.6-truth",
        _named_types({kind: row[0] for kind, row in TABLE_7_6.items()}),
        lambda: _types(load("h-abcd-100"), "community"),
    ),
    Entry(
        "table-7.6-leiden",
        _named_types({kind: Sampled(row[1]) for kind, row in TABLE_7_6.items()}),
        _leiden_types,
    ),
    Entry(
        "sec-7.9-toy100-simplicial",
        {"nodes": 100, "hyperedges": 160, "pairs": 9, "ratio": Near("1.3", 0.1)},
        lambda: _nesting(load("h-abcd-100"), 2000),
    ),
    Entry("fig-7.7", dict.fromkeys(["kumar − leiden", "h_louvain − kumar"], Ordering()), _race),
    Entry(
        "sec-7.9-got",
        {
            "nodes": 173,
            "hyperedges": Erratum(1432, right=1431),
            "min_degree": 5,
            "max_degree": 306,
            "min_size": 2,
            "max_size": 24,
            "min_weight": 2,
            "max_weight": 2995,
        },
        lambda: hypergraphs.summary(load("got")),
    ),
    Entry("table-7.10", _cells(TABLE_7_10, CAST_COLUMNS), lambda: _frame_cells(_cast())),
    Entry("table-7.11", _cells(TABLE_7_11, ["harmonic", "betweenness"]), _correlations),
    Entry(
        "table-7.12",
        {**_named_types(TABLE_7_12), "ninth": Erratum("d5_c4", right="d4_c2")},
        _story_types,
    ),
    Entry(
        "sec-7.9-got-qH",
        {
            "leiden": "0.55",
            "h_louvain_gain": Claim("small", 0, 0.01),
            "random_min": Near("-0.05", 0.025),
            "random_max": Near("0.05", 0.025),
        },
        _modularities,
    ),
    Entry("table-7.14", _cells(TABLE_7_14, CAST_COLUMNS[:2]), _daenerys),
    Entry(
        "sec-7.9-got-simplicial", {"ratio": Near("3.5", 0.2)}, lambda: _nesting(_authors_got(), 200)
    ),
]
