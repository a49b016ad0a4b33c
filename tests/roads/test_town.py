import igraph as ig
import networkx as nx
import pytest

import mnc
from mnc.roads import as_town, district


def streets():
    G = nx.grid_2d_graph(5, 5)
    for (east, north), node in G.nodes.items():
        node.update(lon=10 + east / 100, lat=60 + north / 100)
    nx.set_edge_attributes(G, 500, "length")
    nx.set_edge_attributes(G, 36, "speed")
    return G


def test_a_district_measures_distance_on_the_ground():
    # At 60° north, a degree of longitude is half as long as one of latitude.
    part = district(streets(), nodes=3, centre=(10.01, 60.03))
    assert part.vs["name"] == [(0, 3), (1, 3), (2, 3)]
    assert (part.ecount(), part["name"]) == (2, "your graph, a district")
    assert district(streets()).vcount() == 25
    with pytest.raises(mnc.InputError, match="on the map"):
        district(streets(), nodes=3, centre=(60.03, 10.01))


def test_a_town_gets_times_and_the_original_stays():
    g = ig.Graph.from_networkx(streets())
    town = as_town(g)
    assert (set(town.es["time"]), set(town.es["highway"])) == ({50}, {False})
    assert "time" not in g.es.attributes()


@pytest.mark.parametrize(
    ("part", "name", "value", "message"),
    [
        ("vs", "lat", None, "coordinates"),
        ("vs", "lon", "east", "coordinates"),
        ("es", "speed", 0, "'speed' in km/h"),
        ("es", "length", None, "'length' has missing"),
    ],
)
def test_a_graph_that_is_no_town_is_refused(part, name, value, message):
    g = ig.Graph.from_networkx(streets())
    getattr(g, part)[3][name] = value
    with pytest.raises(mnc.InputError, match=message):
        as_town(g)
    with pytest.raises(mnc.InputError, match=r"coordinates.*mnc\.roads\.read"):
        district(ig.Graph.Ring(5))
