"""The Hypergraph class, its conversions, and what must never be lost in silence."""

import json
import math

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import xgi

import mnc
from mnc.core.notices import collect_notices
from mnc.hypergraphs import modularity, two_section

AWKWARD = ["abc", "cba", "cd", "de", "e", "f"]
HALVES = [set("abc"), set("def")]


def pair_weights(g):
    return {"".join(g.vs[e.tuple]["name"]): e["weight"] for e in g.es}


@pytest.fixture(params=["list", "weights", "text file", "HIF file", "xgi"])
def awkward(request, tmp_path):
    h, path = mnc.Hypergraph(AWKWARD), tmp_path / "edges"
    if request.param == "weights":
        return mnc.Hypergraph(AWKWARD[1:], weights=[2, 1, 1, 1, 1])
    if request.param == "xgi":
        return mnc.Hypergraph.from_xgi(h.to_xgi())
    if request.param == "list":
        return h
    text = "\n".join(map(",".join, AWKWARD))
    path.write_text(text if request.param == "text file" else json.dumps(h.to_hif()))
    with collect_notices() as said:
        h = mnc.read_hypergraph(path)
    assert "Kept 1 repeated hyperedge and 2 singleton hyperedges" in said[0]
    return h


def test_repeats_singletons_and_lone_nodes_stay(awkward):
    assert awkward.nodes == tuple("abcdef")
    assert awkward.strength().tolist() == [2, 2, 3, 2, 2, 1]
    assert awkward.degree()["e"] == 2
    g = two_section(awkward, keep="total")
    assert g.degree("f") == 0
    third = pytest.approx(2 / 3)
    assert pair_weights(g) == {"ab": third, "ac": third, "bc": third, "cd": 1, "de": 1}
    assert two_section(awkward).es["weight"] == [1] * 5
    assert modularity(awkward, HALVES, tau=math.inf) == pytest.approx(11 / 40)
    assert modularity(awkward, HALVES, tau=0) == pytest.approx(-1 / 25)


def test_losing_the_repeat_would_show():
    h = mnc.Hypergraph(AWKWARD).merged()
    assert h.weights.tolist() == [2, 1, 1, 1, 1]
    assert modularity(h.unweighted(), HALVES, tau=math.inf) == pytest.approx(5 / 21)
    assert modularity(h.unweighted(), HALVES, tau=0) == pytest.approx(-1 / 147)


def test_a_node_listed_twice_counts_once_with_a_notice():
    with collect_notices() as said:
        assert mnc.Hypergraph([[1, 2, 1]]).sizes.tolist() == [2]
    assert "1 repeat" in said[0]


def full():
    h = mnc.Hypergraph(
        [["b", 7], ["b", "c", 7], [], ["c"]], [2.5, 1, 1, 3], nodes=["z", "c", 7, "b"]
    )
    h.vs["group"], h["name"] = np.array([0, 1, 1, 2]), "Full"
    return h


@pytest.mark.parametrize(
    "there_and_back",
    [
        lambda h: h.copy(),
        lambda h: mnc.Hypergraph.from_hif(json.loads(json.dumps(h.to_hif()))),
        lambda h: mnc.Hypergraph.from_xgi(h.to_xgi()),
    ],
)
def test_conversions_lose_nothing(there_and_back):
    h, back = full(), there_and_back(full())
    assert (back.nodes, back.edges, back["name"]) == (h.nodes, h.edges, "Full")
    assert (back.weights.tolist(), back.vs["group"]) == ([2.5, 1, 1, 3], [0, 1, 1, 2])


def test_xgi_and_mnc_read_each_others_hif(tmp_path):
    theirs = xgi.from_hif_dict(full().to_hif())
    assert [theirs.edges.members(e) for e in range(4)] == list(full().edges)
    assert (theirs.edges[0]["weight"], theirs.nodes["z"]) == (2.5, {"group": 0})
    xgi.write_hif(theirs, tmp_path / "h.json")
    back = mnc.read_hypergraph(tmp_path / "h.json")
    assert back.strength().to_dict() == full().strength().to_dict()


def test_hif_says_what_it_cannot_hold():
    document = {
        "network-type": "directed",
        "edges": [{"edge": "e", "attrs": {"year": 1}}],
        "incidences": [{"edge": "e", "node": 1, "direction": "head", "weight": 2}],
    }
    with collect_notices() as said:
        assert mnc.Hypergraph.from_hif(document).edges == ({1},)
    assert all(word in said[0] for word in ("year", "direction", "weight"))


def test_dual_star_and_select():
    h = full()
    assert (h.dual().incidence() != h.incidence().T).nnz == 0
    assert h.dual().edges == (set(), {1, 3}, {0, 1}, {0, 1})
    assert (h.star("b").nodes, h.star("b").weights.tolist()) == (("c", 7, "b"), [2.5, 1])
    assert (h.star("z").nodes, h.star("z").edges) == (("z",), ())
    part = h.select([1, 0], nodes=[False, True, False, True])
    assert (part.edges, part.vs["group"]) == (({"b", "c"}, {"b"}), [1, 2])
    assert h.dual().select(nodes=[1, 3]).nodes == (1, 3)


