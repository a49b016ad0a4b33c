"""Measures against brute force, other libraries and theorems."""

import math
import tracemalloc
from collections import Counter
from itertools import combinations, permutations, product

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import xgi
from scipy import stats

import mnc
from mnc import hypergraphs
from mnc.core.notices import collect_notices
from mnc.hypergraphs import _simpliciality

SEEDS = pytest.mark.parametrize("seed", range(4))


def sample(seed, n=12, m=30, largest=6):
    """Has weights, a repeat, singletons, an isolated node, and names that are not positions."""
    rng = np.random.default_rng(seed)
    names = [f"v{v}" for v in rng.permutation(n + 1)]
    edges = [rng.choice(names[1:], rng.integers(1, largest + 1), replace=False) for _ in range(m)]
    return mnc.Hypergraph([*edges, edges[0]], rng.uniform(0.5, 3, m + 1), nodes=names)


def plain_modularity(h, part, tau, smallest):
    edges = [(e, w) for e, w in zip(h.edges, h.weights, strict=True) if len(e) >= smallest]
    volume = Counter()
    for (e, w), v in product(edges, h.nodes):
        volume[part[v]] += w * (v in e)
    total = 0
    for (e, w), label in product(edges, volume):
        c = np.arange(len(e) // 2 + 1, len(e) + 1)
        chance = stats.binom.pmf(c, len(e), volume[label] / volume.total())
        total += w * ((c / len(e)) ** tau) @ ((c == sum(part[v] == label for v in e)) - chance)
    return total / sum(w for _, w in edges)


@SEEDS
@pytest.mark.parametrize("tau", [0, 1.5, math.inf])
def test_modularity_is_the_books_formula(seed, tau):
    h = sample(seed)
    part = {v: i % 3 for i, v in enumerate(sorted(h.nodes))}
    for smallest in (1, 2):
        ours = hypergraphs.modularity(h, part, tau=tau, singletons=smallest == 1)
        assert ours == pytest.approx(plain_modularity(h, part, tau, smallest))
    assert hypergraphs.modularity(h, [0] * 13, tau=tau) == pytest.approx(0, abs=1e-12)


def test_modularity_with_large_hyperedges_and_uneven_parts():
    h = sample(0, n=200, m=12, largest=200)
    part = {v: max(0, i - 95) % 9 if i > 95 else 9 for i, v in enumerate(h.nodes)}
    assert hypergraphs.modularity(h, part, tau=0) == pytest.approx(plain_modularity(h, part, 0, 2))


@pytest.mark.parametrize("tau", [0, 3, math.inf])
def test_on_a_graph_every_tau_is_igraphs_modularity(tau):
    g = mnc.datasets.load("karate")
    ours = hypergraphs.modularity(g, "community", tau=tau, resolution=0.7)
    assert ours == pytest.approx(g.modularity(g.vs["community"], resolution=0.7))


@SEEDS
def test_composition_and_projections(seed):
    h = sample(seed)
    part = {v: int(v[1:]) % 3 for v in h.nodes}
    types = Counter((len(e), max(Counter(part[v] for v in e).values())) for e in h.edges)
    assert hypergraphs.composition(h, part)["count"].to_dict() == types
    g = hypergraphs.two_section(h)
    assert g.strength(weights="weight") == pytest.approx(h.select(h.sizes > 1).strength().tolist())
    total = sum(hypergraphs.two_section(h, keep="total").es["weight"])
    assert total == pytest.approx(h.weights[h.sizes > 1].sum())
    line = hypergraphs.line_graph(h, s=2)
    assert {e.tuple: e["jaccard"] for e in line.es} == {
        (i, j): len(e & f) / len(e | f)
        for (i, e), (j, f) in combinations(enumerate(h.edges), 2)
        if len(e & f) >= 2
    }
    assert hypergraphs.incidence_graph(h).degree() == [*h.degree(), *h.sizes]


@SEEDS
def test_s_walks_match_networkx(seed):
    h = sample(seed)
    profile = hypergraphs.s_profile(h)
    assert profile["largest"].iloc[-1] == 1 < profile["largest"].iloc[-2]
    for s in profile.index:
        g = nx.empty_graph(h.nodes)
        g.add_edges_from(
            (u, v) for u, v in combinations(h.nodes, 2) if sum({u, v} <= e for e in h.edges) >= s
        )
        parts = list(nx.connected_components(g))
        assert profile.loc[s].tolist() == [len(parts), max(map(len, parts))]
        found = hypergraphs.s_components(h, s=s)
        assert [set(part.index) for _, part in found.groupby(found)] == parts
        table = hypergraphs.s_centrality(h, s=s)
        assert (12 * table["harmonic"]).to_dict() == pytest.approx(nx.harmonic_centrality(g))
        assert table["betweenness"].to_dict() == pytest.approx(nx.betweenness_centrality(g))
        assert table["clustering"].fillna(0).to_dict() == pytest.approx(nx.clustering(g))


@SEEDS
@pytest.mark.parametrize("t", [0, 0.6, 0.75, 1])
def test_cores_match_plain_pruning(seed, t):
    h = sample(seed, n=20, m=40)
    for k in range(12):
        nodes = set(h.nodes)
        for _ in h.nodes:
            edges = [e & nodes for e in h.edges if len(e & nodes) >= max(2, t * len(e))]
            nodes = {v for v in nodes if sum(v in e for e in edges) >= k}
        core = hypergraphs.core(h, k=k, t=t)
        assert (set(core.nodes), list(core.edges)) == (nodes, edges)


def test_on_a_graph_coreness_is_igraphs():
    g = ig.Graph.Famous("Zachary")
    assert hypergraphs.coreness(g, t=0.5).tolist() == g.coreness()


def faces(edge):
    return {frozenset(f) for d in range(2, len(edge) + 1) for f in combinations(edge, d)}


@SEEDS
@pytest.mark.parametrize(("n", "m", "largest"), [(7, 45, 4), (14, 40, 9)])
def test_simpliciality_matches_listing_every_face(seed, n, m, largest):
    h = sample(seed, n, m, largest)
    edges = {e for e in h.edges if len(e) > 1}
    large = [e for e in edges if len(e) > 2]
    tops = [e for e in large if not any(e < f for f in edges)]
    closure = set().union(*map(faces, edges))
    assert hypergraphs.simpliciality(h).tolist() == pytest.approx(
        [
            np.mean([faces(e) <= edges for e in large]),
            (len(edges) - len(tops)) / (len(closure) - len(tops)),
            np.mean([(len(faces(e) & edges) - 1) / (len(faces(e)) - 1) for e in tops]),
        ]
    )
    pairs = sum(len(e) > 1 and e < f for e, f in permutations(h.edges, 2))
    assert hypergraphs.simplicial_ratio(h, samples=2, seed=1).pairs == pairs


def test_simpliciality_matches_xgi():
    h = sample(1, n=25, m=220, largest=3).merged()
    other = h.to_xgi()
    measures = [xgi.simplicial_fraction, xgi.edit_simpliciality, xgi.face_edit_simpliciality]
    assert hypergraphs.simpliciality(h).tolist() == pytest.approx([f(other) for f in measures])


def test_faces_of_large_hyperedges_are_counted_and_never_listed():
    h = mnc.Hypergraph([range(100), range(40, 120), [0, 1]])
    closure = 2**100 + 2**80 - 2**60 - 120 - 1
    assert hypergraphs.simpliciality(h)["es"] == pytest.approx(1 / (closure - 2), abs=0, rel=1e-12)
    assert hypergraphs.simpliciality(mnc.Hypergraph(faces(range(5)))).tolist() == [1, 1, 1]
    assert hypergraphs.simpliciality(mnc.Hypergraph(["ab", "bc"])).isna().all()


def test_a_closure_that_is_too_hard_to_count_is_given_up(monkeypatch):
    monkeypatch.setattr(_simpliciality, "BASE_STEPS", 0)
    monkeypatch.setattr(_simpliciality, "STEPS_PER_INCIDENCE", 10)
    with collect_notices() as said:
        values = hypergraphs.simpliciality(sample(0, n=100, m=300, largest=80))
    assert values.isna().tolist() == [False, True, False]
    assert "at most" in said[0]


def test_simplicial_ratio_against_the_exact_expectation():
    odds = {"a": 2, "b": 2, "c": 1, "d": 1, "e": 1}

    def chance(edge):
        orders = (np.array([odds[v] for v in order]) for order in permutations(edge))
        return sum(np.prod(w / (7 - w.cumsum() + w)) for w in orders)

    inside = sum(chance(f) * chance(e) for f in combinations(odds, 3) for e in combinations(f, 2))
    result = hypergraphs.simplicial_ratio(
        mnc.Hypergraph(["ab", "abc", "de", "e"]), samples=3000, seed=1
    )
    assert result.ratio == pytest.approx(1 / (2 * inside), abs=4 * result.error)
    assert result.error < 0.05
    assert result.matrix.loc[2, 3] == pytest.approx(result.ratio)
    assert hypergraphs.simplicial_ratio(mnc.Hypergraph(["abc", "bcd"]), seed=1).ratio == 1


def test_rich_club_against_every_deal_of_the_stubs():
    h = mnc.Hypergraph(["ab", "ac", "abd"])
    stubs = [3, 3, 3, 2, 2, 1, 1]
    poorest = np.array([[min(p[:2]), min(p[2:4]), min(p[4:])] for p in permutations(stubs)])
    expected = {
        k: seen / (poorest >= k).sum(axis=1).mean() for k, seen in {1: 3, 2: 1, 3: 0}.items()
    }
    assert hypergraphs.rich_club(h).to_dict() == pytest.approx(expected)


def test_degree_size_correlation():
    h = sample(0)
    points = [(sum(v in f for f in h.edges), len(e)) for e in h.edges for v in e]
    right = stats.pearsonr(*zip(*points, strict=True)).statistic
    assert hypergraphs.degree_size_correlation(h) == pytest.approx(right)
    assert math.isnan(hypergraphs.degree_size_correlation(mnc.Hypergraph(["ab", "bc"])))


@SEEDS
def test_motifs_match_brute_force(seed):
    h = sample(seed, n=7, m=45, largest=3)
    edges, found = set(h.edges), Counter()
    motifs = {"H1": ("01 02 12 13 23", 4), "H2": ("012 13 23", 2), "H3": ("012 123", 4)}
    for (name, (pattern, symmetries)), four in product(motifs.items(), permutations(h.nodes, 4)):
        present = all(frozenset(four[int(i)] for i in e) in edges for e in pattern.split())
        found[name] += present / symmetries
    assert hypergraphs.motif_counts(h).to_dict() == dict(found)


def test_convolution_is_two_averages():
    h = sample(0)
    x = pd.Series(np.arange(13.0), sorted(h.nodes))
    expected = {h.nodes[0]: x[h.nodes[0]]}
    for v in h.nodes[1:]:
        means = [x[list(e)].mean() for e in h.edges]
        mean = np.average(means, weights=h.weights * [v in e for e in h.edges])
        expected[v] = 0.25 * x[v] + 0.75 * mean
    assert hypergraphs.convolve(h, x, keep=0.25)[0].to_dict() == pytest.approx(expected)


def test_a_million_incidences_and_ten_thousand_parts_need_little_memory():
    """A dense table of hyperedges by parts would take 20 GB."""
    parts, size = 10_000, 10
    pattern = (np.arange(25)[:, None] + np.arange(4)) % size
    members = (size * np.arange(parts)[:, None] + pattern.ravel()).ravel()
    h = mnc.Hypergraph.from_arrays(ig.Graph(parts * size), members, np.full(25 * parts, 4))
    hypergraphs.coreness(sample(0))  # Compiling is no part of the job.
    tracemalloc.start()
    try:
        q = hypergraphs.modularity(h, np.arange(parts * size) // size, tau=math.inf)
        pairs = hypergraphs.two_section(h).ecount()
        core = hypergraphs.core(h, k=8)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (q, pairs, len(core.members)) == (pytest.approx(1 - parts**-3), 30 * parts, 10**6)
    assert peak < 200 * len(members)


def test_cliques_past_the_limit_are_refused_at_once():
    with pytest.raises(mnc.InputError, match="limit"):
        hypergraphs.two_section(mnc.Hypergraph([range(20_000)]))
