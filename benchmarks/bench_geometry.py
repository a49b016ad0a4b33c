"""Notebook 13's statistic and models, beside SciPy, networkit and girg-sampling."""

import math
import subprocess
import sys

import networkit as nk
import numpy as np
from girg_sampling import girgs
from scipy import sparse
from timing import compare

import mnc
from mnc.core.arrays import adjacency
from mnc.geometry._triangles import count_triangles
from mnc.models._girg import girg_nodes
from mnc.models._girg_sampler import sample_edges

LARGEST = """
import resource, sys, time
import mnc
mnc.geometry.weighted_triangles(mnc.models.girg(100))
start = time.process_time()
g = mnc.models.girg(3_728_100, tau=2.5, mean_degree=10, seed=1)
drawn = time.process_time()
w = mnc.geometry.weighted_triangles(g)
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
print(
    f"A GIRG of {g.vcount():,} nodes and {g.ecount():,} edges: drawn in {drawn - start:.1f} s, "
    f"W = {w:,.0f} in {time.process_time() - drawn:.1f} s, peak memory {peak / 1e9:.2f} GB"
)
"""
# First, because a child's peak memory starts at its parent's.
subprocess.run([sys.executable, "-c", LARGEST], check=True)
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
