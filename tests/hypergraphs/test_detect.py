import math
from itertools import product

import numpy as np
import pytest
from sklearn.metrics import adjusted_mutual_info_score as ami
from sklearn.neighbors import KNeighborsClassifier

import mnc
from mnc.hypergraphs import detect, embed, modularity, two_section
from mnc.hypergraphs._detect import kumar_weights
from mnc.hypergraphs._kernels.h_louvain import Blend
from mnc.hypergraphs.h_louvain import Level, Search


def planted(n=150, xi=0.2, seed=1, **options):
    return mnc.models.h_abcd(n, min_size=n // 3, max_size=n // 3, xi=xi, seed=seed, **options)


@pytest.mark.parametrize("method", ["h_louvain", "kumar", "leiden", "louvain"])
def test_clear_communities_are_found(method):
    h = planted(xi=0.1)
    assert ami(detect(h, method, seed=1), h.vs["community"]) > 0.95
    lone = mnc.Hypergraph(["abc", "abc", "x", "y"], nodes="zabcxy")
    assert detect(lone, method, resolution=0.5, seed=1).tolist() == [0, 1, 1, 1, 2, 3]


def test_h_louvain_beats_the_two_section_on_noisy_pure_hyperedges():
    h = planted(300, xi=0.7, q={4: 1}, max_degree=30)
    found = {m: detect(h, m, tau=math.inf, seed=1) for m in ("leiden", "h_louvain")}
    truth = h.vs["community"]
    assert ami(found["h_louvain"], truth) > ami(found["leiden"], truth) + 0.1
    assert (
        modularity(h, found["h_louvain"], tau=math.inf) > modularity(h, truth, tau=math.inf) - 0.01
    )


@pytest.mark.parametrize(("alpha", "tau"), [(0, 1), (0.4, 0), (1, 2), (1, math.inf)])
def test_moves_stop_where_none_raises_the_recomputed_blend(alpha, tau):
    rng = np.random.default_rng(1)
    h = planted(24, xi=0.4, purity="linear", min_degree=3, max_degree=4)
    h = mnc.Hypergraph(h.edges, rng.uniform(1, 4, len(h.edges)))
    g, groups = two_section(h), np.arange(24) * 2 // 3

    def blend(parts):
        flat = g.modularity(parts[groups], weights="weight", resolution=1.2)
        return alpha * modularity(h, parts[groups], tau=tau, resolution=1.2) + (1 - alpha) * flat

    parts = np.arange(16, dtype=np.uint32) % 3
    before = blend(parts)
    assert Search(h, tau, 1.2, rng).settle(Level(h, groups), parts, Blend(float(alpha)))[0]
    after = blend(parts)
    assert after > before
    for group, part in product(range(16), set(parts)):
        assert blend(np.where(np.arange(16) == group, part, parts)) < after + 1e-6


def test_without_the_blend_strict_modularity_is_stuck():
    h = planted(q={3: 0.5, 4: 0.5})
    search = Search(h, math.inf, 1, np.random.default_rng(0))
    assert not search.settle(search.nodes, np.arange(150, dtype=np.uint32), Blend(1.0))[0]


def test_kumars_weights_follow_the_formula():
    h = planted(30, max_degree=6)
    labels = np.arange(30) % 4
    counts = [np.bincount(labels[list(e)], minlength=4) for e in h.edges]
    expected = [(k.sum() + 4) / len(counts) * (1 / (k + 1)).sum() for k in counts]
    assert kumar_weights(h, labels) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["two_section", "incidence", "walks"])
def test_embeddings_separate_communities(method):
    h = planted(90, xi=0.1)
    x, y = embed(h, method, dim=8, walk_length=30, seed=1), np.array(h.vs["community"])
    assert KNeighborsClassifier(3).fit(x[::2], y[::2]).score(x[1::2], y[1::2]) > 0.9
