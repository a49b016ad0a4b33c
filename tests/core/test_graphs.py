import random
import subprocess
import sys

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import mnc
from mnc.core.arrays import adjacency
from mnc.core.graphs import as_graph, edge_values, in_node_order, per_node
from mnc.core.jit import pair_set
from mnc.core.notices import callout, collect_notices


def test_results_are_keyed_by_the_users_networkx_nodes():
    g = as_graph(nx.Graph([(3, 0), (3, 1), (3, 2), (2, 1)]))
    assert per_node(g, g.degree(), "degree").to_dict() == {3: 3, 0: 1, 1: 2, 2: 2}


def test_networkx_attributes_and_repeats_survive():
    G = nx.MultiDiGraph([("a", "b", {"weight": 2}), ("a", "b")])
    G.add_node((1, 2), name="ignored", size=4)
    g = as_graph(G)
    assert (g.vs["name"], g.vs["size"]) == (["a", "b", (1, 2)], [None, None, 4])
    assert (g.is_directed(), g.es["weight"]) == (True, [2, None])


def test_values_are_aligned_by_name():
    g = ig.Graph.Formula("a-b-c")
    g.vs["kind"] = [1, 2, 3]
    by_name = {"c": 3, "a": 1, "b": 2}
    other = ig.VertexClustering(ig.Graph.Formula("c, a, b"), [3, 1, 2])
    for values in ("kind", [1, 2, 3], by_name, pd.Series(by_name), other):
        assert in_node_order(g, values, "values").tolist() == [1, 2, 3]
    for values in ("colour", [1, 2], {"a": 1}, pd.Series([1, 2, 3]), 5):
        with pytest.raises(mnc.InputError, match="values"):
            in_node_order(g, values, "values")


@pytest.mark.parametrize("bad", [None, -1, "2", float("inf")])
def test_a_bad_weight_is_refused(bad):
    with pytest.raises(mnc.InputError, match="'w'"):
        edge_values(ig.Graph([(0, 1), (1, 2)], edge_attrs={"w": [1, bad]}), "w", "weight")


def test_shared_names_are_refused():
    with pytest.raises(mnc.InputError, match="'a'"):
        per_node(ig.Graph(2, vertex_attrs={"name": ["a", "a"]}), [0, 0], "degree")


def test_simplifying_says_what_it_dropped():
    with collect_notices() as said:
        g = mnc.structure.simple(ig.Graph([(0, 0), (0, 1), (0, 1), (1, 0)]), weight=None)
    assert (g.get_edgelist(), said) == ([(0, 1)], ["Left out 1 loop and 2 repeated edges."])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("mode", ["out", "in", "all"])
def test_rows_of_the_matrix_sum_to_degrees(directed, mode):
    g = ig.Graph([(0, 0), (0, 1), (0, 1), (2, 1)], directed=directed)
    assert adjacency(g, mode=mode).sum(axis=1).tolist() == g.degree(mode=mode)


def test_seeded_blocks_nest_and_hand_igraph_back():
    def draw():
        return ig.Graph.Erdos_Renyi(20, m=20).get_edgelist()

    with mnc.seeded(1):
        plain = draw(), draw()
    with mnc.seeded(1):
        first = draw()
        with mnc.seeded(2):
            draw()
        assert (first, draw()) == plain
    random.seed(5)
    after = draw()
    random.seed(5)
    assert draw() == after


def test_the_pair_set_behaves_like_a_set():
    table, mirror = pair_set.new_pair_set(4), set()  # small, so that probes collide and wrap
    for u, v in np.random.default_rng(0).integers(7, size=(3000, 2)):
        key = pair_set.pair_key(u, v, False)
        assert pair_set.contains(table, key) == (key in mirror)
        (pair_set.remove if key in mirror else pair_set.add)(table, key)
        mirror ^= {key}


def test_text_in_a_page_stays_text():
    assert "<b>" not in callout("<b>$x$")
    assert "$x$" not in callout("<b>$x$")


def test_importing_the_package_and_the_command_loads_nothing_heavy():
    probe = "import sys, mnc.cli; print({'numpy', 'igraph', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"
