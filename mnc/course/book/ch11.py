"""Printed numbers of chapter 11."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from mnc import roads
from mnc.core.arrays import edge_array
from mnc.course._printed import Entry, Erratum, Exact
from mnc.datasets import load

TABLE_11_3 = {
    "in": ["32.07", "25.79", "30.79", "11.34"],
    "out": ["31.80", "26.13", "30.96", "11.12"],
}
TABLE_11_4 = {40: "59.73", 50: "13.21", 70: "18.93", 90: "2.46", 120: "5.67"}
# The figures print no number. These were computed apart from mnc, and agree with the text: the
# busiest nodes are on the highway only when drivers minimise time.
FIGURES = {
    "11.5": (None, [148224.78, 453410.54, 699567.26, 93573988], [0, 41]),
    "11.6": ("length", [207057.6, 377018.08, 562434, 119817017], [0, 7]),
    "11.7": ("time", [198577.4, 464088.88, 600672, 122010391], [18, 112]),
}
STATISTICS = ["quantile_90", "quantile_99", "max", "sum"]
ON_HIGHWAY = {"highway_nodes_in_top_1pct": 0.01, "highway_nodes_in_top_10pct": 0.1}


def _percentages(prefix: str, values: list[Any]) -> dict[str, float]:
    shares = pd.Series(values).value_counts(normalize=True)
    return {f"{prefix}_{value:g}": 100 * share for value, share in shares.items()}


def _degrees(mode: str) -> dict[str, float]:
    return _percentages("degree", load("reno").degree(mode=mode))


def _figure(length: str | None) -> dict[str, float]:
    g = load("reno")
    b = roads.traffic(g, length=length).nodes.to_numpy()
    highway = np.unique(edge_array(g)[g.es["highway"]])
    statistics = dict(zip(STATISTICS, [*np.quantile(b, [0.9, 0.99, 1]), b.sum()], strict=True))
    return statistics | {key: roads.busiest(b, s)[highway].sum() for key, s in ON_HIGHWAY.items()}


ENTRIES = [
    Entry("section-11.1-nodes", {"nodes": 1799}, lambda: {"nodes": load("reno").vcount()}),
    Entry(
        "section-11.1-arcs",
        {"arcs": Erratum(3963, right=3983)},
        lambda: {"arcs": load("reno").ecount()},
    ),
    *(
        Entry(
            f"table-11.3-{mode}",
            {f"degree_{d}": value for d, value in enumerate(column, 1)},
            partial(_degrees, mode),
        )
        for mode, column in TABLE_11_3.items()
    ),
    Entry(
        "table-11.4",
        {f"speed_{speed}": value for speed, value in TABLE_11_4.items()},
        lambda: _percentages("speed", load("reno").es["speed"]),
    ),
    *(
        Entry(
            f"figure-{number}",
            {key: Exact(value, 0.01) for key, value in zip(STATISTICS, values, strict=True)}
            | dict(zip(ON_HIGHWAY, counts, strict=True)),
            partial(_figure, length),
        )
        for number, (length, values, counts) in FIGURES.items()
    ),
]
