"""Printed numbers of chapter 10.

Its figures print none. They are held to the orderings that the text describes, and to reference
curves that were measured on the same models with plain igraph loops.
"""

import functools
from collections.abc import Callable
from typing import Any

import igraph as ig
import numpy as np

from mnc import models, robustness
from mnc.core.seeds import seeded
from mnc.course._printed import Between, Entry, Erratum, Exact, Sampled
from mnc.datasets import load

PERCENTS = [0, 2, 5, 10, 20, 30]
# Order parameters at these percentages, by graph and strategy.
CURVES: dict[str, dict[str, list[float]]] = {
    "fig-10.2": {
        "Iberia, random": [1.0, 0.961, 0.905, 0.792, 0.502, 0.181],
        "Iberia, degree": [1.0, 0.845, 0.195, 0.095, 0.01, 0.004],
        "Iberia, betweenness": [1.0, 0.231, 0.034, 0.011, 0.005, 0.003],
    },
    "fig-10.3": {
        "p=0, random": [1.0, 0.921, 0.619, 0.174, 0.058, 0.032],
        "p=0, degree": [1.0, 0.98, 0.95, 0.9, 0.8, 0.071],
        "p=0, betweenness": [1.0, 0.061, 0.03, 0.015, 0.007, 0.003],
        "p=0.01, random": [1.0, 0.98, 0.949, 0.885, 0.604, 0.107],
        "p=0.01, degree": [1.0, 0.98, 0.93, 0.848, 0.427, 0.06],
        "p=0.05, random": [1.0, 0.98, 0.949, 0.898, 0.782, 0.626],
        "p=0.05, degree": [1.0, 0.98, 0.95, 0.895, 0.721, 0.069],
        "p=1, random": [0.98, 0.959, 0.926, 0.873, 0.763, 0.647],
        "p=1, degree": [0.98, 0.955, 0.916, 0.845, 0.66, 0.027],
    },
    "fig-10.4": {
        "exponent 2, random": [0.743, 0.721, 0.69, 0.64, 0.543, 0.439],
        "exponent 2, degree": [0.743, 0.436, 0.14, 0.004, 0.001, 0.001],
        "exponent 2.5, random": [0.932, 0.91, 0.876, 0.823, 0.712, 0.597],
        "exponent 2.5, degree": [0.932, 0.894, 0.837, 0.727, 0.084, 0.004],
        "exponent 3, random": [0.934, 0.911, 0.879, 0.823, 0.709, 0.594],
        "exponent 3, degree": [0.934, 0.885, 0.822, 0.7, 0.036, 0.003],
        "exponent 4, random": [0.963, 0.941, 0.909, 0.854, 0.743, 0.627],
        "exponent 4, degree": [0.963, 0.932, 0.887, 0.801, 0.495, 0.006],
        "exponent 2.5 uncorrected, random": [0.891, 0.87, 0.838, 0.782, 0.669, 0.555],
        "exponent 2.5 uncorrected, degree": [0.891, 0.78, 0.68, 0.431, 0.005, 0.001],
    },
    "fig-10.5": {
        "assortative, random": [0.894, 0.87, 0.836, 0.778, 0.66, 0.541],
        "assortative, degree": [0.894, 0.865, 0.826, 0.755, 0.387, 0.006],
        "disassortative, random": [0.942, 0.92, 0.887, 0.834, 0.723, 0.614],
        "disassortative, degree": [0.942, 0.805, 0.704, 0.563, 0.026, 0.001],
    },
    "fig-10.6": {
        "xi=0.0001, random": [0.362, 0.355, 0.337, 0.286, 0.203, 0.136],
        "xi=0.0001, degree": [0.362, 0.148, 0.13, 0.081, 0.004, 0.002],
        "xi=0.0001, betweenness": [0.362, 0.126, 0.061, 0.022, 0.003, 0.002],
        "xi=0.01, random": [0.972, 0.947, 0.905, 0.833, 0.673, 0.508],
        "xi=0.01, degree": [0.972, 0.866, 0.479, 0.121, 0.004, 0.002],
        "xi=0.01, betweenness": [0.972, 0.147, 0.094, 0.021, 0.003, 0.002],
        "xi=0.1, random": [1.0, 0.979, 0.947, 0.889, 0.763, 0.626],
        "xi=0.1, degree": [1.0, 0.926, 0.815, 0.462, 0.005, 0.002],
        "xi=1, random": [1.0, 0.98, 0.947, 0.891, 0.767, 0.634],
        "xi=1, degree": [1.0, 0.932, 0.822, 0.484, 0.005, 0.003],
    },
}
ADDED = [25, 50, 75, 100, 150, 200, 300, 400]
GROWTH = {
    "real": [0.031, 0.077, 0.198, 0.402, 0.659, 0.779, 0.892, 0.941],
    "q=0": [0.032, 0.088, 0.238, 0.442, 0.675, 0.789, 0.896, 0.942],
    "q=0.85": [0.041, 0.126, 0.291, 0.443, 0.624, 0.731, 0.845, 0.9],
    "q=1": [0.076, 0.205, 0.321, 0.413, 0.548, 0.639, 0.752, 0.82],
}
NOISES = ["0.0001", "0.01", "0.1", "1"]
DRAWS = 12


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