def test_a_copy_has_its_own_attributes_and_the_structure_is_fixed():
    h = full()
    other = h.copy()
    other["name"], other.vs["group"] = "Other", 5
    assert (h["name"], h.vs["group"]) == ("Full", [0, 1, 1, 2])
    with pytest.raises(ValueError, match="read-only"):
        h.weights[0] = 9


@pytest.mark.parametrize("graph", [ig.Graph.Famous("Zachary"), nx.karate_club_graph()])
def test_a_graph_is_a_hypergraph(graph):
    assert mnc.hypergraphs.summary(graph)[["nodes", "hyperedges"]].tolist() == [34, 78]


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        (["edges.txt"], {}, "read_hypergraph"),
        ([[1, 2]], {}, "no collection"),
        ([["Ann,Bob"]], {}, "no collection"),
        ([[["a", float("nan")]]], {}, "missing"),
        ([[[["a"]]]], {}, "Node names"),
        ([["ab"], [1, 2]], {}, "one positive number for each"),
        ([["ab"], [0]], {}, "positive"),
        ([["ab"], [-1]], {}, "negative"),
        ([["ab"]], {"nodes": "a"}, "holds 'b'"),
        ([["ab"]], {"nodes": "aab"}, "twice"),
    ],
)
def test_nonsense_is_refused(arguments, options, words):
    with pytest.raises(mnc.InputError, match=words):
        mnc.Hypergraph(*arguments, **options)


@pytest.mark.parametrize("edges_as", [dict, pd.Series])
@pytest.mark.parametrize("weights_as", [dict, pd.Series])
def test_weights_are_matched_by_key(edges_as, weights_as):
    edges = edges_as({"x": "ab", "y": "bc"})
    assert mnc.Hypergraph(edges, weights_as({"y": 5, "x": 1})).weights.tolist() == [1, 5]
    with pytest.raises(mnc.InputError, match="no value for the hyperedge 'x'"):
        mnc.Hypergraph(edges, weights_as({"y": 5, "z": 1}))


def test_a_mask_of_nodes_is_matched_by_name():
    h = mnc.Hypergraph(["ab", "ac", "ad", "bc"])
    assert h.select(nodes=h.degree().sort_values() > 1).nodes == ("a", "b", "c")


def test_a_flat_list_of_names_is_not_cut_into_letters():
    with pytest.raises(mnc.InputError, match="'Alice' is no collection"):
        mnc.Hypergraph(["Alice", "Mary"])
    assert mnc.Hypergraph(["A", "AB", "ab", "12"]).sizes.tolist() == [1, 2, 2, 2]


FIVE_EDGES = [("a", "b", 100), ("b", "c", 1), ("c", "d", 100), ("d", "a", 1), ("a", "c", 1)]


@pytest.mark.parametrize("weight", ["weight", None])
def test_a_graphs_weights_count_unless_ignored(weight):
    g, parts = nx.Graph(), [set("ab"), set("cd")]
    g.add_weighted_edges_from(FIVE_EDGES)
    h = g if weight else mnc.Hypergraph.from_graph(g, weight=None)
    expected = nx.community.modularity(g, parts, weight=weight)
    assert modularity(h, parts) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["h_louvain", "leiden", "louvain"])
def test_communities_of_a_graph_follow_its_weights(method):
    g = ig.Graph.TupleList(FIVE_EDGES, weights=True)
    assert mnc.hypergraphs.detect(g, method, seed=1).tolist() == [0, 0, 1, 1]


def test_opposite_arcs_are_one_hyperedge():
    g = ig.Graph([(0, 1), (1, 0), (2, 2), (1, 2), (1, 2), (0, 2)], directed=True)
    g.es["weight"] = [2, 3, 4, 1, 1, 0]
    with collect_notices():
        h, plain = mnc.Hypergraph.from_graph(g), mnc.Hypergraph.from_graph(g, weight=None)
    weights = {tuple(sorted(e)): w for e, w in zip(h.edges, h.weights, strict=True)}
    assert weights == {(0, 1): 5, (2,): 4, (1, 2): 2}
    assert sorted(map(sorted, plain.edges)) == [[0, 1], [0, 2], [1, 2], [1, 2], [2]]
    assert set(plain.weights) == {1}
    assert not h.node_graph.is_directed()


def test_a_graph_with_bad_weights_is_told_how_to_drop_them():
    g = ig.Graph([(0, 1), (1, 2)], edge_attrs={"weight": [1, -1]})
    with pytest.raises(mnc.InputError, match=r"pass mnc.Hypergraph.from_graph\(g, weight=None\)"):
        two_section(g)
    assert two_section(mnc.Hypergraph.from_graph(g, weight=None)).es["weight"] == [1, 1]
