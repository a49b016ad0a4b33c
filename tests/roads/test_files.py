import html
import re

import igraph as ig
import networkx as nx
import pytest

import mnc
from mnc.core.notices import collect_notices

ROADS = "from,to,w,speed\n1,2,500,50\n2,1,500,50\n2,3,1500,90\n"
NODES = "id,lat,lon\n1,39.5,-119.8\n2,39.51,-119.8\n3,39.52,-119.79\n"


def from_tables(folder, roads=ROADS, nodes=NODES, **options):
    (folder / "roads.csv").write_text(roads)
    (folder / "nodes.csv").write_text(nodes)
    return mnc.roads.read(folder / "roads.csv", nodes=folder / "nodes.csv", **options)


@pytest.mark.parametrize(
    ("roads", "nodes"),
    [
        (ROADS, NODES),
        (
            "My town\n\nFrom;To;Length (km);Speed km/h\n1;2;0,5;50\n\n2;1;0,5;50\n2;3;1,5;90\n",
            "ID;Longitude;Latitude\n1;-119,8;39,5\n2;-119,8;39,51\n3;-119,79;39,52\n",
        ),
        (
            "u,v,key,maxspeed,length\n1,2,0,50 km/h,500\n2,1,0,,500\n2,3,0,90,1500\n",
            NODES.replace("id,lat,lon", "osmid,y,x"),
        ),
    ],
)
def test_tables_as_people_save_them(tmp_path, roads, nodes):
    g = from_tables(tmp_path, roads, nodes, default_speed=50)
    assert (g.vs["name"], g.get_edgelist()) == (["1", "2", "3"], [(0, 1), (1, 0), (1, 2)])
    assert (g.es["time"], g.es["highway"]) == ([36, 36, 60], [False, False, True])
    assert (g.vs["lat"], g.vs["lon"][2]) == ([39.5, 39.51, 39.52], -119.79)


def test_a_column_called_weight_holds_the_lengths(tmp_path):
    assert from_tables(tmp_path, ROADS.replace("w,", "weight,")).es["length"] == [500, 500, 1500]


def test_miles_and_roads_listed_once(tmp_path):
    roads = "from,to,length_miles,speed_mph\n1,2,1,60\n2,3,1,30\n"
    with collect_notices() as said:
        assert from_tables(tmp_path, roads).es["time"] == pytest.approx([60, 120])
    assert "directed=False" in said[0]
    assert from_tables(tmp_path, roads, directed=False).is_connected("strong")


@pytest.mark.parametrize(
    ("roads", "nodes", "words"),
    [
        (ROADS.replace("w,", "size,"), NODES, "no column titled 'length'"),
        (ROADS.replace("1500", "far"), NODES, "from '2' to '3' has the length 'far'"),
        (ROADS.replace("1500", "-3"), NODES, "has the length"),
        (ROADS.replace("90", "0"), NODES, "has the speed '0'"),
        (ROADS, NODES.replace("lat,lon", "lon,lat"), "swapped"),
        (ROADS, NODES.replace("3,39.52,-119.79\n", ""), "no position for node '3'"),
        (ROADS, NODES.replace("lat,lon", "a,b"), "no positions"),
        ("from,to,w,speed\n", NODES, "no roads"),
    ],
)
def test_bad_tables_name_the_cause(tmp_path, roads, nodes, words):
    with pytest.raises(mnc.InputError, match=words):
        from_tables(tmp_path, roads, nodes)


def save_like_osmnx(path, scale=1):
    """osmnx.save_graphml turns every value into text, lists too, and lets networkx write."""
    G = nx.MultiDiGraph(crs="epsg:4326")
    for v in (1, 2, 3):
        G.add_node(9_000_000_000 + v, x=str(scale * (18 + v / 100)), y=str(scale * 54.4))
    for u, v, road in [
        (1, 2, {"highway": "residential", "maxspeed": "30 mph", "name": "Długa"}),
        (1, 2, {"highway": "residential"}),
        (2, 3, {"highway": ["motorway", "trunk"], "maxspeed": ["100", "120"]}),
        (3, 1, {"highway": "service", "maxspeed": "signals", "length": 0.0}),
        (3, 3, {"highway": "primary", "maxspeed": "130"}),
    ]:
        texts = {key: str(value) for key, value in ({"length": 100.5} | road).items()}
        G.add_edge(9_000_000_000 + u, 9_000_000_000 + v, **texts)
    nx.write_graphml(G, path)
    return path


