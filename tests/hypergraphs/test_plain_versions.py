"""The tuned algorithms agree with the plain versions that lessons 4 and 7 build."""

import ast
import math
from collections import Counter

import igraph as ig
import nbformat
import numpy as np
import pytest
from scipy import stats

import mnc
from mnc import correlations, hypergraphs
from mnc.core.settings import bundled


def from_lesson(chapter, name):
    """Return a function as the lesson defines it."""
    [path] = bundled("notebooks").glob(f"{chapter:02}-*.ipynb")
    [cell] = [c.source for c in nbformat.read(path, 4).cells if f"def {name}(" in c.source]
    [definition] = [node for node in ast.parse(cell).body if getattr(node, "name", "") == name]
    scope = {"Counter": Counter, "ig": ig, "stats": stats}
    exec(ast.unparse(definition), scope)
    return scope[name]


@pytest.fixture(params=range(3))
def h(request):
    rng = np.random.default_rng(request.param)
    odds = 1 / np.arange(1, 81)
    sizes = rng.integers(2, 7, 150)
    return mnc.Hypergraph([rng.choice(80, d, replace=False, p=odds / odds.sum()) for d in sizes])


@pytest.mark.parametrize("t", [0, 0.5, 0.75, 1])
def test_cores(h, t):
    core_nodes, levels = from_lesson(7, "core_nodes"), hypergraphs.coreness(h, t=t)
    for k in range(1, levels.max() + 2):
        assert set(levels.index[levels >= k]) == core_nodes(h, k, t)


def test_simplicial_pairs(h):
    pairs = hypergraphs.simplicial_ratio(h, samples=2, seed=1).pairs
    assert pairs == from_lesson(7, "simplicial_pairs")(h) > 0


@pytest.mark.parametrize("tau", [0, 2, math.inf])
def test_modularity(h, tau):
    parts = [set(h.nodes[:5]), set(h.nodes[5:])]
    expected = from_lesson(7, "tau_modularity")(h.edges, parts, tau)
    assert hypergraphs.modularity(h, parts, tau=tau) == pytest.approx(expected)


def test_rich_club():
    g, rho = ig.Graph.Famous("Zachary"), from_lesson(4, "rho")
    assert correlations.rich_club(g).tolist() == pytest.approx([rho(g, k) for k in range(1, 18)])


def test_switching():
    g, switched = ig.Graph.Famous("Krackhardt_Kite"), from_lesson(4, "switched")
    rng = np.random.default_rng(1)
    plain = [switched(g, 180, rng).assortativity_degree() for _ in range(200)]
    tuned = [mnc.models.switch(g, seed=rng).assortativity_degree() for _ in range(200)]
    assert stats.ks_2samp(plain, tuned).pvalue > 0.01
