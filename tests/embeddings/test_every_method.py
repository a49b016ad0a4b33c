"""What all embedding methods promise about isolated nodes, weights and direction."""

from functools import partial

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import roc_auc_score

from mnc import embeddings
from mnc.embeddings._proximity import MEASURES

METHODS = {
    "lle": embeddings.lle,
    "laplacian_eigenmaps": embeddings.laplacian_eigenmaps,
    **{f"hope {measure}": partial(embeddings.hope, measure=measure) for measure in MEASURES},
    "deepwalk": embeddings.deepwalk,
    "node2vec": partial(embeddings.node2vec, q=0.5),
    **{f"line {order}": partial(embeddings.line, order=order) for order in (1, 2, "both")},
    "sdne": partial(embeddings.sdne, steps=60),
    "gcn": partial(embeddings.gcn, epochs=10),
    "graphsage": partial(embeddings.graphsage, epochs=10),
}
UNDIRECTED_ONLY = {
    "laplacian_eigenmaps",
    "hope adamic_adar",
    "line 1",
    "line both",
    "gcn",
    "graphsage",
}
STRUCTURAL = {"gcn", "graphsage"}
each_method = pytest.mark.parametrize("name", METHODS)


@each_method
def test_an_isolated_node_keeps_its_row_and_gets_a_notice(name, capsys):
    G = nx.Graph()
    G.add_nodes_from(["10", "z", "2", "b"])
    G.add_edges_from([("10", "2"), ("2", "b")])
    x = METHODS[name](G, dim=2, seed=1)
    assert x.index.tolist() == ["10", "z", "2", "b"]
    assert x.shape == (4, 2)
    assert np.isfinite(x).all(axis=None)
    assert x.any(axis=1).tolist()[:2] == [True, False]
    said = capsys.readouterr().err
    assert "'z'" in said
    assert "no information" in said


@pytest.mark.parametrize("name", [name for name in METHODS if name not in STRUCTURAL])
def test_groups_that_only_the_weights_show_are_found(name):
    g, groups = ig.Graph.Full(32), np.arange(32) % 4
    g.es["w"] = [1 if groups[u] == groups[v] else 0.02 for u, v in g.get_edgelist()]
    apart = pdist(groups[:, None]) > 0
    assert roc_auc_score(apart, pdist(METHODS[name](g, dim=4, weight="w", seed=1))) > 0.9
    assert roc_auc_score(apart, pdist(METHODS[name](g, dim=4, seed=1))) < 0.7


@pytest.mark.parametrize("name", sorted(STRUCTURAL))
def test_weights_tell_roles_apart(name):
    g = ig.Graph.Ring(8)
    g.es["w"] = [5] + [1] * 7
    assert pdist(METHODS[name](g, seed=1)).max() < 1e-9
    assert pdist(METHODS[name](g, weight="w", seed=1)).max() > 0.01


def five_edges():
    rows = [("a", "b", 100), ("b", "c", 1), ("c", "d", 100), ("d", "a", 1), ("a", "c", 1)]
    return ig.Graph.TupleList(rows, weights=True)


@each_method
def test_weights_count_unless_turned_off(name):
    g, bare = five_edges(), five_edges()
    # LINE scales each half to length 1, which leaves only the sign of a single column.
    embed = partial(METHODS[name], dim=4 if name == "line both" else 2, seed=1)
    del bare.es["weight"]
    assert embed(g).equals(embed(g, weight="weight"))
    assert embed(g, weight=None).equals(embed(bare))
    assert not embed(g).equals(embed(bare))


def test_the_two_heavy_edges_of_five_are_two_communities():
    g = five_edges()
    assert np.allclose(embeddings.proximity(g, "first_order"), nx.to_numpy_array(g.to_networkx()))
    assert embeddings.k_leiden(g, np.eye(4), seed=1).tolist() == [0, 0, 1, 1]


def test_the_candidates_add_up_the_weights_of_opposite_arcs():
    g, arcs = five_edges(), five_edges().as_directed()
    arcs.es["weight"] = [w / 2 for w in arcs.es["weight"]]
    ours, theirs = (embeddings.candidates(h, dims=[1], seed=1) for h in (arcs, g))
    assert len(ours) == 8
    assert all(np.allclose(ours[key], theirs[key]) for key in theirs)


@each_method
def test_direction_changes_the_result_or_is_dropped_with_a_notice(name, capsys):
    arcs = [(v, (v + step) % 12) for v in range(12) for step in (1, 3)] + [(0, 6), (0, 5)]
    g, turned = ig.Graph(arcs, directed=True), ig.Graph([*arcs[:-1], (5, 0)], directed=True)
    if name in UNDIRECTED_ONLY:
        plain = METHODS[name](g.as_undirected(), dim=4, seed=1)
        g.add_edge(1, 0)
        assert np.allclose(METHODS[name](g, dim=4, seed=1), plain)
        assert capsys.readouterr().err.count("directions are ignored") == 1
    else:
        one, other = (pdist(METHODS[name](h, dim=4, seed=1)) for h in (g, turned))
        assert not np.allclose(one, other, rtol=1e-3)
