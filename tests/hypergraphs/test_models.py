import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import mnc
from mnc.core.notices import collect_notices
from mnc.hypergraphs import composition, s_components
from mnc.models import binomial_hypergraph, chung_lu_hypergraph, h_abcd


@pytest.mark.parametrize("p", [0.1, 0.7])
def test_every_set_is_equally_likely(p):
    rng = np.random.default_rng(1)
    runs = [binomial_hypergraph(6, p=[0, 0, p], seed=rng).edges for _ in range(300)]
    assert all(len(set(edges)) == len(edges) for edges in runs)
    counts = Counter(edge for edges in runs for edge in edges)
    assert (len(counts), set(map(len, counts))) == (20, {3})
    assert np.abs(np.array(list(counts.values())) - 300 * p).max() < 4 * (300 * p * (1 - p)) ** 0.5


def test_mean_degree_and_giant_component_follow_the_theory():
    n = 20_000
    h = binomial_hypergraph(n, p={d: 1 / math.comb(n - 1, d - 1) for d in (1, 3, 9)}, seed=1)
    assert h.degree().mean() == pytest.approx(3, abs=0.1)
    giant = s_components(h.select(h.sizes == 3)).value_counts().max() / n
    assert giant == pytest.approx(0.549, abs=0.03)  # equation (7.3) with k = 3, c = 1


def test_chung_lu_variants():
    h = h_abcd(2000, max_degree=40, seed=1)
    for variant in ("distinct", "simple", "independent"):
        with collect_notices():
            other = chung_lu_hypergraph(h, variant=variant, seed=2)
        assert stats.linregress(h.degree(), other.degree()).slope == pytest.approx(1, abs=0.05)
        assert (other.sizes == h.sizes).all() == (variant != "independent")
    dense = binomial_hypergraph(7, p={2: 0.8, 3: 0.8}, seed=1)
    assert len(set(chung_lu_hypergraph(dense, variant="simple", seed=1).edges)) == len(dense.edges)
    assert len(set(chung_lu_hypergraph(dense, seed=1).edges)) < len(dense.edges)


@pytest.mark.parametrize("xi", [0, 0.4, 1])
@pytest.mark.parametrize("purity", ["strict", "linear", "majority"])
def test_h_abcd_is_simple_with_the_asked_degrees_and_sizes(xi, purity):
    q = {1: 0.05, 3: 0.25, 4: 0.3, 6: 0.4}
    h = h_abcd(
        601,
        min_degree=7,
        max_degree=7,
        min_size=90,
        max_size=160,
        xi=xi,
        q=q,
        purity=purity,
        seed=1,
    )
    assert len(set(h.edges)) == len(h.edges)
    assert h.degree().min() == 7
    # Each last hyperedge of size 3 may lack two nodes. Without noise, every community has one.
    last_hyperedges = 1 if xi else len(set(h.vs["community"]))
    assert h.degree().sum() - 7 * 601 <= 2 * last_hyperedges
    assert all(90 <= size <= 160 for size in Counter(h.vs["community"]).values())
    volumes = {d: d * count / h.sizes.sum() for d, count in Counter(h.sizes).items()}
    assert volumes == pytest.approx(q, abs=0.015)


@pytest.mark.parametrize(
    ("purity", "odds"), [("strict", [0, 0, 1]), ("linear", [3, 4, 5]), ("majority", [1, 1, 1])]
)
def test_h_abcd_types_follow_the_purity(purity, odds):
    h = h_abcd(
        8000, max_degree=8, min_size=200, max_size=200, xi=0, q={5: 1}, purity=purity, seed=1
    )
    counts = composition(h, "community")["count"].loc[5].reindex([3, 4, 5], fill_value=0)
    assert (counts / len(h.sizes)).tolist() == pytest.approx(
        [x / sum(odds) for x in odds], abs=0.02
    )


def test_h_abcd_resembles_the_authors_sample(real):
    settings = {"max_degree": 30, "min_size": 80, "max_size": 120, "q": {3: 0.1, 4: 0.9}}

    def shares(h):
        return composition(h, "community")["count"].loc[4].sort_index() / len(h.sizes)

    ours = sum(shares(h_abcd(300, xi=0.6, seed=seed, **settings)) for seed in range(10)) / 10
    assert ours.tolist() == pytest.approx(shares(real("h-abcd-300")).tolist(), abs=0.03)


def test_h_abcd_says_when_it_leaves_hyperedges_out():
    with collect_notices() as said:
        h = h_abcd(12, gamma=1.1, max_degree=60, min_size=6, max_size=6, q={2: 1}, seed=1)
    assert len(set(h.edges)) == len(h.edges)
    assert "Left out" in said[0]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: binomial_hypergraph(10**6, p={5: 0.1}), "limit"),
        (lambda: binomial_hypergraph(10, p=0.1), "each size"),
        (lambda: binomial_hypergraph(10, p={2: 3}), "at most 1"),
        (lambda: chung_lu_hypergraph(mnc.Hypergraph(["ab", "ab"]), variant="simple"), "merged"),
        (lambda: h_abcd(100, q={2: 0.5}), "add up to 0.5"),
        (lambda: h_abcd(100, q=[1]), "from 2"),
        (lambda: h_abcd(25, min_size=10, max_size=11), "No sum"),
        (lambda: h_abcd(30, min_size=3, max_size=3, q={5: 1}), "too few"),
        (lambda: h_abcd(100, purity="pure"), "strict"),
    ],
)
def test_impossible_parameters_are_refused(make, words):
    with pytest.raises(mnc.InputError, match=words):
        make()
