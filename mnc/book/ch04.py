"""Printed numbers of chapter 4."""

import functools
from functools import partial
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import correlations, models, structure
from mnc.book.printed import Claim, Entry, Near, Sampled
from mnc.core.seeds import seeded
from mnc.datasets import load

DRAWS = 40
TABLE_4_5 = {
    ("in", "in"): ("0.217", "0.321"),
    ("in", "out"): ("-0.104", "-0.290"),
    ("out", "in"): ("-0.031", "-0.182"),
    ("out", "out"): ("0.388", "0.469"),
}
# Nodes, edges, r and μ.
TABLE_4_11 = {
    "NE": (6, 4, "-1.000", "-1.000"),
    "MN": (6, 6, "-0.833", "-0.802"),
    "UT": (6, 6, "-0.833", "-0.802"),
    "AZ": (7, 9, "-0.601", "-0.612"),
    "MO": (11, 18, "-0.547", "-0.345"),
    "SD": (6, 7, "0.263", "0.268"),
    "ND": (6, 6, "0.400", "0.859"),
    "AR": (7, 9, "1.000", "1.000"),
}


def _geometric(radius: float) -> dict[str, list[float]]:
    with seeded(1):
        edges = [ig.Graph.GRG(1000, radius, torus=True).ecount() for _ in range(DRAWS)]
    return {"mean_degree": [m / 500 for m in edges]}


@functools.cache
def _spa_draws() -> list[ig.Graph]:
    return [models.spa(3000, p=2 / 3, a1=1, a2=3, seed=seed) for seed in range(DRAWS)]


def _spa() -> dict[str, Any]:
    fits = [structure.fit_power_law(g.indegree(), estimator="continuous") for g in _spa_draws()]
    p, a1, a2 = 2 / 3, 1, 3
    return {
        "mean_out_degree": [g.ecount() / g.vcount() for g in _spa_draws()],
        "gamma": [fit.gamma for fit in fits],
        "mean_out_degree_limit": round(p * a2 / (1 - p * a1), 9),
        "gamma_limit": 1 + 1 / (p * a1),
    }


def _spa_variant(modes: Any) -> pd.DataFrame:
    return pd.DataFrame([correlations.summary(g, modes=modes) for g in _spa_draws()])


def _neutral_rewiring() -> dict[str, float]:
    with seeded(1):
        g = ig.Graph.Erdos_Renyi(2**16, p=4 / 2**16)
    curve = correlations.knn(models.xulvi_brunet_sokolov(g, q=0, seed=1))
    return {f"knn_{degree}": curve[degree] for degree in (1, 4, 8)}


def _airports() -> ig.Graph:
    return load("airports").as_undirected().simplify()


def _within(*states: str) -> ig.Graph:
    g = _airports()
    part = g.induced_subgraph(g.vs.select(state_in=states))
    return part.induced_subgraph(part.vs.select(_degree_gt=0))


def _state_summary(*states: str) -> pd.Series:
    return correlations.summary(_within(*states))


def _across_states() -> dict[str, float]:
    table = pd.DataFrame(map(_state_summary, sorted(set(_airports().vs["state"]))))
    table = table[table["nodes"] > 5]
    return {"pearson": table["r"].corr(table["mu"])}


def _lead_over_copies(*states: str) -> dict[str, Any]:
    g = _within(*states)
    copies = [models.configuration(g.degree(), method="viger_latapy", seed=s) for s in range(200)]
    measures = {"r − copies": correlations.assortativity, "mu − copies": correlations.exponent}
    return {name: of(g) - np.mean([of(copy) for copy in copies]) for name, of in measures.items()}


def _airport_club() -> dict[str, float]:
    rho = correlations.rich_club(_airports())
    return {"rho_1": rho[1], "largest_rho": rho.max()}


def _dataset_summary(name: str) -> pd.Series:
    return correlations.summary(load(name))


ENTRIES = [
    Entry("figure-4.2-mean-degree", {"mean_degree": Sampled("31.1")}, partial(_geometric, 0.1)),
    Entry("figure-4.3-mean-degree", {"mean_degree": Sampled("783.8")}, partial(_geometric, 0.5)),
    Entry(
        "figure-4.4-spa",
        {
            "mean_out_degree": Sampled("5.61"),
            "gamma": Sampled("2.39"),
            "mean_out_degree_limit": 6,
            "gamma_limit": "2.5",
        },
        _spa,
    ),
    *(
        Entry(
            f"table-4.5-{'-'.join(modes)}",
            {"r": Sampled(r), "mu": Sampled(mu)},
            partial(_spa_variant, modes),
        )
        for modes, (r, mu) in TABLE_4_5.items()
    ),
    Entry(
        "figure-4.7-neutral",
        {f"knn_{degree}": Near(5, 0.1) for degree in (1, 4, 8)},
        _neutral_rewiring,
    ),
    *(
        Entry(
            f"table-4.11-{state.lower()}",
            dict(zip(["nodes", "edges", "r", "mu"], row, strict=True)),
            partial(_state_summary, state),
        )
        for state, row in TABLE_4_11.items()
    ),
    Entry("figure-4.12-pearson", {"pearson": "0.965"}, _across_states),
    Entry(
        "text-4.8-dakotas",
        {"r": "0.243", "mu": "0.383", "above_cutoff": 0},
        partial(_state_summary, "ND", "SD"),
    ),
    Entry(
        "figure-4.14-dakotas",
        dict.fromkeys(["r − copies", "mu − copies"], Claim("far apart", low=0.3)),
        partial(_lead_over_copies, "ND", "SD"),
    ),
    Entry(
        "figure-4.14-missouri",
        dict.fromkeys(["r − copies", "mu − copies"], Claim("similar", -0.1, 0.1)),
        partial(_lead_over_copies, "MO"),
    ),
    Entry("text-4.8-airports-r", {"r": "-0.0554"}, lambda: correlations.summary(_airports())),
    Entry(
        "figure-4.15-rich-club",
        {"rho_1": 1, "largest_rho": Claim("no rich club", high=1.05)},
        _airport_club,
    ),
    Entry("figure-4.16-github", {"r": "-0.075"}, partial(_dataset_summary, "github")),
    Entry("figure-4.16-grid", {"r": "0.014"}, partial(_dataset_summary, "grid-europe")),
]
