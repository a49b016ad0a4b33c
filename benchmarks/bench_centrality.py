"""Chapter 3: delta centrality against a loop, and `table` against igraph's own calls."""

import warnings
from functools import partial

import numpy as np
from timing import compare

import mnc
from mnc.centrality import table

warnings.filterwarnings("ignore", "Hub and authority|More than 30%")
airports, github, grid = map(mnc.datasets.load, ["airports", "github", "grid-iberia"])
ml = mnc.datasets.load("github-ml").components().giant()
with mnc.seeded(1):
    arcs = github.as_directed("random").components().giant()
grid.es["length"] = np.random.default_rng(1).uniform(0.1, 1, grid.ecount()).tolist()


def delta_by_loop(g):
    def total(closed):
        rest = g.copy()
        rest.delete_vertices(closed)
        return sum(rest.harmonic_centrality(mode="out", normalized=False))

    return 1 - np.array([total(v) for v in range(g.vcount())]) / total([])


def by_igraph(g, measures, length=None):
    calls = {
        "degree": g.degree,
        "eigenvector": g.eigenvector_centrality,
        "pagerank": g.pagerank,
        "hub": g.hub_score,
        "authority": g.authority_score,
        "closeness": partial(g.closeness, mode="out", weights=length),
        "harmonic": partial(g.harmonic_centrality, mode="out", weights=length),
        "betweenness": partial(g.betweenness, weights=length),
        "coreness": g.coreness,
    }
    return {measure: np.array(calls[measure]()) for measure in measures}


def same_up_to_scale(ours, theirs):
    return all(np.allclose(ours[m] / ours[m].max(), theirs[m] / theirs[m].max()) for m in ours)


compare(
    "Delta centrality, all airports",
    lambda: table(airports, "efficiency")["efficiency"],
    {"igraph loop": partial(delta_by_loop, airports)},
    target=10,
    same=np.allclose,
)
SPECTRAL = ["eigenvector", "hub", "authority"]
for job, g, measures, length, target in [
    ("table, Table 3.5's measures, airports", airports,
     ["degree", "pagerank", "hub", "authority", "betweenness", "harmonic"], None, 1 / 1.1),
    ("table, the three that call igraph, GitHub", github,
     ["degree", "pagerank", "coreness"], None, 1 / 1.1),
    ("table, eigenvector and HITS, directed GitHub", arcs, SPECTRAL, None, 1 / 1.1),
    ("table, eigenvector alone, GitHub", github, ["eigenvector"], None, 1 / 1.1),
    ("table, harmonic, GitHub ml", ml, ["harmonic"], None, 2),
    ("table, closeness and harmonic by length, Iberian grid", grid,
     ["closeness", "harmonic"], "length", 1 / 1.1),
]:  # fmt: skip
    compare(
        job,
        partial(table, g, measures, length=length),
        {"igraph": partial(by_igraph, g, measures, length)},
        target=round(target, 2),
        same=same_up_to_scale,
    )
