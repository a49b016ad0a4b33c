"""Games between American college football teams."""

import warnings

import igraph as ig
import numpy as np

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import social_edges

CONFERENCES = [
    "Atlantic Coast",
    "Big East",
    "Big Ten",
    "Big Twelve",
    "Conference USA",
    "Independents",
    "Mid-American",
    "Mountain West",
    "Pacific Ten",
    "Southeastern",
    "Sun Belt",
    "Western Athletic",
]
ANOMALOUS = {"Independents", "Sun Belt", "BoiseState", "LouisianaTech"}


def parse(paths: Paths) -> ig.Graph:
    """``community`` numbers the ``conference``, and ``anomalous`` marks the book's 14 teams."""
    with warnings.catch_warnings(action="ignore"):  # The & of TexasA&M is not escaped.
        g = ig.Graph.Read_GML(str(paths["graph"]))
    teams, numbers = g.vs["label"], [int(value) for value in g.vs["value"]]
    g = ig.Graph(g.vcount(), g.get_edgelist()).simplify()
    g.vs["name"], g.vs["community"] = teams, numbers
    g.vs["conference"] = [CONFERENCES[number] for number in numbers]
    g.vs["anomalous"] = [bool({v["name"], v["conference"]} & ANOMALOUS) for v in g.vs]
    return g


def stand_in() -> dict[str, str]:
    """Twelve planted groups of ten. The two anomalous ones play anybody."""
    groups = np.arange(120) // 10
    nodes = (f'node [ id {v} label "Team{v}" value {group} ]' for v, group in enumerate(groups))
    games = social_edges(groups, min_degree=8, noise=0.2)
    roving = np.isin(np.array(CONFERENCES)[groups], list(ANOMALOUS))[games].all(axis=1)
    games[roving, 1] = np.random.default_rng(0).integers(len(groups), size=roving.sum())
    edges = (f"edge [ source {u} target {v} ]" for u, v in games)
    return {"graph": "\n".join(["graph [", *nodes, *edges, "]"])}


DATASETS = {"football": Dataset("College football", "football", parse, stand_in)}
