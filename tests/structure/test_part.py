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


def test_a_part_of_a_lattice_is_a_patch_and_no_trail():
    part = mnc.structure.part(ig.Graph.Lattice([200, 200]), max_nodes=313)
    # The nodes within 12 steps of one: 2·12² + 2·12 + 1 of them, with 4·12² edges
    assert (part.vcount(), part.ecount()) == (313, 576)


def test_a_part_of_a_ring_has_the_size_asked_for():
    assert mnc.structure.part(ig.Graph.Ring(100_000), max_nodes=2000).vcount() == 2000


def test_a_part_of_a_sparse_graph_shows_its_hubs():
    with mnc.seeded(1):
        g = ig.Graph.Static_Power_Law(50_000, 200_000, 2.8)
    assert mnc.structure.part(g, max_nodes=600).maxdegree() >= 20