@functools.cache
def _draws(curve: str) -> np.ndarray:
    """Return a row per draw. As in the reference, a draw is a mean of several cheap attacks."""
    name, strategy = curve.split(", ")
    runs = {"random": 8, "degree": 2, "betweenness": 1}[strategy]
    rows = []
    for seed in range(4 if strategy == "betweenness" else DRAWS):
        g = _graph(name, seed)
        whole = robustness.attack(g, strategy, fraction=PERCENTS[-1] / 100, runs=runs, seed=seed)
        rows.append(whole[[x * g.vcount() // 100 for x in PERCENTS]])
    return np.array(rows)


def _gap(higher: str, lower: str, percent: int) -> Callable[[], float]:
    column = PERCENTS.index(percent)
    return lambda: _draws(higher)[:, column].mean() - _draws(lower)[:, column].mean()


def _figure(item: str, claims: dict[str, tuple[Any, Callable[[], float]]]) -> Entry:
    points = {
        f"{curve} at {x}%": (curve, column)
        for curve in CURVES[item]
        for column, x in enumerate(PERCENTS)
    }
    printed = {k: Sampled(CURVES[item][c][i], slack=0.005) for k, (c, i) in points.items()}
    return Entry(
        item,
        printed | {text: claim for text, (claim, _) in claims.items()},
        lambda: (
            {k: _draws(c)[:, i] for k, (c, i) in points.items()}
            | {text: compute() for text, (_, compute) in claims.items()}
        ),
    )


def _above(higher: str, lower: str, percent: int) -> dict[str, Any]:
    claim = Between("higher", low=0.01)
    return {f"{higher} − {lower}, at {percent}%": (claim, _gap(higher, lower, percent))}


def _iberia() -> dict[str, Any]:
    g = load("grid-iberia")
    return {"nodes": g.vcount(), "mean_degree": np.mean(g.degree())}


def _abcd() -> dict[str, Any]:
    graphs = {xi: load(f"abcd-2000-xi{xi}") for xi in NOISES}
    return {
        "nodes": [g.vcount() for g in graphs.values()],
        "edges_approx": [g.ecount() for g in graphs.values()],
    } | {f"start xi={xi}": robustness.attack(g, fraction=0)[0] for xi, g in graphs.items()}


def _five_percent() -> dict[str, Any]:
    g, found = load("grid-iberia"), dict[str, Any]()
    for strategy in ("betweenness", "degree"):
        orders = (robustness.removal_order(g, strategy, fraction=0.0501, seed=s) for s in range(8))
        sizes = [robustness.component_sizes(g, order) for order in orders]
        found[f"{strategy}_components"] = list(map(len, sizes))
        found[f"{strategy}_largest"] = [row[1] for row in sizes]
    for what in ("components", "largest"):
        found[f"{what}, degree − betweenness"] = min(found[f"degree_{what}"]) - max(
            found[f"betweenness_{what}"]
        )
    return found


def _growth() -> dict[str, Any]:
    h, rng = load("contacts-primary"), np.random.default_rng(1)
    samples = {"real": [h] * 60} | {
        f"q={q}": [models.simplicial_chung_lu(h, q=q, connected=True, seed=rng) for _ in range(60)]
        for q in (0, 0.85, 1)
    }
    samples["refilled"] = [models.chung_lu_hypergraph(x, seed=rng) for x in samples["q=1"]]
    means: dict[str, Any] = {
        name: sum(robustness.growth(x, edges=400, runs=10, seed=rng) for x in drawn) / len(drawn)
        for name, drawn in samples.items()
    }
    return {f"{name} at {k}": means[name][k] for name in GROWTH for k in ADDED} | {
        "q=1 overtaken by q=0 at": (means["q=1"] < means["q=0"])[20:].idxmax(),
        "q=1 − its degrees, refilled": (means["q=1"] - means["refilled"]).abs().max(),
    }


ENTRIES = [
    Entry("sec-10.1-iberia", {"nodes": 1537, "mean_degree": "2.553"}, _iberia),
    _figure(
        "fig-10.2",
        _above("Iberia, random", "Iberia, degree", 5)
        | _above("Iberia, degree", "Iberia, betweenness", 5),
    ),
    Entry(
        "sec-10.1-five-percent",
        {
            "betweenness_components": Sampled(95, slack=2),
            "betweenness_largest": Sampled(50, slack=2),
            "degree_components": Sampled(129),
            "degree_largest": Sampled(303),
            "components, degree − betweenness": Between("more", low=1),
            "largest, degree − betweenness": Between("larger", low=1),
        },
        _five_percent,
    ),
    Entry(
        "sec-10.2-abcd",
        {
            "nodes": [2000] * 4,
            "edges_approx": Exact([4000] * 4, tolerance=50),
            "start xi=0.0001": Erratum(1, Exact(0.362, tolerance=0.001)),
            "start xi=0.01": Erratum(1, Exact(0.972, tolerance=0.001)),
            "start xi=0.1": 1,
            "start xi=1": 1,
        },
        _abcd,
    ),
    _figure(
        "fig-10.3",
        _above("p=0.01, random", "p=0, random", 20)
        | _above("p=0.05, random", "p=0.01, random", 20)
        | _above("p=0, degree", "p=1, degree", 20),
    ),
    _figure(
        "fig-10.4",
        _above("exponent 4, degree", "exponent 3, degree", 10)
        | _above("exponent 3, degree", "exponent 2.5 uncorrected, degree", 10)
        | _above("exponent 2.5 uncorrected, degree", "exponent 2, degree", 10)
        | {
            "exponent 3 − exponent 2.5, degree, at 10%": (
                Erratum("higher", Between("lower", high=0)),
                _gap("exponent 3, degree", "exponent 2.5, degree", 10),
            )
        },
    ),
    _figure(
        "fig-10.5",
        _above("disassortative, random", "assortative, random", 20)
        | _above("assortative, degree", "disassortative, degree", 20),
    ),
    _figure("fig-10.6", _above("xi=0.01, degree", "xi=0.01, betweenness", 2)),
    Entry(
        "fig-10.7",
        {
            f"{name} at {k}": Between(share, share - 0.03, share + 0.03)
            for name, shares in GROWTH.items()
            for k, share in zip(ADDED, shares, strict=True)
        }
        | {
            "q=1 overtaken by q=0 at": Between("later", 75, 150),
            "q=1 − its degrees, refilled": Erratum("an effect", Between("none", high=0.03)),
        },
        _growth,
    ),
]
