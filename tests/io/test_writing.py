"""Round trips, and what other programs make of the files."""

import csv
import json
import random

import igraph as ig
import networkx as nx
import pandas as pd
import pytest
import xgi

import mnc
from mnc.core.notices import collect_notices

NAMES = ["007", "7", "7.0", "NA", "=1+1", "'=1+1", "@ann", "-1", "# 1", "#tag", "%", "a,b", "a;b"]
NAMES += ['say "hi"', "<b>&amp;", "Zoë", "New York", "Source", "Target", "Id", "Total", "a -> b"]
NAMES += ["edge", "node", "a\tb", "{}", "'s", "0", "1", "n1", "True", "weight", "Directed"]


def random_graph(seed):
    rng = random.Random(seed)
    n = rng.choice([0, 1, 2, 3, 5, len(NAMES)])
    edges = [(rng.randrange(n), rng.randrange(n)) for _ in range(rng.randrange(2 * n + 1))]
    g = ig.Graph(n, edges, directed=rng.random() < 0.5)
    g.vs["name"] = rng.sample(NAMES, n)
    makers = {
        "weight": lambda: rng.random() * 10 ** rng.randint(-8, 8),
        "score": lambda: rng.randint(1, 9),
        "year": lambda: rng.randint(-5, 2000),
        "label": lambda: rng.choice(["=A1", "two\n# lines", "x, y", None, "é"]),
        "type": lambda: rng.random() < 0.5,
    }
    for items in filter(len, (g.vs, g.es)):
        for title in rng.sample(list(makers), rng.randrange(5)):
            items[title] = [makers[title]() for _ in items]
    return g


def described(g):
    columns = [{a: items[a] for a in items.attributes()} for items in (g.vs, g.es)]
    kept = [{a: v for a, v in part.items() if v.count(None) < len(v)} for part in columns]
    return g.is_directed(), g.get_edgelist(), kept


@pytest.mark.parametrize("name", ["g.csv", "g.graphml", "g.CSV.gz", "g.graphml.gz"])
def test_graphs_come_back_as_they_were(tmp_path, name):
    for seed in range(15 if name.endswith("gz") else 80):
        g = random_graph(seed)
        mnc.write_graph(g, tmp_path / name, overwrite=True)
        assert described(mnc.read_graph(tmp_path / name, repeats="keep")) == described(g), seed


@pytest.mark.parametrize("name", ["h.csv", "h.hif", "h.json.gz"])
def test_hypergraphs_come_back_as_they_were(tmp_path, name):
    for seed in range(40):
        g, rng = random_graph(seed), random.Random(seed)
        names = g.vs["name"]
        edges = [rng.sample(names, rng.randint(1, len(names))) for _ in range(g.ecount())]
        h = mnc.Hypergraph(edges, [rng.choice([1, 0.1]) for _ in edges], nodes=names)
        for title in g.vs.attributes():
            h.vs[title] = g.vs[title]
        mnc.write_hypergraph(h, tmp_path / name, overwrite=True)
        back = mnc.read_hypergraph(tmp_path / name)
        assert (back.edges, back.weights.tolist()) == (h.edges, h.weights.tolist()), seed
        assert described(back.node_graph) == described(h.node_graph), seed


def test_other_programs_read_the_files(tmp_path):
    G = nx.DiGraph(name="mine")
    G.add_node("alone", age=2**60)
    G.add_edge("Zoë & co", "b", weight=1 / 3, note=" x\r\n")
    for name in ("g.graphml", "g.csv"):
        mnc.write_graph(G, tmp_path / name)
    back = nx.read_graphml(tmp_path / "g.graphml")
    assert list(back.edges(data=True)) == list(G.edges(data=True))
    assert (list(back), back.nodes["alone"]["age"], back.name) == (list(G), 2**60, "mine")
    assert ig.Graph.Read_GraphML(str(tmp_path / "g.graphml")).vs["name"] == list(G)
    assert pd.read_csv(tmp_path / "g.csv").iloc[0, :3].tolist() == ["Zoë & co", "b", "Directed"]
    h = mnc.Hypergraph(["abc", "cd"], [2, 1], nodes="abcdz")
    h.vs["age"] = [1, 2, 3, 4, float("nan")]
    mnc.write_hypergraph(h, tmp_path / "h.hif")
    other = xgi.read_hif(tmp_path / "h.hif")
    assert (other.edges.members(), other.num_nodes) == (list(h.edges), 5)
    json.loads((tmp_path / "h.hif").read_text(), parse_constant=pytest.fail)


def test_no_cell_is_a_formula(tmp_path):
    g = ig.Graph([(0, 1)], vertex_attrs={"name": ["=1+1", "@x"], "=t": ["+1", "-a"]})
    mnc.write_graph(g, tmp_path / "g.csv")
    for name in ("g.csv", "g.nodes.csv"):
        rows = csv.reader((tmp_path / name).read_text().splitlines())
        assert not any(cell[0] in "=+-@" for row in rows for cell in row)
    assert described(mnc.read_graph(tmp_path / "g.csv")) == described(g)


@pytest.mark.parametrize("existing", ["g.csv", "g.nodes.csv"])
def test_nothing_is_overwritten_unasked(tmp_path, existing):
    (tmp_path / existing).write_text("my work")
    for write in (mnc.write_graph, mnc.write_hypergraph):
        with pytest.raises(mnc.InputError, match="overwrite=True"):
            write(ig.Graph.Ring(3), tmp_path / "g.csv")
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {existing: "my work"}


@pytest.mark.parametrize(
    ("names", "path", "words"),
    [
        (["a", "b"], "g.xlsx", "must end in"),
        (["a", "b"], "absent/g.csv", "Check the folder"),
        ([1, "1"], "g.graphml", "Rename"),
        (["a", " a"], "g.csv", "graphml"),
        (["a", "\x01"], "g.graphml", "control character"),
    ],
)
def test_what_cannot_be_written_leaves_no_file(tmp_path, names, path, words):
    with pytest.raises(mnc.InputError, match=words):
        mnc.write_graph(ig.Graph(2, vertex_attrs={"name": names}), tmp_path / path)
    assert not list(tmp_path.iterdir())


def test_graphml_holds_any_name_and_says_what_became_text(tmp_path):
    names = [" a", "a", "", "a\nb", "e\u0301", "\u00e9"]
    g = ig.Graph(6, vertex_attrs={"name": names, "place": [(1, 2)] * 6})
    with collect_notices() as said:
        mnc.write_graph(g, tmp_path / "g.graphml")
    assert said == ["Values of 'place' were written as text."]
    assert mnc.read_graph(tmp_path / "g.graphml").vs["name"] == names
