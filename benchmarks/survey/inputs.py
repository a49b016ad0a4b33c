"""Inputs of a given shape and size, under the names of the parameters that take them."""

import math
from functools import cached_property
from pathlib import Path

import igraph as ig
import numpy as np
import pandas as pd

import mnc

SHAPES = ("heavy-tailed", "grid", "disconnected")


def _graph(shape, n):
    if shape == "heavy-tailed":
        return ig.Graph.Barabasi(n, 4)
    if shape == "grid":
        side = math.isqrt(n)
        return ig.Graph.Lattice([side, n // side], circular=False)
    # One component with half of the nodes, many small ones, and some isolated nodes.
    pieces = [ig.Graph.Watts_Strogatz(1, size, 3, 0.1) for size in [n // 2, *[10] * (n // 25)]]
    return ig.disjoint_union([*pieces, ig.Graph(n // 10)]).simplify()


class Inputs:
    """Everything is made on first use, outside the timed call."""

    def __init__(self, shape, n, folder):
        self.shape, self.rng, self.folder = shape, np.random.default_rng(n), Path(folder)
        with mnc.seeded(n):
            self.graph = g = _graph(shape, n)
            membership = g.community_multilevel().membership
        self.n = n = g.vcount()
        g.vs["name"] = [f"node {v}" for v in self.rng.permutation(n)]
        g.vs["lon"] = 21 + np.arange(n) % math.isqrt(n) / 1000
        g.vs["lat"] = 52 + np.arange(n) // math.isqrt(n) / 1000
        g.es["length"] = g.es["time"] = self.rng.uniform(50, 150, g.ecount())
        g.es["speed"] = 3.6
        self.partition = self.communities = self.a = self.per_node(membership)
        self.groups = self.b = self.reference = self.per_node(self.rng.integers(20, size=n))
        self.target = self.y = self.truth = self.partition % 2
        self.protected, self.predicted = self.groups % 2, self.groups // 10
        self.scores = self.target + self.rng.normal(size=n)
        self.degrees = self.weights = self.trips = np.array(g.degree())
        self.order = self.removed = g.vs["name"][::2]

    def per_node(self, values):
        return pd.Series(values, self.graph.vs["name"])

    @cached_property
    def embedding(self):
        centres = self.rng.normal(size=(self.partition.max() + 1, 16))
        noise = self.rng.normal(size=(self.n, 16))
        return pd.DataFrame(centres[self.partition] + noise, self.partition.index)

    @cached_property
    def cover(self):
        """Each community with the neighbours of a tenth of its nodes."""
        g, cover = self.graph, []
        for nodes in self.partition.groupby(self.partition).indices.values():
            around = {u for v in nodes[5::10] for u in g.neighbors(v)[:3]}
            cover.append(set(g.vs[{*nodes.tolist(), *around}]["name"]))
        return cover

    @cached_property
    def hypergraph(self):
        """The edges, and each node with up to four of its neighbours."""
        g, names = self.graph, self.graph.vs["name"]
        stars = [[v, *g.neighbors(v)[: 1 + v % 4]] for v in range(self.n)]
        edges = [*g.get_edgelist()[::2], *(star for star in stars if len(star) > 2)]
        return mnc.Hypergraph([[names[v] for v in edge] for edge in edges], nodes=names)

    @cached_property
    def graphs(self):
        with mnc.seeded(self.n):
            return [_graph(self.shape, 25 + i % 25) for i in range(self.n // 10)]

    @cached_property
    def bags(self):
        return mnc.graph_embeddings.node_features(self.graphs)

    @cached_property
    def seen(self):
        return mnc.embeddings.hide_edges(self.graph, seed=1)

    @cached_property
    def sentences(self):
        return [self.graph.vs[walk]["name"] for walk in self.graph.neighborhood(order=1)]

    @cached_property
    def path(self):
        path, names = self.folder / f"{self.shape}-{self.n}.csv", self.graph.vs["name"]
        path.write_text("".join(f"{names[u]},{names[v]}\n" for u, v in self.graph.get_edgelist()))
        return path

    def new_file(self, suffix):
        return self.folder / f"{np.random.default_rng().integers(2**62)}{suffix}"
