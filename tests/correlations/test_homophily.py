import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.core.notices import collect_notices
from mnc.correlations import homophily


@pytest.mark.parametrize("directed", [False, True])
def test_it_agrees_with_networkx(directed):
    G, rng = nx.gnm_random_graph(60, 200, seed=1, directed=directed), np.random.default_rng(1)
    for v in G:
        G.nodes[v].update(kind="abc"[v % 3], code=v % 4, age=int(rng.integers(18, 70)))
    for name in ("kind", "code"):
        expected = nx.attribute_assortativity_coefficient(G, name)
        assert homophily(G, name).coefficient == pytest.approx(expected)
    for name, numeric in [("age", None), ("code", True)]:
        expected = nx.numeric_assortativity_coefficient(G, name)
        assert homophily(G, name, numeric=numeric).coefficient == pytest.approx(expected)
    matrix = nx.attribute_mixing_matrix(G, "kind", mapping={"a": 0, "b": 1, "c": 2})
    assert homophily(G, "kind").mixing.to_numpy() == pytest.approx(matrix)
    ranges = homophily(G, "age").mixing
    assert (ranges.shape, ranges.to_numpy().sum()) == ((5, 5), pytest.approx(1))


def test_nodes_without_a_value_are_left_out_aloud():
    with collect_notices() as said:
        found = homophily(ig.Graph.Ring(7), ["a", "a", None, "b", "b", "", math.nan])
    assert (found.coefficient, said) == (1, ["Left out 3 nodes with no value."])


def test_a_large_offset_costs_no_precision():
    g, values = ig.Graph.Famous("Zachary"), np.arange(34) / 7
    assert homophily(g, values + 1.7e9).coefficient == pytest.approx(g.assortativity(values))


def test_one_value_is_undefined_and_words_are_no_quantities():
    assert math.isnan(homophily(ig.Graph.Ring(4), [0.1] * 4).coefficient)
    with pytest.raises(mnc.InputError, match="numbers"):
        homophily(ig.Graph.Ring(4), list("abab"), numeric=True)


@pytest.mark.parametrize("mark", [".", ","])
def test_a_word_among_measurements_does_not_make_them_categories(mark):
    ring, marks = ig.Graph.Ring(30), [f"{v}{mark}5" for v in range(29)]
    with pytest.raises(mnc.InputError, match="numbers, but also 'absent'"):
        homophily(ring, [*marks, "absent"])
    assert len(homophily(ring, [*marks, "absent"], numeric=False).mixing) == 30
    assert len(homophily(ring, ["1", "2", "3+"] * 10).mixing) == 3
    assert len(homophily(ring, [f"0{v // 2}" for v in range(30)]).mixing) == 15


def test_two_spellings_of_a_category_are_pointed_out():
    with collect_notices() as said:
        homophily(ig.Graph.Ring(4), ["9A", "9B", "9B", "9A"])
        assert not said
        assert len(homophily(ig.Graph.Ring(4), ["9A", "9B", "9B", "9a"]).mixing) == 3
    assert list(said) == ["Spelling matters: '9A' and '9a' are different categories."]


def test_a_null_test_takes_the_result_as_its_coefficient():
    g = mnc.datasets.load("karate")
    test = mnc.null_test(g, lambda h: homophily(h, "community"), runs=39, seed=1)
    expected = nx.attribute_assortativity_coefficient(g.to_networkx(), "community")
    assert (test.observed, test.p_value) == pytest.approx((expected, 0.05))


def test_an_attribute_of_one_side_says_to_project():
    with collect_notices() as said:
        found = homophily(ig.Graph.Full_Bipartite(2, 2), ["x", "y", None, None])
    assert math.isnan(found.coefficient)
    assert "no edge has a value at both ends. Measure it on mnc.structure.one_mode" in said[-1]
