"""Printed numbers of chapter 11."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from mnc import roads
from mnc.book.printed import Claim, Entry, Erratum
from mnc.core.arrays import edge_array
from mnc.datasets import load

TABLE_11_3 = {
    "in": ["32.07", "25.79", "30.79", "11.34"],
    "out": ["31.80", "26.13", "30.96", "11.12"],
}
TABLE_11_4 = {40: "59.73", 50: "13.21", 70: "18.93", 90: "2.46", 120: "5.67"}


def _percentages(prefix: str, values: list[Any]) -> dict[str, float]:
    shares = pd.Series(values).value_counts(normalize=True)
    return {f"{prefix}_{value:g}": 100 * share for value, share in shares.items()}


def _degrees(mode: str) -> dict[str, float]:
    return _percentages("degree", load("reno").degree(mode=mode))


def _busiest_on_highway() -> dict[str, float]:
    """Return the share of the busiest 1% of the nodes that lie on the highway."""
    g = load("reno")
    highway = np.unique(edge_array(g)[g.es["highway"]])
    loads = {by: roads.traffic(g, length=by).nodes.to_numpy() for by in ("length", "time")}
    busiest = {by: roads.busiest(values, 0.01) for by, values in loads.items()}
    return {f"by_{by}": top[highway].sum() / top.sum() for by, top in busiest.items()}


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
    Entry(
        "figure-11.6-11.7-highway",
        {"by_length": Claim("little used", high=0.1), "by_time": Claim("the busiest", low=0.9)},
        _busiest_on_highway,
    ),
]
