"""Traffic and the trip simulation beside igraph, on Reno and on a larger grid of streets."""

import igraph as ig
import numpy as np
from timing import compare

import mnc


def by_igraph(g):
    """The same three results: trips by node, trips by arc, and the mean time."""
    arcs = g.edge_betweenness(weights="time")
    return g.betweenness(weights="time"), arcs, g.average_path_length(weights="time")


def drive(g, trips):
    rng, n = np.random.default_rng(1), g.vcount()
    passes, times = np.zeros(n), g.es["time"]
    for origin, cars in enumerate(rng.multinomial(trips, np.full(n, 1 / n))):
        destinations = ((origin + rng.integers(1, n, cars)) % n).tolist()
        for route in g.get_shortest_paths(origin, destinations, weights=times):
            passes[route[1:-1]] += 1
    return passes / trips


def bench(name, g):
    def traffic():
        return mnc.roads.traffic(g, length="time")

    compare(
        f"Traffic by node and arc, {name}",
        traffic,
        {"igraph, three calls": lambda: by_igraph(g)},
        target=2,
        same=lambda ours, peer: np.allclose(ours.nodes, peer[0]),
    )
    compare(
        f"100,000 simulated trips, {name}",
        lambda: mnc.roads.simulate(g, trips=100_000, length="time", seed=1),
        {"igraph, by origin": lambda: drive(g, 100_000)},
        target=2,
        same=lambda ours, peer: np.abs(ours - peer).max() < 0.01,
    )


bench("Reno", mnc.datasets.load("reno"))
grid = ig.Graph.Lattice([50, 50], circular=False, directed=True, mutual=True)
grid.es["time"] = np.random.default_rng(0).uniform(5, 30, grid.ecount()).tolist()
bench("50 × 50 grid", grid)
