"""Chapter 4: degree correlations, the SPA model and Xulvi-Brunet-Sokolov rewiring."""

import math

import networkx as nx
import numpy as np
from timing import compare, seconds

import mnc
from mnc import correlations, models

github = mnc.datasets.load("github")
G = nx.Graph(github.get_edgelist())
sizes = correlations.club_sizes(github)


def same_club(rho, densities):
    return all(
        math.isclose(
            rho[k + 1] * sizes["expected"][k + 1], density * math.comb(sizes["nodes"][k + 1], 2)
        )
        for k, density in densities.items()
    )


compare(
    "Rich-club curve, GitHub",
    lambda: correlations.rich_club(github),
    {"networkx": lambda: nx.rich_club_coefficient(G, normalized=False)},
    target=10,
    same=same_club,
)

for job, ours, call in [
    ("k_nn", correlations.knn, github.knn),
    ("r", correlations.assortativity, github.assortativity_degree),
]:
    extra = seconds(lambda ours=ours: ours(github), repeats=9)[0] - seconds(call, repeats=9)[0]
    verdict = "met" if extra < 0.005 else "MISSED"
    print(f"| {job}, GitHub | igraph | adds {1000 * extra:z.1f} ms | 5 ms, {verdict} |")

SPA = {"p": 2 / 3, "a1": 1, "a2": 3}
arcs = models.spa(30_000, **SPA, seed=1)
D = nx.DiGraph(arcs.get_edgelist())
compare(
    "Directed k_nn, SPA with 30,000 nodes",
    lambda: correlations.knn(arcs),
    {"networkx": lambda: nx.average_degree_connectivity(D, source="out", target="in")},
    target=2,
    same=lambda ours, theirs: np.allclose(ours, [theirs[k] for k in ours.index]),
)


def spa_by_definition(n, p, a1, a2):
    """No library has the model. Test each newcomer against all older nodes, with NumPy."""
    rng = np.random.default_rng(1)
    (x, y), in_degrees = rng.random((2, n)), np.zeros(n)
    for t in range(1, n):
        dx, dy = (0.5 - np.abs(np.abs(axis[:t] - axis[t]) - 0.5) for axis in (x, y))
        spheres = np.minimum(1, (a1 * in_degrees[:t] + a2) / t)
        inside = np.flatnonzero(np.pi * (dx * dx + dy * dy) < spheres)
        in_degrees[inside[rng.random(len(inside)) < p]] += 1
    return in_degrees.sum()


compare(
    "SPA, 30,000 nodes",
    lambda: models.spa(30_000, **SPA, seed=1),
    {"NumPy loop": lambda: spa_by_definition(30_000, **SPA)},
    target=2,
    same=lambda g, count: math.isclose(g.ecount(), count, rel_tol=0.05),
)
for n in (10**5, 10**6):
    took, g = seconds(lambda n=n: models.spa(n, **SPA, seed=1))
    print(f"| SPA, {n:,} nodes and {g.ecount():,} arcs | | | {took:.3g} s | | |", flush=True)

start = models.erdos_renyi_process(2**16, edges=2**17, seed=1)
compare(
    "Xulvi-Brunet-Sokolov, 65,536 nodes, 10 steps per edge",
    lambda: models.xulvi_brunet_sokolov(start, q=2 / 3, steps=10 * 2**17, seed=1),
    {"igraph's unbiased rewire": lambda: start.copy().rewire(10 * 2**17)},
    target=2,
)
