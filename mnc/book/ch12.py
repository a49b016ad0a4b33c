"""Printed numbers of chapter 12."""

import functools
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from mnc import fairness
from mnc.book.printed import Entry, Erratum, Sampled
from mnc.datasets import load

DRAWS = 100
BOUNDS = [(1, 1), (0.05, 1), (1, 0.05), (0.05, 0.05)]
ONE, TWO = "tau accuracy DI SP", "tau0 tau1 accuracy DI SP"
TABLE_12_2 = [
    "0.38 0.54 0.852 0.799 0.656",
    "0.38 0.94 0.767 0.044 0.054",
    "0.38 0.89 0.788 0.168 0.042",
    "0.40 0.94 0.766 0.046 0.049",
]
TABLE_12_4 = [
    "107 106 0.731 0.191 0.141",
    "107 89 0.704 0.047 0.178",
    "115 106 0.680 0.087 0.049",
    "116 103 0.664 0.046 0.050",
]


def _row(titles: str, values: str, kind: Callable[[str], Any] = str) -> dict[str, Any]:
    return dict(zip(titles.split(), map(kind, values.split()), strict=True))


def _hiring() -> pd.Series:
    protected, y, invited = (
        np.indices((2, 2, 2)).reshape(3, 8).repeat([9, 1, 12, 48, 7, 3, 8, 12], 1)
    )
    return fairness.disparities(y, invited, protected).rename(str.upper)


def _group_means() -> dict[str, float]:
    g = load("github-features")
    table = fairness.neighbour_counts(g, "ml").rename(columns={0: "web", 1: "ml"})
    means = table.assign(y=g.vs["ml"]).groupby(np.array(g.vs["protected"])).mean()
    return {f"{column}_{x}": value for (x, column), value in means.stack().items()}


@functools.cache
def _github_grid(aware: bool) -> fairness.ThresholdGrid:
    g = load("github-features")
    scores = fairness.neighbour_scores(g, "ml", protected="protected" if aware else None)
    taus = np.arange(100) / 100
    return fairness.threshold_grid(g.vs["ml"], scores, g.vs["protected"], thresholds=taus)


@functools.cache
def _abcd_grid(seed: int) -> fairness.ThresholdGrid:
    g = fairness.abcd_example(seed=seed)
    y, x = g.vs["target"], g.vs["protected"]
    return fairness.threshold_grid(y, g.degree(), x, thresholds=range(30, 130))


def _best(grid: fairness.ThresholdGrid, **options: Any) -> dict[str, float]:
    best = grid.best(**options).rename({"di": "DI", "sp": "SP"}).to_dict()
    return best | {"tau": best["tau0"]}


def _github(aware: bool, **options: Any) -> dict[str, float]:
    return _best(_github_grid(aware), **options)


def _abcd(**options: Any) -> pd.DataFrame:
    return pd.DataFrame(_best(_abcd_grid(seed), **options) for seed in range(DRAWS))


ENTRIES = [
    Entry("hiring-example", {"DI": "0.20", "SP": "0.20"}, _hiring),
    Entry(
        "table-12.1",
        _row("ml_0 y_0 ml_1 web_1 y_1", "1.241 0.140 6.277 5.763 0.741")
        | {"web_0": Erratum("14.894", right="14.895")},
        _group_means,
    ),
    Entry("github-s1", _row(ONE, "0.46 0.851 0.827 0.700"), partial(_github, True, single=True)),
    Entry("github-s2", _row(ONE, "0.46 0.845 0.652 0.480"), partial(_github, False, single=True)),
    *(
        Entry(
            f"table-12.2-di{di}-sp{sp}",
            _row(TWO, row),
            partial(_github, True, max_di=di, max_sp=sp),
        )
        for (di, sp), row in zip(BOUNDS, TABLE_12_2, strict=True)
    ),
    Entry("abcd-single", _row(ONE, "107 0.73 0.199 0.144", Sampled), partial(_abcd, single=True)),
    *(
        Entry(
            f"table-12.4-di{di}-sp{sp}",
            _row(TWO, row, Sampled),
            partial(_abcd, max_di=di, max_sp=sp),
        )
        for (di, sp), row in zip(BOUNDS, TABLE_12_4, strict=True)
    ),
]
