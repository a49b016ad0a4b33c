"""Printed numbers of the paper, and the points of its Figure 2, which it only draws."""

import functools
from functools import partial

import numpy as np
import pandas as pd
from scipy import stats

from mnc import geometry, models
from mnc.course._printed import Between, Entry, Erratum, Exact, not_in_catalogue
from mnc.datasets import load
from mnc.datasets._parsers.growing import CAIDA_MONTHS, GNUTELLA_DAYS

# The datasets of each series, by the name of the source's file.
SERIES = {
    "condmat": {
        "condmat": "cond-mat-1999",
        "condmat2003": "cond-mat-2003",
        "condmat2005": "cond-mat-2005",
    },
    "caida": {
        f"as-caida{month.replace('-', '')}{day}": f"caida-{month}"
        for month, day in zip(CAIDA_MONTHS, ("05", "07", "17", "05"), strict=True)
    },
    "gnutella": {f"p2p-gnutella{day}": f"gnutella-{day}" for day in GNUTELLA_DAYS},
}
TIMED = {
    "soc-sign-bitcoinotc": "bitcoin-otc",
    "soc-sign-bitcoinalpha": "bitcoin-alpha",
    "collegemsg": "college-messages",
}
# Reference values from an independent computation on the same files.
COLUMNS = ["nodes", "edges", "triangles", "clustering", "weighted_triangles", "baseline"]
POINTS = {
    "condmat": "16726 47594 68040 0.620363 158.647003 0.095001",
    "condmat2003": "31163 120029 232994 0.631524 234.615804 0.110933",
    "condmat2005": "40421 175693 378063 0.636160 276.415006 0.116456",
    "as-caida20040105": "16301 32955 24853 0.232775 1.498261 0.071068",
    "as-caida20050307": "19090 38562 28909 0.242019 1.715989 0.071011",
    "as-caida20070917": "8020 18203 21278 0.271041 0.589485 0.079003",
    "as-caida20071105": "26475 53381 36365 0.208233 2.336509 0.070882",
    "p2p-gnutella04": "10876 39994 934 0.006218 0.458443 0.107506",
    "p2p-gnutella05": "8846 31839 1112 0.007201 0.421809 0.106410",
    "p2p-gnutella06": "8717 31525 1142 0.006676 0.331714 0.106656",
    "p2p-gnutella08": "6301 20777 2383 0.010868 0.312354 0.101765",
    "p2p-gnutella09": "8114 26013 2354 0.009526 0.378477 0.100216",
    "p2p-gnutella24": "26518 65369 986 0.005503 0.925639 0.084430",
    "p2p-gnutella25": "22687 54705 806 0.005309 0.774583 0.083000",
    "p2p-gnutella30": "36682 88328 1590 0.006293 1.501205 0.082910",
    "p2p-gnutella31": "62586 147892 2024 0.005464 2.136194 0.081677",
    "soc-sign-bitcoinotc-20pct": "1488 3993 1519 0.107679 0.440984 0.089784",
    "soc-sign-bitcoinotc-40pct": "2637 8260 6748 0.139742 0.771650 0.098916",
    "soc-sign-bitcoinotc-60pct": "3915 12574 12088 0.154038 0.916623 0.100317",
    "soc-sign-bitcoinotc-80pct": "4863 17012 20192 0.161597 1.137227 0.104930",
    "soc-sign-bitcoinotc-100pct": "5881 21492 33493 0.177504 1.495909 0.107190",
    "soc-sign-bitcoinalpha-20pct": "1081 2727 994 0.105497 0.384300 0.085910",
    "soc-sign-bitcoinalpha-40pct": "1914 5463 3103 0.122528 0.490925 0.093525",
    "soc-sign-bitcoinalpha-60pct": "2548 8321 7357 0.140412 0.626526 0.101236",
    "soc-sign-bitcoinalpha-80pct": "3219 11129 12744 0.149080 0.674133 0.104309",
    "soc-sign-bitcoinalpha-100pct": "3783 14124 22153 0.176629 0.944763 0.108273",
    "collegemsg-20pct": "792 3468 1722 0.091301 0.234821 0.115844",
    "collegemsg-40pct": "1116 6199 4175 0.105361 0.238277 0.125589",
    "collegemsg-60pct": "1399 8840 7798 0.114183 0.292579 0.130150",
    "collegemsg-80pct": "1677 11612 11020 0.106728 0.332653 0.133106",
    "collegemsg-100pct": "1899 13838 14319 0.109399 0.306680 0.134659",
}
LINES = {
    "condmat": (0.00499567, 76.17, 0.9984),
    "caida": (9.45552e-05, -0.11696, 0.9927),
    "gnutella": (3.35372e-05, 0.09154, 0.9848),
}
# The mean and standard deviation of W over 200 IRGs on 5,000 nodes, by τ.
IRG_DRAWS = 200
IRG_W = {2.1: (0.0797, 0.0099), 2.5: (0.0648, 0.0189), 2.9: (0.0433, 0.0261)}


