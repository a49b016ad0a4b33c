"""GraphML, GEXF, GML, Pajek, Matrix Market and SIF, as other programs write them."""

import gc
from xml.etree import ElementTree

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy.io import mmwrite

import mnc

NAMES = ["007", "7", "NA", "Zoë", "R&D <1>", "New York", "C#", "&amp;", "alone"]


def example(directed):
    G = nx.DiGraph() if directed else nx.Graph()
    G.add_nodes_from(NAMES)
    rng = np.random.default_rng(0)
    for u, v in rng.integers(len(NAMES) - 1, size=(20, 2)):
        G.add_edge(NAMES[u], NAMES[v], weight=int(rng.integers(1, 9)) / 2)
    return G


def by_igraph(method):
    def write(G, path):
        g = ig.Graph.from_networkx(G, vertex_attr_hashable="name")
        getattr(g, method)(str(path))

    return write


WRITERS = {
    "networkx GraphML": nx.write_graphml,
    "networkx GEXF": nx.write_gexf,
    "networkx GML": nx.write_gml,
    "networkx Pajek": nx.write_pajek,
    "igraph GraphML": by_igraph("write_graphml"),
    "igraph GraphMLz": by_igraph("write_graphmlz"),
    "igraph GML": by_igraph("write_gml"),
    "igraph Pajek": by_igraph("write_pajek"),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("writer", WRITERS)
def test_what_the_libraries_write_comes_back_whatever_the_extension(
    writer, directed, tmp_path, weights
):
    G = example(directed)
    if "Pajek" in writer:  # Neither escapes the ampersand, which Pajek takes for an entity.
        G.remove_node("&amp;")
    WRITERS[writer](G, tmp_path / "graph.csv")
    g = mnc.read_graph(tmp_path / "graph.csv")
    pack = tuple if directed else frozenset
    assert (g.vs["name"], g.is_directed(), g["name"]) == (list(G), directed, "graph")
    assert weights(g) == {pack((u, v)): w for u, v, w in G.edges(data="weight")}


def test_an_edge_list_may_be_called_like_another_format(read):
    for name in ("actors.net", "x.gml", "x.graphml", "x.xlsx", "x.gz", "out.x", "x.mtx"):
        assert read("1 2 / 2 3", name=name).vs["name"] == ["1", "2", "3"]


def test_results_for_a_networkx_graph_go_by_its_own_nodes():
    G = nx.Graph([(3, 0), (3, 1), (3, 2), (2, 1)])
    degrees = mnc.centrality.table(G, ["degree"])["degree"]
    assert (degrees * 3 / degrees.max()).round(9).to_dict() == dict(G.degree)


GML = """Creator "x" / graph [ directed 1 / node [ id 1 ] node [ id 2 ] node [ id 5 ]
edge [ source 1 target 2 value 2 ] / edge [ source 1 target 2 value 3 ]
edge [ source 2 target 1 value 1 ] ]"""


def test_gml_with_a_repeated_edge_and_no_labels(read, weights):
    g = read(GML)
    assert (g.vs["name"], weights(g)) == (["1", "2", "5"], {("1", "2"): 5, ("2", "1"): 1})
    assert "1 repeated row" in g["said"]
    assert read(GML, repeats="keep").es["weight"] == [2, 3, 1]


def test_gml_from_gephi_has_text_ids_and_a_direction_on_each_edge(read, weights):
    g = read(
        """graph / [ / Creator Gephi / node / [ / id ann / label "Ann" / graphics [ x 1.0 y 2.0 ] ]
        node [ id "007" label "Bond [1]" age 40 ] / # a comment ] / node [ id 7 label 007 ]
        edge [ id e0 source "007" target ann directed 1 value 2.0 ]
        edge [ id e1 source 7 target ann directed 0 ] ]"""
    )
    assert weights(g) == {("007", "ann"): 2, ("7", "ann"): 1, ("ann", "7"): 1}
    assert (g.vs["label"], g.vs["age"]) == (["Ann", "Bond [1]", "007"], [None, 40, None])


def test_pajek_with_no_vertex_lines_and_an_empty_section(read):
    for text in ("*Arcs / *Edges / 1 2 0.5 / 2 3 2", "*edges /  / 1 2 .5 /  / 2 3 2 / *Arcs / "):
        g = read(f"*Vertices 4 / {text}")
        assert (g.is_directed(), g.vs["name"]) == (False, ["1", "2", "3", "4"])
        assert g.strength(weights="weight") == [0.5, 2.5, 2, 0]


@pytest.mark.parametrize(
    "edges",
    [
        "*Arcs / 1 2 / *Edges / 2 3 1 c Blue",
        "*Edges / 2 3 c Red / *Arcs / 1 2",
        "*Arcslist / 1 2 /  / 2 3 / 3 2",
        "*Matrix / 0 1 0 / 0 0 1 / 0 1 0",
        '*Arcs :1 "likes" / 1 2 / *Edgeslist :2 "knows" / 2 3',
        "*Arcs / 1 2 / 2 3 / 3 2 / *Partition p / *Vertices 3 / 1 / 1 / 2",
    ],
)
def test_pajek_sections(read, weights, edges):
    nodes = '% by hand / *Network n / *Vertices 3 / 1 "a a" 0.1 0.2 0.5 ic Red /  / 2 007'
    g = read(f"{nodes} / {edges}")
    assert weights(g) == {("a a", "007"): 1, ("007", "3"): 1, ("3", "007"): 1}


def test_pajek_keeps_equal_labels_apart_and_two_modes(read):
    g = read('*Vertices 3 1 / 1 "Oak" / 2 "Oak" / 3 "Elm" / *Edges / 1 2 / 1 3')
    assert (g.vs["name"], g.vs["label"]) == (["1", "2", "3"], ["Oak", "Oak", "Elm"])
    assert g.vs["type"] == [False, True, True]


GRAPHML = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="k" for="edge" attr.name="weight" attr.type="double"><default>2.5</default></key>
<graph edgedefault="undirected"><node id="p"/><node id="q"/><node id="r"/>
<edge source="p" target="q"><data key="k">4</data></edge><edge source="q" target="r"/>
</graph></graphml>"""
GEXF = """<gexf xmlns="http://gexf.net/1.3" version="1.3"><graph defaultedgetype="undirected">
<nodes><node id="0" label="Oak"/><node id="1" label="Oak"/><node id="2" label="Elm"/></nodes>
<edges><edge id="0" source="0" target="2" weight="3"/><edge id="1" source="1" target="2"/></edges>
</graph></gexf>"""


@pytest.mark.parametrize(
    "content",
    [
        GRAPHML,
        GRAPHML.replace('for="edge"', ""),
        GRAPHML.replace(' xmlns="http://graphml.graphdrawing.org/xmlns"', ""),
        '\n<?xml version="1.0"?><!-- c --><!DOCTYPE graphml SYSTEM "absent.dtd">' + GRAPHML,
        GRAPHML.encode("utf-16"),
    ],
)
def test_graphml_defaults(read, content):
    g = read(content)
    assert (g.vs["name"], g.es["weight"], g.is_directed()) == (["p", "q", "r"], [4, 2.5], False)


@pytest.mark.parametrize("version", ["gexf.net/1.3", "www.gexf.net/1.2draft", "gephi.org/gexf"])
def test_gexf_keeps_equal_labels_apart_and_fills_in_weights(read, version):
    g = read(GEXF.replace("gexf.net/1.3", version))
    assert (g.vs["name"], g.vs["label"]) == (["0", "1", "2"], ["Oak", "Oak", "Elm"])
    assert g.es["weight"] == [3, 1]


def test_labels_name_the_nodes_if_each_has_its_own(read):
    text = GEXF.replace("Oak", "Ash", 1)
    assert read(text).vs["name"] == ["Ash", "Oak", "Elm"]
    assert read(text, names="id").vs["name"] == read(text).vs["id"] == ["0", "1", "2"]
    with pytest.raises(mnc.InputError, match="same 'label'"):
        read(GEXF, names="label")


def test_gexf_from_gephi(read, weights):
    g = read(
        """<gexf xmlns:viz="http://gexf.net/1.3/viz"><graph defaultedgetype="directed">
        <attributes class="node"><attribute id="c" title="Class" type="integer"/>
        <attribute id="f" title="frog" type="boolean"><default>true</default></attribute>
        </attributes><nodes><node id="a" label="Ann"><attvalues><attvalue for="c" value="3"/>
        <attvalue for="f" value="false"/></attvalues><viz:position x="1.5" y="-2"/></node>
        <node id="b" label="Bob"/><node id="c" label="Cy"/></nodes><edges>
        <edge id="0" source="a" target="b" weight="2.0"/>
        <edge id="0" source="b" target="c" type="mutual"/></edges></graph></gexf>"""
    )
    assert weights(g) == {("a", "b"): 2, ("b", "c"): 1, ("c", "b"): 1}
    assert (g.vs["Class"], g.vs["frog"]) == ([3, None, None], [False, True, True])
    assert (g.vs["x"][0], g.vs["label"][0]) == (1.5, "Ann")


def test_graphml_from_yed_has_labels_in_its_drawing_and_nodes_in_groups(read, weights):
    def node(name, label, inside=""):
        drawing = f"<y:ShapeNode><y:NodeLabel>{label}<y:LabelModel/> / </y:NodeLabel></y:ShapeNode>"
        return f'<node id="{name}"><data key="d"/><data key="g">{drawing}</data>{inside}</node>'

    group = f'<graph edgedefault="directed" id="n1:">{node("n1::n0", "Bob")}</graph>'
    g = read(
        f"""<graphml xmlns:y="http://www.yworks.com/xml/graphml">
        <key for="node" id="g" yfiles.type="nodegraphics"/><key for="graphml" id="r"/>
        <key for="node" id="d" attr.name="description" attr.type="string"/>
        <graph edgedefault="directed">{node("n0", "Ann")}{node("n1", "Team", group)}
        <edge source="n0" target="n1::n0"/></graph><data key="r"><y:Resources/></data></graphml>"""
    )
    assert (set(g.vs["name"]), weights(g)) == ({"Ann", "Bob", "Team"}, {("Ann", "Bob"): 1})


def test_graphml_from_cytoscape_has_names_beside_its_ids(read):
    g = read(
        """<graphml><key id="name" for="node" attr.name="name" attr.type="string"/>
        <key id="name" for="edge" attr.name="name" attr.type="string"/>
        <key id="SUID" for="node" attr.name="SUID" attr.type="long"/><graph edgedefault="directed">
        <node id="61"><data key="name">TP53</data><data key="SUID">9007199254740993</data></node>
        <node id="62"><data key="name">MDM2</data></node>
        <edge source="61" target="62"><data key="name">TP53 (pp) MDM2</data></edge>
        </graph></graphml>"""
    )
    assert (g.vs["name"], g.vs["SUID"]) == (["TP53", "MDM2"], [2**53 + 1, None])


def test_deep_nesting_is_read_or_refused_without_recursion(read):
    deep = 20_000
    assert read(GRAPHML.replace("<graph ", "<a>" * deep + "</a>" * deep + "<graph ")).ecount() == 2
    assert read(GML.replace("id 5", "id 5 " + "a [ " * deep + "] " * deep)).vcount() == 3


def test_sif_has_the_kind_of_edge_between_the_names(read):
    g = read("a pp b c / b pd c / z", name="x.sif")
    assert (g.vs["name"], g.degree()) == (["a", "b", "c", "z"], [2, 2, 2, 0])
    for text in ("", "a b"):
        with pytest.raises(mnc.InputError, match="line 1"):
            read(text, name="x.sif")


def test_a_node_table_joins_any_format(read):
    g = read(GEXF, nodes="id,age / 9,5 / 2,6 / 0,7")
    assert (g.vs["name"], g.degree()) == (["9", "2", "0", "1"], [0, 2, 1, 1])
    assert (g.vs["label"], g.vs["age"]) == ([None, "Elm", "Oak", "Oak"], [5, 6, 7, None])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("dense", [False, True])
def test_matrix_market_from_scipy(tmp_path, weights, directed, dense):
    G = nx.convert_node_labels_to_integers(example(directed), 1)
    matrix = nx.to_scipy_sparse_array(G)
    mmwrite(tmp_path / "m.mtx", matrix.toarray() if dense else matrix)
    g = mnc.read_graph(tmp_path / "m.mtx")
    pack = tuple if directed else frozenset
    assert weights(g) == {pack((str(u), str(v))): w for u, v, w in G.edges(data="weight")}
    assert g.vs["name"] == list(map(str, G))


MTX = "%%MatrixMarket matrix coordinate real general / % c / 3 3 2"


def test_matrix_market_as_repositories_write_it(read):
    g = read("%MatrixMarket matrix coordinate pattern symmetric  / 3 3 1 / 2 1")
    assert (g.degree(), g.is_weighted(), g.is_directed()) == ([1, 1, 0], False, False)
    assert read(MTX.replace("t m", "t\xa0m") + " / 1 2 1 / 2 3 2").degree() == [1, 2, 1]
    assert read(MTX.replace("real", "integer") + " / 1 2 1.5 / 2 3 2").es["weight"] == [1.5, 2]
    assert read(MTX.replace("3 3", "2 3") + " / 1 1 1 / 2 3 1").degree() == [1, 1, 1, 0, 1]


BOMB = '<!DOCTYPE g [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]> / '


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GRAPHML[:-30], "line 4.*cut off"),
        (GRAPHML.replace(">4<", ">heavy<"), "line 4.*'heavy'"),
        (GRAPHML.replace(">4<", ">heavy<").replace("double", "string"), "line 4.*'heavy'"),
        (GRAPHML.replace(">4<", ">NaN<"), "line 4.*not a number"),
        (GRAPHML.replace(' target="r"', ""), "line 4.*no target"),
        (GRAPHML.replace("</graph>", "<hyperedge/></graph>"), "line 5.*read_hypergraph"),
        (GRAPHML.replace("</graph>", "</graph><graph/>"), "2 graphs"),
        (GRAPHML.replace("<graph ", "<a>" * 500 + "<graph "), "line 5.*mismatched tag"),
        (BOMB + GRAPHML.replace('"p"', '"&b;"'), "line 1.*entities"),
        (BOMB + GEXF, "line 1.*entities"),
        (GEXF.replace('"3"', '"3,5"'), "line 3.*'3,5'"),
        (GEXF.replace('id="2"', 'id="1"'), "line 2.*second node"),
        (GML[:-12], "line 6"),
        (GML.replace("value 3", "value heavy"), "line 5.*'heavy'"),
        (GML.replace("value 3", "value NaN"), "line 5.*not a number"),
        (GML.replace("source 2", "source 9"), "line 6"),
        (GML.replace("id 5", "id 2"), "line 3"),
        (GML + " / graph [ ]", "line 7.*second graph"),
        ("graph [ " + "a [ " * 500, "never closed"),
        ("*Vertices 3 / 1 a / 2 b", "no \\*Edges"),
        ("*Vertices 3 / *Edges / 1 2 /  / 1 4", "line 5"),
        ("*Vertices 3 / *Edges / 1 2 1 / 2 3 heavy", "line 4"),
        ("*Vertices 3 / *Edges / 1 2 1,5", "line 3"),
        ("*Vertices 3 / *Edges / 1 2 / 3", "line 4"),
        ("*Vertices 3 / *Matrix / 0 1 0 / 1 0", "line 2.*9 entries"),
        ("*Vertices 3 / *Edges / 1 2 / *Egdes / 2 3", "line 4.*Egdes"),
        ("*Vertices 9999999999 / *Edges", "limit"),
        (MTX + " / 1 2 1", "line 3.*declares 2 entries, and has 1"),
        (MTX + " / 1 2 1 / 2 3 1,5", "line 5"),
        (MTX + " / 1 2 1 / 2 4 1", "line 5"),
        (MTX + "000000000 / 1 2 1", "2,000,000,000 entries"),
        (MTX.replace("3 3", "9999999999 9999999999") + " / 1 2 1 / 2 1 1", "limit"),
        ('{"nodes": [], "ties": []}', "JSON with no list"),
        ("digraph G { / a -> b / }", "DOT"),
        ("<!DOCTYPE html><html>", "web page"),
        ('<?xml version="1.0"?><svg/>', "neither GraphML nor GEXF"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_broken_file_is_named_with_the_line_and_the_cause(read, text, words):
    with pytest.raises(mnc.InputError, match=f"^edges.txt.*{words}"):
        read(text)


@pytest.mark.parametrize("text", [GML, GRAPHML, GEXF, MTX + " / 1 2 1 / 2 3 2"], ids=len)
def test_a_file_cut_anywhere_after_its_start_is_refused(read, text):
    text = text.replace(" / ", "\n")
    for end in range(45, len(text) - 1, 7):
        with pytest.raises(mnc.InputError):
            read(text[:end])


@pytest.mark.parametrize("collecting", [True, False])
def test_reading_leaves_the_collector_as_it_was_and_keeps_no_xml(tmp_path, collecting):
    def elements():
        return sum(type(thing) is ElementTree.Element for thing in gc.get_objects())

    nx.write_graphml(example(False), path := tmp_path / "g.graphml")
    gc.collect()
    before = elements()
    (gc.enable if collecting else gc.disable)()
    try:
        mnc.read_graph(path)
        assert elements() == before
        with pytest.raises(ValueError, match="does not apply"):
            mnc.read_graph(path, sheet="Edges")
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
