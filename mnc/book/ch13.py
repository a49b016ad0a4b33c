"""Printed numbers of the paper."""

from functools import partial

import numpy as np

from mnc import geometry, models
from mnc.book.printed import Claim, Entry, Near
from mnc.datasets import load
from mnc.datasets.parsers.growing import GNUTELLA_DAYS


def _sizes(names: list[str]) -> dict[str, float]:
    return {"snapshots": len(names), "mean_n": float(np.mean([load(n).vcount() for n in names]))}


def _gnutella_line() -> dict[str, float]:
    graphs = [load(f"gnutella-{day}") for day in GNUTELLA_DAYS]
    sizes, w = [g.vcount() for g in graphs], list(map(geometry.weighted_triangles, graphs))
    return {"fitted W at n = 50,000": float(np.polyval(np.polyfit(sizes, w, 1), 50_000))}


def _irg() -> dict[str, float]:
    def mean(tau: float) -> float:
        graphs = (models.irg(5000, tau=tau, seed=seed) for seed in range(20))
        return float(np.mean(list(map(geometry.weighted_triangles, graphs))))

    return {"largest mean W": max(map(mean, (2.1, 2.5, 2.9)))}


ENTRIES = [
    Entry(
        "table-I-condmat",
        {"snapshots": 3, "mean_n": "29437"},
        partial(_sizes, [f"cond-mat-{year}" for year in (1999, 2003, 2005)]),
    ),
    Entry(
        "table-I-gnutella",
        {"mean_n": Near(22811, 1)},
        partial(_sizes, [f"gnutella-{day}" for day in GNUTELLA_DAYS if day != "05"]),
    ),
    Entry("sec-V-irg-bound", {"largest mean W": Claim("at most 1/6", high=1 / 6)}, _irg),
    Entry("sec-VII-gnutella", {"fitted W at n = 50,000": Claim("below 2", high=2)}, _gnutella_line),
]
