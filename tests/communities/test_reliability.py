import igraph as ig
import networkx as nx
import pytest

import mnc
from mnc.communities import _reliability, reliability, ring_of_cliques
from mnc.core.notices import collect_notices


def test_planted_communities_pass_and_noise_does_not():
    planted = reliability(ring_of_cliques(6, 8), seed=1)
    assert planted.index.tolist() == ["ecg", "leiden", "infomap"]
    assert planted[["communities", "weak", "agreement"]].values.tolist() == [[6, 6, 1]] * 3
    assert planted["modularity"].tolist() == pytest.approx([28 / 29 - 1 / 6] * 3)
    assert (planted["random_modularity"] < 0.4).all()
    noise = reliability(nx.gnm_random_graph(300, 1500, seed=1), "leiden", seed=1).loc["leiden"]
    assert noise["agreement"] < 0.5
    assert noise["modularity"] == pytest.approx(noise["random_modularity"], abs=0.03)


def test_the_weights_of_arcs_add_up_and_loops_and_isolated_nodes_do_not_count():
    g = ig.Graph(7, [(0, 1), (1, 0), (1, 2), (2, 3), (3, 0), (0, 0), (4, 5)], directed=True)
    g.es["strength"] = [4, 5, 1, 9, 1, 50, 0]
    with collect_notices() as notices:
        row = reliability(g, "leiden", weight="strength", seed=1).loc["leiden"]
    assert row["communities"] == 2
    assert row["modularity"] == pytest.approx(18 / 20 - 1 / 2)
    assert notices[-1] == "Left out 3 isolated nodes."


def test_a_slow_method_is_left_out_unless_it_is_asked_for(monkeypatch):
    monkeypatch.setitem(_reliability.AFFORDABLE_EDGES, "infomap", 10)
    with collect_notices() as notices:
        assert "infomap" not in reliability(ring_of_cliques(4), seed=1).index
    assert "Left out infomap" in notices[0]
    assert reliability(ring_of_cliques(4), ["infomap"], seed=1).index.tolist() == ["infomap"]


def test_bad_input_is_refused():
    with pytest.raises(mnc.InputError, match="none between two nodes"):
        reliability(ig.Graph([(0, 0)]))
    with pytest.raises(mnc.InputError, match="Did you mean 'leiden'"):
        reliability(ring_of_cliques(4), ["Leiden"])


def test_repeated_edges_count_alike_in_every_interface():
    g = ig.Graph([(0, 1)] * 9 + [(2, 3)] * 9 + [(1, 2), (3, 0), (0, 2)])
    expected = g.modularity([0, 0, 1, 1])
    assert mnc.communities.modularity(g, mnc.communities.detect(g, seed=1)) == pytest.approx(
        expected
    )
    assert mnc.communities.reliability(g, "leiden", seed=1).modularity.item() == pytest.approx(
        expected
    )
    assert f"{expected:.3g}" in repr(mnc.explore.louvain_levels(g))
