import igraph as ig
import networkx as nx
import pytest

import mnc
from mnc.core.notices import collect_notices


def test_each_model_keeps_what_it_promises_of_the_largest_component():
    club = nx.karate_club_graph()
    with collect_notices() as said:
        graphs = mnc.models.matched(nx.DiGraph(nx.disjoint_union(club, nx.path_graph(3))), seed=1)
    degrees = [degree for _, degree in club.degree()]
    assert [(g.vcount(), g.ecount()) for g in graphs.values()] == [(34, 78)] * 5
    assert [name for name, g in graphs.items() if g.degree() == degrees] == [
        "real",
        "pairing",
        "Viger–Latapy",
    ]
    assert graphs["Viger–Latapy"].is_simple()
    assert graphs["Viger–Latapy"].is_connected()
    assert "34 of 37 nodes" in said[-1]


def test_an_unknown_model_is_refused():
    with pytest.raises(mnc.InputError, match="Chung-Lu"):
        mnc.models.matched(nx.path_graph(3), "chung_lu")


def test_the_real_graph_is_as_unweighted_as_its_models():
    g = ig.Graph.Famous("Zachary")
    g.es["weight"] = range(1, 79)
    assert not any(h.is_weighted() for h in mnc.models.matched(g, seed=1).values())
    assert g.is_weighted()
