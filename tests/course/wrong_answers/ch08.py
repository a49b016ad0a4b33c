import pandas as pd

from mnc import overlapping
from mnc.datasets import load


def with_the_centre(g):
    return [len(g.induced_subgraph(ball).connected_components()) for ball in g.neighborhood()]


def at_least_one(g):
    return [max(1, len(g.induced_subgraph(row).connected_components())) for row in g.get_adjlist()]


def strong_cover():
    g = load("words")
    return overlapping.clique_percolation(g.subgraph_edges(g.es.select(weight_ge=0.1)))


def hubs():
    g = load("words")
    return pd.Series(g.degree(), g.vs["name"]).nlargest(5).index


def also_adding():
    g = load("karate")
    start = overlapping.edge_clustering(g)
    covers = [overlapping.refine(g, start, remove_below=t / 10) for t in range(5)]
    return [overlapping.onmi(g, cover, "community") for cover in covers]


WRONG = [
    ("8.1", lambda: [[5, 30, 390, 400]], "not numbers of nodes"),
    ("8.1", lambda: [[0.3, 0.95, 1, 1]], "only the largest"),
    ("8.1", lambda: [[0.01, 0.9, 1, 1]], "at 1.0 p_c"),
    ("8.2a", lambda: [with_the_centre], "node itself"),
    ("8.2a", lambda: [lambda g: g.degree()], "components"),
    ("8.2a", lambda: [at_least_one], "no neighbour"),
    ("8.3a", lambda: [overlapping.clique_percolation(load("words"))[:1]], "Prune first"),
    ("8.3a", lambda: [strong_cover()], "hold COLD"),
    ("8.3a", lambda: [[{"COLD", "HOT", "WARM"}]], "at least 0.1"),
    ("8.3b", lambda: [hubs()], "not by their degree"),
    ("8.4a", lambda: [also_adding()], "added as well"),
    ("8.4a", lambda: [[0.404] * 5], "afresh"),
    ("8.5", lambda: [[0.9, 0.6, 0.4, 0.2]], "truth itself"),
    ("8.5", lambda: [[1, 0.8, 0.67, 0.5]], "likely range"),
]
