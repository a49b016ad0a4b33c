import igraph as ig

import mnc
from mnc.core.notices import collect_notices


def test_a_part_is_an_induced_connected_subgraph_of_the_largest_component():
    g = ig.Graph.Star(30) + ig.Graph.Lattice([20, 20])
    g.es["weight"] = range(g.ecount())
    with collect_notices() as said:
        part = mnc.structure.part(g, max_nodes=100, max_edges=120)
    names = part.vs["name"]
    assert min(names) >= 30
    assert part.is_connected()
    assert 60 < part.ecount() <= 120
    assert sorted(part.es["weight"]) == sorted(g.es.select(_within=names)["weight"])
    assert "430 nodes" in said[0]


def test_a_small_graph_is_its_own_part():
    with collect_notices() as said:
        assert mnc.structure.part(ig.Graph.Ring(5)).ecount() == 5
    assert not said
