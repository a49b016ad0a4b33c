"""Notebook 13's statistic, test and models, beside SciPy, networkit and girg-sampling."""

import math
from functools import partial
from itertools import chain

import networkit as nk
import numpy as np
from girg_sampling import girgs
from peak_memory import measure_python
from scipy import sparse
from timing import compare, row, seconds

import mnc
from mnc.core.arrays import adjacency, edge_array, edge_matrix
from mnc.core.triangles import count_triangles
from mnc.models._machinery.girg_sampler import sample_edges
from mnc.models.girgs import girg_nodes

LARGEST = """
import time
import mnc
mnc.geometry.weighted_triangles(mnc.models.girg(100))
start = time.process_time()
g = mnc.models.girg(3_728_100, tau=2.5, mean_degree=10, seed=1)
drawn = time.process_time()
w = mnc.geometry.weighted_triangles(g)
print(
    f"A GIRG of {g.vcount():,} nodes and {g.ecount():,} edges: drawn in {drawn - start:.1f} s, "
    f"W = {w:,.0f} in {time.process_time() - drawn:.1f} s"
)
"""
largest = measure_python(LARGEST)
print(f"{largest.output.strip()}, peak memory {largest.peak_bytes / 1e9:.2f} GB")
nk.setNumberOfThreads(1)


def entries(matrix):
    degrees = np.diff(matrix.indptr)
    return degrees, np.arange(len(degrees), dtype=np.int32).repeat(degrees), matrix.indices


def our_w(matrix):
    degrees, u, v = entries(matrix)
    once = np.flatnonzero(u < v)
    return count_triangles(len(degrees), np.column_stack([u[once], v[once]])).weighted


def scipy_w(matrix):
    degrees, u, v = entries(matrix)
    rank = np.argsort(np.argsort(degrees, kind="stable"))
    up = np.flatnonzero(rank[u] < rank[v])
    u, v = u[up], v[up]
    starts = np.append(0, np.bincount(u, minlength=len(degrees)).cumsum()).astype(np.int32)
    heads, tails = (sparse.csr_array((1 / degrees[end], v, starts), matrix.shape) for end in (v, u))
    return (heads @ heads).multiply(tails).sum()


for name, graph in [
    ("GitHub", lambda: mnc.datasets.load("github")),
    ("GIRG, 10⁶ nodes", lambda: mnc.models.girg(10**6, mean_degree=10, seed=1)),
]:
    matrix = adjacency(graph())
    compare(
        f"W from the adjacency matrix, {name}",
        lambda matrix=matrix: our_w(matrix),
        {"SciPy `(L @ L).multiply(B)`": lambda matrix=matrix: scipy_w(matrix)},
        target=3,
        same=math.isclose,
    )


def peer_detect(g, runs, rounds):
    """Shuffle with networkit's Curveball, its fastest way, and measure with networkit and SciPy."""

    def shuffled(graph):
        return nk.randomization.GlobalCurveball(graph, rounds).run().getGraph()

    def statistics(graph):
        edges = np.fromiter(chain.from_iterable(graph.iterEdges()), np.int32).reshape(-1, 2)
        matrix = edge_matrix(g.vcount(), edges, None, directed=False)
        local = np.array(nk.centrality.LocalClusteringCoefficient(graph, True).run().scores())
        degrees = np.diff(matrix.indptr)
        return local @ (degrees * (degrees - 1.0)) / 6, local.mean(), scipy_w(matrix)

    ends = tuple(edge_array(g).T.astype(np.uint64, order="C"))
    given = nk.GraphFromCoo((np.ones(g.ecount()), ends), n=g.vcount())
    centre = shuffled(given)
    return statistics(given), np.array([statistics(shuffled(centre)) for _ in range(runs)])


def same_test(ours, peer):
    """Whether the observed values are equal, and the null's means within sampling error."""
    observed, null = peer
    error = np.sqrt((ours.null.var() + null.var(axis=0, ddof=1)) / len(null))
    close = abs(ours.table["expected"] - null.mean(axis=0)) < 5 * error
    return np.allclose(ours.table["observed"], observed) and close.all()


for name, g in [
    ("a GIRG of 1,000 nodes", mnc.models.girg(1000, mean_degree=6, seed=1)),
    ("CAIDA", mnc.datasets.load("caida-2007-11")),
    ("cond-mat", mnc.datasets.load("cond-mat-2003")),
    ("GitHub", mnc.datasets.load("github")),
]:
    our_time, found = seconds(partial(mnc.geometry.detect, g, runs=9, seed=1))
    # The peer gets the fewest rounds that mix as well. Hubs need many.
    for rounds in (5, 10, 20, 40, 80):
        peer_time, peer = seconds(partial(peer_detect, g, 9, rounds))
        if same_test(found, peer):
            break
    assert same_test(found, peer), f"`detect`, {name}: the peer disagrees"
    peer_name = f"networkit, {rounds} rounds, and SciPy"
    row(f"`detect`, 9 shuffles, {name}", peer_name, peer_time, our_time, target=2)


def our_edges(n, dimension, gamma):
    """All that `girg` does before it builds the graph, from drawing the weights on."""
    rng = np.random.default_rng(1)
    return sample_edges(*girg_nodes(n, 2.5, 10, dimension, gamma, "standard", rng), gamma, rng)


compare(
    "GIRG edges, 10⁶ nodes, d = 1, threshold",
    lambda: our_edges(10**6, 1, math.inf),
    {"networkit `HyperbolicGenerator`": nk.generators.HyperbolicGenerator(10**6, 10, 2.5).generate},
    target=3,
    same=lambda ours, peer: math.isclose(len(ours), peer.numberOfEdges(), rel_tol=0.1),
)
for n, dimension, target in [(10**6, 1, 4), (10**6, 2, 2)]:
    h, x, scale, _ = girg_nodes(n, 2.5, 10, dimension, 2, "standard", np.random.default_rng(1))
    # girg-sampling takes the sum of the weights for the scale.
    lists = (h * h.sum() / scale).tolist(), x.tolist()
    compare(
        f"`girg_edges`, {n:,} nodes, d = {dimension}, γ = 2",
        lambda h=h, x=x, scale=scale: mnc.models.girg_edges(h, x, scale=scale, gamma=2, seed=1),
        {"girg-sampling": lambda lists=lists: girgs.generateEdges(*lists, 2.0, seed=1)},
        target=target,
        same=lambda ours, peer: math.isclose(len(ours), len(peer), rel_tol=0.005),
    )