@pytest.mark.filterwarnings("error")
def test_graphml_from_osmnx(tmp_path):
    with collect_notices() as said:
        g = mnc.roads.read(save_like_osmnx(tmp_path / "Sopot.GraphML"))
    assert (g["name"], g.vs["name"][0], g.vs["lon"][0]) == ("Sopot", "9000000001", 18.01)
    assert g.es["speed"] == pytest.approx([48.28032, 48.28032, 110, 40, 130])
    assert g.es["highway"] == [False, False, True, False, False]
    assert g.es["street"][:2] == ["Długa", ""]
    assert all(words in said[0] for words in ["length 0", "same class", "40 km/h"])
    assert mnc.roads.traffic(g, length="time").arcs.tolist() == [1.5, 1.5, 3, 3, 0]
    assert mnc.explore.road_traffic(g).result.after.cut_off == 3


def test_a_projected_town_has_no_web_map(tmp_path):
    g = mnc.roads.read(save_like_osmnx(tmp_path / "utm.graphml", scale=10_000))
    assert g.vs["y"] == [544_000] * 3
    with pytest.raises(mnc.InputError, match="not projected"):
        mnc.roads.save_map(g, tmp_path / "map.html")


def test_a_broken_or_missing_graphml_file(tmp_path):
    path = save_like_osmnx(tmp_path / "town.graphml")
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(mnc.InputError, match="broken or cut off"):
        mnc.roads.read(path)
    with pytest.raises(mnc.InputError, match="Check the path"):
        mnc.roads.read(tmp_path / "other.graphml")


def test_the_map_never_replaces_a_file(tmp_path, monkeypatch):
    g = from_tables(tmp_path)
    monkeypatch.chdir(tmp_path)
    (mine := tmp_path / "roads-map.html").write_text("my work")
    page = mnc.roads.save_map(g)
    written = page.read_text(encoding="utf-8")
    assert (page.name, mnc.roads.save_map(g)) == ("roads-map-2.html", page)
    g.es[0]["speed"] = 30
    assert mnc.roads.save_map(g).name == "roads-map-3.html"
    assert (mine.read_text(), page.read_text(encoding="utf-8")) == ("my work", written)
    assert "openstreetmap.org/copyright" in written
    assert "[[-119.8, 39.5], [-119.8, 39.51]]" in written  # GeoJSON has longitude first.


def test_names_on_the_map_stay_text(tmp_path, monkeypatch):
    street = '<b>O\'Neil & "Sons"</b> {{ 6 * 7 }} `${x}` \\'
    G = nx.MultiDiGraph([("<i>", (1, 2), {"street": street})], name="../<Town>")
    nx.set_node_attributes(G, 10.0, "lon")
    nx.set_node_attributes(G, {"<i>": 50.0, (1, 2): 50.1}, "lat")
    monkeypatch.chdir(tmp_path)
    page = mnc.roads.save_map(G)
    written = page.read_text(encoding="utf-8")
    # Leaflet must get the text as it is: a second escape would show the entities.
    assert re.findall(r"bindTooltip\(([^,]*)", written) == ["road.properties.html"]
    text = re.search(r'"html": "(.*?)"', written)[1]
    text = text.replace(r"\u0026", "&")
    assert not set(text) & set("<>{}`'\\")
    assert html.unescape(text) == f"{street}, <i> → (1, 2)"
    assert page.resolve() == tmp_path.resolve() / "town-map.html"


@pytest.mark.parametrize("graph", ["roads.csv", ig.Graph(), ig.Graph.Ring(3)])
def test_what_is_no_town_gets_no_map(tmp_path, graph):
    with pytest.raises(mnc.InputError):
        mnc.roads.save_map(graph, tmp_path / "map.html")
    assert not list(tmp_path.iterdir())
