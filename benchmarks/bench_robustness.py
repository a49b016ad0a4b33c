"""Adaptive attacks beside the loop that one would write with igraph."""

import igraph as ig
import numpy as np
from timing import compare, seconds

import mnc


def igraph_loop(graph, score, fraction):
    g, rng, n = (
        ig.Graph(graph.vcount(), graph.get_edgelist()),
        np.random.default_rng(1),
        graph.vcount(),
    )
    largest = [max(g.connected_components().sizes())]
    for _ in range(int(fraction * n)):
        scores = np.array(getattr(g, score)())
        g.delete_vertices(rng.choice(np.flatnonzero(scores >= scores.max() * (1 - 1e-9))))
        largest.append(max(g.connected_components().sizes(), default=0))
    return np.array(largest) / n


def bench(name, g, strategy, fraction, target):
    compare(
        f"{strategy.capitalize()} attack, {name}, {fraction:.0%} of the nodes",
        lambda: mnc.robustness.attack(g, strategy, fraction=fraction, seed=1).to_numpy(),
        {"igraph loop": lambda: igraph_loop(g, strategy, fraction)},
        target=target,
        same=lambda ours, peer: np.abs(ours - peer).mean() < 0.01,  # Ties fall differently.
    )


bench("European grid", mnc.datasets.load("grid-europe"), "degree", 1, target=30)
bench("Iberian grid", mnc.datasets.load("grid-iberia"), "betweenness", 1, target=1)
with mnc.seeded(1):
    bench(
        "power law, n = 800", ig.Graph.Static_Power_Law(800, 1600, 3), "betweenness", 0.5, target=1
    )

for n in (10**4, 10**5, 10**6):
    g = mnc.models.erdos_renyi_process(n, edges=2 * n, seed=1)
    time, _ = seconds(lambda g=g: mnc.robustness.attack(g, "degree", seed=1), repeats=2)
    print(f"| Degree attack, n = {n:,}, m = 2n | {time:.3g} s | {1e6 * time / n:.2f} µs a node |")
