"""Printed numbers of chapter 10, and the orderings that its text reads from the figures."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import models, robustness
from mnc.book.printed import Entry, Near, Ordering
from mnc.core.seeds import seeded
from mnc.datasets import load

# By figure: the curve that lies higher, the one below it, and the percentage of nodes removed.
ORDERINGS = {
    "10.2": [("Iberia, random", "Iberia, degree", 5), ("Iberia, degree", "Iberia, betweenness", 5)],
    "10.3": [
        ("p=0.01, random", "p=0, random", 20),
        ("p=0.05, random", "p=0.01, random", 20),
        ("p=0, degree", "p=1, degree", 20),
    ],
    "10.4": [
        ("exponent 4, degree", "exponent 3, degree", 10),
        ("exponent 3, degree", "exponent 2.5 uncorrected, degree", 10),
        ("exponent 2.5 uncorrected, degree", "exponent 2, degree", 10),
    ],
    "10.5": [
        ("disassortative, random", "assortative, random", 20),
        ("assortative, degree", "disassortative, degree", 20),
    ],
    "10.6": [("xi=0.01, degree", "xi=0.01, betweenness", 2)],
}
DRAWS = 6


@functools.cache
def _graph(name: str, seed: int) -> ig.Graph:
    if name == "Iberia" or name.startswith("xi="):
        return load("grid-iberia" if name == "Iberia" else f"abcd-2000-xi{name[3:]}")
    if name.endswith("assortative"):
        g, assortative = _graph("exponent 3", seed), name == "assortative"
        return models.xulvi_brunet_sokolov(g, q=0.75, assortative=assortative, seed=seed)
    with seeded(seed):
        if name.startswith("p="):
            return ig.Graph.Watts_Strogatz(1, 2000, 2, float(name[2:]))
        corrected = not name.endswith("uncorrected")
        exponent = float(name.split()[1])
        return ig.Graph.Static_Power_Law(2000, 4000, exponent, finite_size_correction=corrected)


def _left(curve: str, percent: int, seed: int) -> float:
    name, strategy = curve.split(", ")
    g = _graph(name, seed)
    return robustness.attack(g, strategy, fraction=percent / 100, seed=seed).iloc[-1]


def _gap(higher: str, lower: str, percent: int) -> tuple[dict[str, Any], Any]:
    name = f"{higher} − {lower}, at {percent}%"
    return {name: Ordering()}, lambda: {
        name: [_left(higher, percent, s) - _left(lower, percent, s) for s in range(DRAWS)]
    }


def _iberia() -> dict[str, Any]:
    g = load("grid-iberia")
    return {"nodes": g.vcount(), "mean_degree": np.mean(g.degree())}


def _abcd(xi: str) -> dict[str, Any]:
    g = load(f"abcd-2000-xi{xi}")
    return {"nodes": g.vcount(), "edges": g.ecount()}


def _five_percent() -> dict[str, Any]:
    def pieces(strategy: str, seed: int) -> np.ndarray:
        g = load("grid-iberia")
        order = robustness.removal_order(g, strategy, fraction=0.0501, seed=seed)
        sizes = robustness.component_sizes(g, order)
        return np.array([len(sizes), max(sizes)])

    gaps = np.array([pieces("degree", s) - pieces("betweenness", s) for s in range(DRAWS)])
    return {"components": gaps[:, 0], "largest": gaps[:, 1]}


def _growth() -> dict[str, Any]:
    h, rng = load("contacts-primary"), np.random.default_rng(1)
    plain, nested = (
        [models.simplicial_chung_lu(h, q=q, connected=True, seed=rng) for _ in range(30)]
        for q in (0, 1)
    )
    q0, q1 = (
        pd.DataFrame([robustness.growth(x, edges=400, runs=20, seed=rng) for x in drawn])
        for drawn in (plain, nested)
    )
    return {
        "q=1 − q=0, at 50": q1[50].to_numpy() - q0[50].to_numpy(),
        "q=0 − q=1, at 300": q0[300].to_numpy() - q1[300].to_numpy(),
    }


ENTRIES = [
    Entry("sec-10.1-iberia", {"nodes": 1537, "mean_degree": "2.553"}, _iberia),
    Entry(
        "sec-10.1-degree-minus-betweenness",
        {"components": Ordering("more"), "largest": Ordering("larger")},
        _five_percent,
    ),
    *(
        Entry(
            f"sec-10.2-abcd-xi{xi}",
            {"nodes": 2000, "edges": Near(4000, 50)},
            functools.partial(_abcd, xi),
        )
        for xi in ("0.0001", "0.01", "0.1", "1")
    ),
    *(
        Entry(f"fig-{figure}", *_gap(*pair))
        for figure, pairs in ORDERINGS.items()
        for pair in pairs
    ),
    Entry(
        "fig-10.7",
        {
            "q=1 − q=0, at 50": Ordering(),
            "q=0 − q=1, at 300": Ordering(),
        },
        _growth,
    ),
]
