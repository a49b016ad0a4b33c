"""The three ways to find a cover, against networkx and brute force."""

import itertools

import igraph as ig
import networkx as nx
import pytest

import mnc
from mnc import overlapping
from mnc.overlapping import cliques, edge_clusters, ego_splits
from mnc.overlapping._kernels import percolation


def unordered(cover):
    return set(map(frozenset, cover))


def graphs():
    for seed in range(4):
        yield nx.gnp_random_graph(30, 0.1 + 0.12 * seed, seed=seed)
        clustered = nx.powerlaw_cluster_graph(50, 2 + seed, 0.7, seed=seed)
        yield nx.relabel_nodes(clustered, lambda v: f"v{7 * v % 50}")


@pytest.mark.parametrize("k", [2, 3, 4, 5, 6])
def test_clique_percolation_matches_networkx(k, monkeypatch):
    monkeypatch.setattr(percolation, "CLIQUES_PER_CALL", 7)
    for G in graphs():
        found = overlapping.clique_percolation(G, k=k)
        assert unordered(found) == set(nx.community.k_clique_communities(G, k))
        assert list(map(len, found)) == sorted(map(len, found), reverse=True)


@pytest.mark.parametrize("k", [3, 20])
def test_a_huge_clique_is_not_taken_apart(k):
    assert overlapping.clique_percolation(ig.Graph.Full(400), k=k) == [set(range(400))]


@pytest.mark.parametrize(
    ("method", "module", "limit"),
    [
        (overlapping.clique_percolation, cliques, "MAX_CLIQUES"),
        (overlapping.ego_splitting, ego_splits, "MAX_CLIQUES"),
        (overlapping.edge_clustering, edge_clusters, "MAX_PAIRS"),
    ],
)
def test_a_graph_past_the_limit_is_refused(method, module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(mnc.InputError, match="weakest edges"):
        method(nx.gnp_random_graph(40, 0.6, seed=1))


def test_pruning_keeps_the_nodes_and_drops_bridges_and_leaves():
    g = mnc.communities.ring_of_cliques(10, 4) + 1
    g.add_edge(0, 40)
    pruned = overlapping.ecg_pruned(g, seed=1)
    assert pruned.degree() == [3] * 40 + [0]


def test_each_persona_is_a_component_among_the_neighbours():
    for G in graphs():
        split = overlapping.personas(G)
        found = [(p["owner"], frozenset(q["owner"] for q in p.neighbors())) for p in split.vs]
        circles = {(v, frozenset(c)) for v in G for c in nx.connected_components(G.subgraph(G[v]))}
        assert set(found) == circles
        assert (len(found), split.ecount()) == (len(circles), G.number_of_edges())


def test_label_propagation_splits_circles_that_one_edge_joins():
    g = ig.disjoint_union([ig.Graph.Full(8)] * 2) + 1
    g.add_edges([(0, 8), *((16, v) for v in range(16))])
    for split, count in [("components", 1), ("label_propagation", 2)]:
        assert overlapping.personas(g, split=split, seed=1).vs["owner"].count(16) == count


def test_personas_add_up_repeated_weights_and_drop_empty_ones():
    g = ig.Graph([(0, 1), (1, 0), (1, 2), (0, 2)], directed=True, edge_attrs={"w": [1, 2, 5, 0]})
    split = overlapping.personas(g, weight="w")
    assert (split.vs["owner"], split.es["weight"]) == ([0, 1, 1, 2], [3, 5])


def test_weights_steer_the_partition_of_the_personas():
    g = ig.Graph.Full(8)
    g.es["w"] = [100 if u % 2 == v % 2 else 1 for u, v in g.get_edgelist()]
    found = overlapping.ego_splitting(g, method="leiden", weight="w", seed=1)
    assert found == [{0, 2, 4, 6}, {1, 3, 5, 7}]


@pytest.mark.parametrize("method", ["label_propagation", "leiden", "ecg"])
def test_cliques_that_share_a_node_keep_sharing_it(method):
    blades = [{0, *range(start, start + 4)} for start in (1, 5, 9)]
    G = nx.Graph(pair for blade in blades for pair in itertools.combinations(blade, 2))
    assert unordered(overlapping.ego_splitting(G, method=method, seed=1)) == unordered(blades)
    assert overlapping.ego_splitting(G, method=method, min_size=6, seed=1) == []


def test_edge_clustering_matches_brute_force_on_the_line_graph():
    for G in itertools.islice(graphs(), 3):
        line, scores, covers = nx.line_graph(G), {}, {}
        outer = {(e, f): tuple(set(e) ^ set(f)) for e, f in line.edges}
        alike = {pair: next(nx.jaccard_coefficient(G, [ij]))[2] for pair, ij in outer.items()}
        for t in sorted({0, *alike.values()}):
            kept = nx.Graph(pair for pair in alike if alike[pair] > t)
            kept.add_nodes_from(line)
            parts = list(nx.connected_components(kept))
            scores[t] = nx.community.modularity(line, parts)
            covers[t] = {frozenset().union(*part) for part in parts if len(part) > 1}
        assert overlapping.edge_modularity(G).to_dict() == pytest.approx(scores)
        assert unordered(overlapping.edge_clustering(G)) == covers[max(scores, key=scores.get)]
        for t in list(covers)[::7]:
            assert unordered(overlapping.edge_clustering(G, threshold=t)) == covers[t]


def test_edge_clustering_finds_separate_cliques():
    g = ig.disjoint_union([ig.Graph.Full(3)] * 2)
    assert overlapping.edge_clustering(g) == [{0, 1, 2}, {3, 4, 5}]


def test_the_word_graph_keeps_words_that_look_like_values(real):
    words = real("words")
    assert {"TRUE", "FALSE", "NONE"} <= set(words.vs["name"])
    assert (words.vcount(), words.ecount(), min(words.es["weight"])) == (5017, 29266, 0.025)
