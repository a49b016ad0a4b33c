"""Printed numbers of chapter 1."""

from functools import partial
from typing import Any

import numpy as np

from mnc import structure
from mnc.book.printed import Entry, Erratum
from mnc.datasets import load

# Columns: GitHub, its ml and web subgraphs, and the grid.
TABLE_1_1 = {
    "nodes": (37700, 9739, 27961, 13871),
    "edges": (289003, 19684, 224623, 17277),
    "min_degree": (1, 0, 0, 0),
    "mean_degree": ("15.332", "4.042", "16.067", "2.491"),
    "median_degree": (6, 2, 6, 2),
    "q99_degree": ("138", "39", "145", "8"),
    "max_degree": (9458, 482, 8194, 16),
    "diameter": (11, 13, 9, 147),
    "components": (1, 2466, 297, 86),
    "largest_component": (37700, 7083, 27653, 13478),
    "isolated": (0, 2308, 285, 27),
    "global_clustering": ("0.012", "0.034", "0.014", "0.100"),
    "local_clustering": ("0.193", "0.141", "0.207", "0.113"),
}
COLUMNS = {
    "github": "github",
    "github-ml": "github-ml",
    "github-web": "github-web",
    "grid": "grid-europe",
}


def _summary(name: str) -> Any:
    return structure.summary(load(name))


def _cross_only() -> dict[str, int]:
    g = load("github")
    ml = np.array(g.vs["ml"])
    alone = np.array([(ml[others] != ml[v]).all() for v, others in enumerate(g.get_adjlist())])
    return {"ml_only_web": alone[ml == 1].sum(), "web_only_ml": alone[ml == 0].sum()}


def _clustering_slope() -> dict[str, float]:
    curve = structure.clustering_by_degree(load("github")).loc[10:1000]
    return {"slope": np.polyfit(np.log(curve.index), np.log(curve), 1)[0]}


ENTRIES = [
    *(
        Entry(
            f"table-1.1-{column}",
            {row: values[i] for row, values in TABLE_1_1.items()},
            partial(_summary, dataset),
        )
        for i, (column, dataset) in enumerate(COLUMNS.items())
    ),
    Entry("text-1.12-cross-only", {"ml_only_web": 2308, "web_only_ml": 285}, _cross_only),
    Entry(
        "text-1.12-grid-small-components",
        {"count": Erratum(86, right=85)},
        lambda: {"count": len(load("grid-europe").connected_components()) - 1},
    ),
    Entry("figure-1.5-slope", {"slope": "-0.716"}, _clustering_slope),
]
