"""Exact betweenness beside igraph's: CPU time on one core, then wall time on all of them."""

import time
from functools import partial
from unittest import mock

import igraph as ig
import joblib
import numpy as np
from timing import row, seconds

import mnc


def of_nodes(g, length):
    n, shares = g.vcount(), mnc.centrality.table(g, "betweenness", length=length)
    return shares["betweenness"].to_numpy() * (n - 1) * (n - 2)


def of_edges(g, length):
    return mnc.roads.traffic(g, length=length).arcs


def bench(name, g, length=None):
    for what, ours, peer in [
        ("nodes", partial(of_nodes, g, length), partial(g.betweenness, weights=length)),
        ("edges", partial(of_edges, g, length), partial(g.edge_betweenness, weights=length)),
    ]:
        peer_time, expected = seconds(peer)
        with mock.patch("joblib.cpu_count", return_value=1):
            our_time, found = seconds(ours)
        assert np.allclose(found / (2 - g.is_directed()), expected), f"{name}: igraph disagrees"
        job = f"Betweenness of {what}, {name}"
        row(f"{job}, one core", "igraph", peer_time, our_time, target=3)
        start = time.perf_counter()
        ours()
        wall = time.perf_counter() - start
        row(f"{job}, {joblib.cpu_count()} cores (wall)", "igraph", peer_time, wall, target=3)


of_nodes(ig.Graph.Ring(5), None)  # compiles
bench("GitHub ml", mnc.datasets.load("github-ml").components().giant())
bench("European grid", mnc.datasets.load("grid-europe").components().giant().simplify())
bench("ABCD, n = 5,000", mnc.models.abcd(5000, seed=1))
# The hard cases have no trees to fold: a lattice, and one-way streets with travel times.
bench("70 × 70 lattice", ig.Graph.Lattice([70, 70], circular=False))
bench("Reno by time", mnc.datasets.load("reno").simplify(combine_edges="min"), "time")
