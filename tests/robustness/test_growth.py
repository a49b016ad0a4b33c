import itertools
import math
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import mnc
from mnc.models import simplicial_chung_lu
from mnc.robustness import growth


def largest(edges):
    G = nx.Graph(pair for edge in edges for pair in itertools.combinations(edge, 2))
    return max(map(len, nx.connected_components(G)), default=1)


def test_mean_growth_equals_the_mean_over_all_subsets():
    h = mnc.Hypergraph(["abc", "cd", "ef", "ef", "g", [], "dhi"], nodes="abcdefghij")
    exact = [np.mean([*map(largest, itertools.combinations(h.edges, k))]) / 10 for k in range(8)]
    assert growth(h, runs=3000, seed=1).tolist() == pytest.approx(exact, abs=0.01)
    assert growth(h, edges=3, runs=3000, seed=1).tolist() == pytest.approx(exact[:4], abs=0.01)
    assert growth(h, edges=400, seed=1).iloc[[0, -1]].to_dict() == {0: 0.1, 7: 0.6}


@pytest.mark.parametrize("connected", [False, True])
@pytest.mark.parametrize("q", [0, 0.6, 1])
def test_the_model_keeps_sizes_weights_and_isolated_nodes(q, connected):
    rng = np.random.default_rng(1)
    edges = [rng.choice(60, rng.integers(7), replace=False) for _ in range(50)]
    h = mnc.Hypergraph(edges, rng.random(50) + 1, nodes=range(65))
    for seed in range(10):
        drawn = simplicial_chung_lu(h, q=q, connected=connected, seed=seed)
        assert [len(edge) for edge in drawn.edges] == [len(edge) for edge in edges]
        assert drawn.weights.tolist() == h.weights.tolist()
        assert not drawn.degree()[h.degree() == 0].any()
        assert not connected or largest(drawn.edges) == (h.degree() > 0).sum()


def exact_law(h, q):
    """The chance of every outcome, by spelling out the definition."""
    degree = h.degree().to_dict()

    def fill(edge, size):
        if len(edge) == size:
            yield edge, 1
            return
        free = {v: d for v, d in degree.items() if v not in edge}
        for v, d in free.items():
            yield from ((e, p * d / sum(free.values())) for e, p in fill(edge | {v}, size))

    def next_edge(size, earlier):
        bases = [edge for edge in earlier if len(edge) != size]
        yield from ((e, p * (1 - q if bases else 1)) for e, p in fill(frozenset(), size))
        for base in bases:
            parts = list(itertools.combinations(base, min(size, len(base))))
            for part in parts:
                share = q / len(bases) / len(parts)
                yield from ((e, p * share) for e, p in fill(frozenset(part), size))

    law = Counter()

    def extend(done, chance):
        if len(done) == len(h.edges):
            law[tuple(done[i] for i in sorted(done))] += chance / math.factorial(len(done))
        for i in set(range(len(h.edges))) - set(done):
            for edge, p in next_edge(len(h.edges[i]), done.values()):
                extend(done | {i: edge}, chance * p)

    extend({}, 1)
    return law


@pytest.mark.parametrize(("edges", "q"), [(["ab", "acd"], 0), (["a", "ab", "acd"], 0.7)])
def test_the_model_has_the_law_of_its_definition(edges, q):
    h, rng = mnc.Hypergraph(edges), np.random.default_rng(1)
    law = exact_law(h, q)
    seen = Counter(simplicial_chung_lu(h, q=q, seed=rng).edges for _ in range(1500))
    assert stats.chisquare([seen[x] for x in law], [1500 * p for p in law.values()]).pvalue > 0.001


def test_impossible_settings_are_refused():
    h = mnc.Hypergraph(["ab", "cd"])
    with pytest.raises(mnc.InputError, match="too few to connect 4 nodes"):
        simplicial_chung_lu(h, q=0, connected=True)
    with pytest.raises(mnc.InputError, match="at most 1"):
        simplicial_chung_lu(h, q=85)
