"""Adjacency matrices as text, and what pandas, SciPy and NumPy hold."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import mnc

AB, BC = frozenset("ab"), frozenset("bc")


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c,z / a,0,1.5,0,0 / b,1.5,0,2,0 / c,0,2,0,0 / z,0,0,0,0",
        "name;a;b;c;z / a;;1,5;; / b;1,5;;2; / c;;2;; / z;;;;",
        "from/to,a,b,c,z / a,-,1.5,0,0 / b,1.5,-,2,0 / c,0,2,-,0 / z,0,0,0,-",
        "Who knows whom /  / ,z,c,b,a / a,0,0,1.5,0 / b,0,2,0,1.5 / c,0,0,2,0 / z,0,0,0,0",
        '"a" "b" "c" "z" / "a" 0 1.5 0 0 / "b" 1.5 0 2 0 / "c" 0 2 0 0 / "z" 0 0 0 0',
        "   a b c z / a 0 1.5 0 0 / b 1.5 0 2 0 / c 0 2 0 0 / z 0 0 0 0",
        "a,b,c,z / 0,1.5,0,0 / 1.5,0,2,0 / 0,2,0,0 / 0,0,0,0",
        ",A,B,C,Z,Notes / a,0,1.5,0,0,ok / b,1.5,0,2,0, / c,0,2,0,0, / z,0,0,0,0,new",
        "a,b,c,z, / 0,1.5,0,0,a / 1.5,0,2,0,b / 0,2,0,0,c / 0,0,0,0,z",
        ",a,b,c,z / a,0 / b,1.5,0 / c,0,2,0 / z,0,0,0,0",
        ",a,b,c,z / a,,1.5,0,0 / b,,,2,0 / c,,,,0 / z,,,,",
    ],
)
def test_every_layout_gives_the_same_graph(read, weights, text):
    g = read(text)
    assert (g.vs["name"], weights(g)) == (["a", "b", "c", "z"], {AB: 1.5, BC: 2})


@pytest.mark.parametrize("n", [2, 3, 4, 5, 30])
@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("name", [str, "00{}".format, "n {}".format])
def test_text_excel_and_pandas_agree_with_networkx(tmp_path, weights, n, directed, name):
    G = nx.gnp_random_graph(n, 0.4, seed=n, directed=directed)
    G.add_edge(1, 0, weight=2.5)
    G.add_edge(1, 1, weight=3)
    G = nx.relabel_nodes(G, name)
    frame = nx.to_pandas_adjacency(G)
    frame.to_csv(tmp_path / "m.csv")
    frame.to_excel(tmp_path / "m.xlsx")
    pack = tuple if directed else frozenset
    for source in (frame, tmp_path / "m.csv", tmp_path / "m.xlsx"):
        g = mnc.read_graph(source)
        assert g.vs["name"] == list(G)
        assert weights(g) == {pack((u, v)): w for u, v, w in G.edges(data="weight", default=1)}


def test_direction_can_be_overridden(read, weights):
    assert weights(read(",a,b / a,0,2 / b,2,0", directed=True)) == {("a", "b"): 2, ("b", "a"): 2}
    assert weights(read(",a,b / a,0,2 / b,3,0", directed=False)) == {AB: 5}
    assert weights(read(",a,b / a,0,2 / b,0,0")) == {("a", "b"): 2}


def test_the_titles_that_r_makes_of_names(read):
    g = read('"","New.York","X7" / "New York",0,1 / "7",1,0')
    assert (g.vs["name"], g.ecount(), g.is_weighted()) == (["New York", "7"], 1, False)


def test_nodes_may_be_called_like_titles(read, weights):
    g = read(",source,a,target / source,0,2,0 / a,0,0,3 / target,0,0,0")
    assert weights(g) == {("source", "a"): 2, ("a", "target"): 3}


def test_the_titles_that_r_makes_up(read):
    assert read('"","V1","V2","V3" / "1",0,1,0 / "2",1,0,1 / "3",0,1,0').degree() == [1, 2, 1]


def test_a_matrix_without_names(read):
    assert read("0 1 0 0 / 1 0 1 0 / 0 1 0 0 / 0 0 0 0").degree() == [1, 2, 1, 0]
    assert read("0,1,1 / 1,0,0 / 1,0,0", format="matrix").degree() == [2, 1, 1]
    assert read("0,1,1 / 1,2,0 / 2,3,0", format="edges").vcount() == 4


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 / 2 3 1 / 3 1 2",
        "0 1 2 / 1 2 5 / 2 3 1 / 3 0 4",
        "source,target,weight / 0,1,2 / 1,2,3 / 2,0,1",
        ",0,1 / 0,5,6 / 1,6,7 / 2,7,5",
        ",left,right / 0,5,6 / 1,6,7 / 2,7,5",
        "1 2 1 50 / 2 3 1 60 / 3 4 1 70 / 4 1 1 80",
    ],
)
def test_a_square_edge_list_is_no_matrix(read, text):
    g = read(text)
    assert g.degree() == [2] * g.vcount()
    assert "matrix" not in g["said"]


def test_people_by_events(read):
    text = ",gala,fair / Ann,1,0 / Bob,1,1 / Cy,0,0"
    with pytest.raises(mnc.InputError, match="format='matrix'"):
        read(text)
    g = read(text, format="matrix")
    assert (g.vs["name"], g.degree()) == (["Ann", "Bob", "Cy", "gala", "fair"], [1, 2, 0, 2, 1])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",a,b,c / a,0,1,0 / b,1,0,1", "line 1.*'c' has a column.*no row"),
        (",a,b,c / a,0,1,0 / b,1,0,1 / d,0,1,0", "line 4.*'d' has a row"),
        (",a,b,c / a,0,1,0 / b,1,0,1 / c,0,1", "line 4.*shorter"),
        (",a,b,c / a,0,1,0 / b,1,0,1,1 / c,0,1,0", "line"),
        (",a,b,c / a,0,1,0 / b,1,0,lots / c,0,1,0", "line 3.*'lots'"),
        (",a,b,b / a,0,1,0 / b,1,0,1 / b,0,1,0", "repeated"),
        (",a,b,Total / a,0,1,1 / b,1,0,1 / Total,1,1,2", "totals"),
        ("0 1 0 0 1 / 1 0 1 0 0 / 0 1 0 1 0", "format="),
    ],
)
def test_a_broken_matrix(read, text, words):
    with pytest.raises(mnc.InputError, match=words):
        read(text)


def test_a_frame_of_edges_keeps_its_values_and_is_left_alone():
    frame = pd.DataFrame(
        {"code": ["12", "007"], "to": [2.0, 3.0], "from": [1, 2], "weight": [0.1, 2]}, index=[7, 7]
    )
    before = frame.copy()
    nodes = pd.DataFrame({"tags": [["x"], [], ["y"], None]}, index=[9, 3, 2, 1])
    g = mnc.read_graph(frame, directed=True, nodes=nodes)
    assert (g.vs["name"], g.get_edgelist()) == (["9", "3", "2", "1"], [(3, 2), (2, 1)])
    assert (g.es["weight"], g.es["code"], g.vs["tags"][0]) == ([0.1, 2], ["12", "007"], ["x"])
    assert frame.equals(before)


def test_what_pandas_makes_of_a_log(weights):
    log = pd.DataFrame({"sender": ["a", "a", "b"], "recipient": ["b", "b", "c"]})
    expected = {("a", "b"): 2, ("b", "c"): 1}
    assert weights(mnc.read_graph(log.groupby(["sender", "recipient"]).size(), True)) == expected
    assert weights(mnc.read_graph(log.value_counts(), True)) == expected
    assert weights(mnc.read_graph(pd.crosstab(log["sender"], log["recipient"]))) == expected
    assert weights(mnc.read_graph([("a", "b", 2), ("b", "c", 1)], True)) == expected


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.coo_matrix, np.array, pd.DataFrame])
def test_a_matrix_in_memory(weights, kind):
    g = mnc.read_graph(kind(np.array([[0, 2, 0], [0, 0, 0], [0, 0, 0]])))
    assert (g.vs["name"], weights(g)) == (["0", "1", "2"], {("0", "1"): 2})


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (pd.DataFrame(), "two columns"),
        (pd.DataFrame({"a": ["x", None], "b": ["y", "z"]}), "row 1.*two names"),
        (pd.DataFrame({"a": ["x"], "b": ["y"], "weight": [np.nan]}), "row 0.*not a number"),
        (np.array([[0, np.nan], [1, 0]]), "holds nan"),
        (np.zeros(3), "two dimensions"),
        (sparse.eye_array(2, dtype=complex), "real numbers"),
        (nx.Graph(), "not Graph"),
    ],
)
def test_bad_data_in_memory(data, words):
    with pytest.raises(mnc.InputError, match=words):
        mnc.read_graph(data)