@functools.cache
def _series(name: str) -> pd.DataFrame:
    rows = {file: geometry.triangle_statistics(load(n)) for file, n in SERIES[name].items()}
    return pd.DataFrame(rows).T


@functools.cache
def _snapshots(name: str) -> pd.DataFrame:
    return geometry.snapshots(load(name), time="time")


def _point(point: str) -> pd.Series:
    for name, files in SERIES.items():
        if point in files:
            return _series(name).loc[point]
    file, _, share = point.removesuffix("pct").rpartition("-")
    return _snapshots(TIMED[file]).loc[int(share) / 100]


def _sizes(name: str, *left_out: str) -> dict[str, float]:
    nodes = _series(name)["nodes"].drop(list(left_out))
    return {"snapshots": len(nodes), "mean_n": nodes.mean()}


def _line(name: str) -> dict[str, float | str]:
    fit = stats.linregress(_series(name)["nodes"], _series(name)["weighted_triangles"])
    return {
        "slope": fit.slope,
        "intercept": fit.intercept,
        "r2": fit.rvalue**2,
        "regression_at_50000": (at_50000 := fit.intercept + 50_000 * fit.slope),
        "upper_bound": "below 2" if at_50000 < 2 else "above 2",
    }


def _irg() -> dict[str, float]:
    found: dict[str, float] = {}
    for tau in IRG_W:
        graphs = (models.irg(5000, tau=tau, seed=seed) for seed in range(IRG_DRAWS))
        w = list(map(geometry.weighted_triangles, graphs))
        found |= {f"mean tau={tau}": float(np.mean(w)), f"sd tau={tau}": float(np.std(w, ddof=1))}
    return found | {"upper_bound": max(found[f"mean tau={tau}"] for tau in IRG_W)}


def _near(value: float, margin: float) -> Between:
    return Between(str(value), value - margin, value + margin)


ENTRIES = [
    Entry(
        "table-I-condmat",
        {"snapshots": 3, "mean_n": Exact(29437, tolerance=0.5)},
        partial(_sizes, "condmat"),
    ),
    Entry("table-I-caida", {"snapshots": 122, "mean_n": 22550}, not_in_catalogue),
    Entry(
        "table-I-gnutella",
        {"snapshots": 8, "mean_n": Erratum(22811, right="22810.1")},
        partial(_sizes, "gnutella", "p2p-gnutella05"),
    ),
    Entry("table-I-bitcoin", {"snapshots": 10, "mean_n": 3728100}, not_in_catalogue),
    Entry(
        "sec-VII-gnutella",
        {"regression_at_50000": "1.768", "upper_bound": "below 2"},
        partial(_line, "gnutella"),
    ),
    Entry(
        "sec-V-irg-bound",
        {"upper_bound": Between("at most 1/6", high=1 / 6)}
        | {
            f"{kind} tau={tau}": _near(value, 4 * sd / IRG_DRAWS**0.5 + 0.005 * (kind == "mean"))
            for tau, (mean, sd) in IRG_W.items()
            for kind, value in [("mean", mean), ("sd", sd)]
        },
        _irg,
    ),
    *(
        Entry(
            f"fig-2-fit-{name}",
            {
                quantity: Exact(value, tolerance=abs(value) / 1000)
                for quantity, value in zip(("slope", "intercept", "r2"), line, strict=True)
            },
            partial(_line, name),
        )
        for name, line in LINES.items()
    ),
    *(
        Entry(
            f"fig-2-{point}", dict(zip(COLUMNS, row.split(), strict=True)), partial(_point, point)
        )
        for point, row in POINTS.items()
    ),
]
