"""Printed numbers of chapter 2."""

from functools import partial
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import models, structure
from mnc.book.printed import Entry, Near, Sampled
from mnc.core.sweeps import sweep
from mnc.datasets import load

# Columns: the base graph, G(n, m), Chung-Lu, the pairing model, and Viger–Latapy.
TABLE_2_11: dict[str, tuple[Any, ...]] = {
    "nodes": (7083,) * 5,
    "edges": (19491,) * 5,
    "min_degree": (1, 0, 0, 1, 1),
    "mean_degree": ("5.504",) * 5,
    "median_degree": (2, 5, 3, 2, 2),
    "max_degree": (482, 17, 426, 482, 482),
    "diameter": (13, 10, 9, 10, 11),
    "components": (1, 29, 1074, 68, 1),
    "largest_component": (7083, 7054, 5990, 6942, 7083),
    "isolated": (0, 27, 1053, 0, 0),
    "global_clustering": ("0.0338", "0.0004", "0.0196", "0.0188", "0.0170"),
    "local_clustering": ("0.1411", "0.0007", "0.0261", "0.0235", "0.0273"),
}
FIXED_BY_EVERY_MODEL = ["nodes", "edges", "mean_degree"]
MODELS = {
    "binomial": lambda degrees, seed: ig.Graph.Erdos_Renyi(len(degrees), m=sum(degrees) // 2),
    "chung-lu": models.chung_lu,
    "config": partial(models.configuration, method="pairing"),
    "config-viger": partial(models.configuration, method="viger_latapy"),
}
DRAWS = 40


def _giant(name: str) -> ig.Graph:
    return load(name).connected_components().giant()


def _model_column(model: Any) -> dict[str, Any]:
    degrees = _giant("github-ml").degree()
    draws = sweep(
        lambda seed: structure.summary(model(degrees, seed=seed)), {}, repeats=DRAWS, seed=1, jobs=1
    )
    return {**draws, **draws[FIXED_BY_EVERY_MODEL].mean()}


def _chung_lu_fits() -> pd.DataFrame:
    weights = models.power_law_weights(10_000, gamma=2.5, min_degree=1, max_degree=100)

    def draw(seed: int) -> dict[str, float]:
        degrees = models.chung_lu(weights, seed=seed).degree()
        fit = structure.fit_power_law(degrees, estimator="continuous")
        extremes = {"min_degree": min(degrees), "max_degree": max(degrees)}
        return {**extremes, "gamma": fit.gamma, "cutoff": fit.min_degree, "slope": 1 - fit.gamma}

    return sweep(draw, {}, repeats=DRAWS, seed=1, jobs=1)


def _exponent(name: str) -> dict[str, float]:
    return {"gamma": structure.fit_power_law(_giant(name).degree(), estimator="continuous").gamma}


def _geometric_giant() -> dict[str, float]:
    """Find the mean degree at which half the nodes are in the largest component."""
    n, degrees = 10_000, np.arange(4, 6.01, 0.125)
    radii = np.sqrt(degrees / ((n - 1) * np.pi))
    shares = models.largest_component_geometric(n, radius=radii, runs=100, seed=1).mean() / n
    return {"threshold": np.interp(0.5, shares, degrees)}


ENTRIES = [
    Entry(
        "table-2.11-base",
        {row: values[0] for row, values in TABLE_2_11.items()},
        lambda: structure.summary(_giant("github-ml")),
    ),
    *(
        Entry(
            f"table-2.11-{name}",
            {
                row: values[i] if row in FIXED_BY_EVERY_MODEL else Sampled(values[i])
                for row, values in TABLE_2_11.items()
            },
            partial(_model_column, model),
        )
        for i, (name, model) in enumerate(MODELS.items(), start=1)
    ),
    Entry(
        "figure-2.6-fit",
        {
            "min_degree": Sampled(0),
            "max_degree": Sampled(113),
            "gamma": Sampled("2.89"),
            "cutoff": Sampled(7),
            "slope": Sampled("-1.89"),
        },
        _chung_lu_fits,
    ),
    Entry("text-2.10-gamma-github-ml", {"gamma": "2.74"}, partial(_exponent, "github-ml")),
    Entry("text-2.10-gamma-github-web", {"gamma": "2.54"}, partial(_exponent, "github-web")),
    Entry("text-2.10-gamma-grid", {"gamma": "5.86"}, partial(_exponent, "grid-europe")),
    Entry("text-2.8-rgg-threshold", {"threshold": Near("4.52", 0.1)}, _geometric_giant),
]
