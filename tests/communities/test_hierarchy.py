import itertools

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.communities import compare, hierarchy
from mnc.communities.hierarchies import topological_overlap

KARATE = mnc.datasets.load("karate")


@pytest.mark.parametrize(
    ("method", "weight"), [("ravasz", None), ("cnm", "weight"), ("girvan_newman", "weight")]
)
def test_every_cut_has_its_size_and_modularity_and_refines_the_last(method, weight):
    g = mnc.datasets.load("les-miserables") + 1
    g.vs[-1]["name"] = "nobody"
    if weight:
        g.add_edges([(0, 0), (10, 11)], {"weight": [3, 2]})
    tree, last = hierarchy(g, method, weight=weight, resolution=1.5, seed=1), [0] * 78
    assert tree.modularity.index.tolist() == list(range(2, 79))
    for clusters, score in tree.modularity.items():
        cut = tree.cut(clusters).tolist()
        assert len(set(cut)) == len(set(zip(cut, last, strict=True))) == clusters
        assert score == pytest.approx(g.modularity(cut, weight, resolution=1.5), abs=1e-12)
        last = cut
    assert tree.cut().nunique() == tree.modularity.idxmax()


def test_girvan_newman_and_cnm_match_networkx():
    G = nx.Graph(KARATE.to_networkx())
    tree = hierarchy(KARATE, "girvan_newman")
    for parts in itertools.islice(nx.community.girvan_newman(G), 6):
        assert compare(G, tree.cut(len(parts)), parts)["ari"] == 1
    greedy = nx.community.greedy_modularity_communities(G)
    assert compare(G, hierarchy(KARATE, "cnm").cut(), greedy)["ari"] == 1


def test_topological_overlap_follows_the_formula():
    overlap, near = topological_overlap(KARATE).toarray(), list(map(set, KARATE.get_adjlist()))
    for u, v in itertools.combinations(range(34), 2):
        top = len(near[u] & near[v]) + (v in near[u])
        bottom = min(len(near[u]), len(near[v])) + (v not in near[u])
        assert overlap[u, v] == pytest.approx(top / bottom)


@pytest.mark.parametrize("seed", range(3))
def test_ravasz_always_merges_the_most_similar_groups(seed):
    overlap = topological_overlap(KARATE).toarray()
    overlap += overlap.T
    groups, tree = {v: [v] for v in range(34)}, hierarchy(KARATE, "ravasz", seed=seed)
    for step, (a, b) in enumerate(tree.merges):
        best = max(overlap[np.ix_(*p)].mean() for p in itertools.combinations(groups.values(), 2))
        assert overlap[np.ix_(groups[a], groups[b])].mean() == pytest.approx(best)
        groups[34 + step] = groups.pop(a) + groups.pop(b)
    assert tree.cut(2).tolist() == KARATE.vs["community"]


def test_components_never_merge():
    tree = hierarchy(ig.Graph.Full(3) + ig.Graph.Full(3), "ravasz")
    with pytest.raises(mnc.InputError, match="2 components"):
        tree.cut(1)
