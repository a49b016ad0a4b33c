"""One rule for direction, loops, repeats and weights."""

from collections import Counter

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.core.graphs import WEIGHT
from mnc.core.notices import collect_notices
from mnc.core.preparation import prepare


def values_by_pair(prepared):
    values = prepared.weights or [1] * prepared.g.ecount()
    assert not prepared.g.has_multiple()
    return dict(zip(prepared.g.get_edgelist(), values, strict=True))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("loops", [False, True])
@pytest.mark.parametrize(("arcs", "directed"), [(False, True), (True, False), (True, True)])
def test_each_pair_gets_what_plain_python_gives(arcs, directed, loops, seed):
    rng = np.random.default_rng(seed)
    g = ig.Graph(6, rng.integers(6, size=(30, 2)).tolist(), directed=arcs)
    g.es["weight"] = rng.integers(1, 9, size=30).tolist()
    copies, by_pair = Counter(g.get_edgelist()), {}
    for edge in g.es:
        if loops or not edge.is_loop():
            pair = edge.tuple if directed else tuple(sorted(edge.tuple))
            by_pair.setdefault(pair, []).append(edge)

    def check(combine, **options):
        with collect_notices():
            found = prepare(g, directed=directed, loops=loops, **options)
        assert values_by_pair(found) == {pair: combine(edges) for pair, edges in by_pair.items()}

    check(lambda edges: 1)
    check(lambda edges: max(copies[e.tuple] for e in edges), repeats="add")
    check(lambda edges: sum(e["weight"] for e in edges), weight=WEIGHT)
    check(lambda edges: min(e["weight"] for e in edges), length="weight", repeats="shortest")


def test_what_is_lost_is_told():
    g = ig.Graph([(0, 1), (0, 1), (1, 0), (2, 2)], directed=True)
    with collect_notices() as notices:
        prepare(g)
    assert notices == [
        "Edge directions are ignored: opposite arcs count as one edge.",
        "Left out 1 loop and 1 repeated edge.",
    ]


def test_only_the_default_weight_may_be_absent():
    path = ig.Graph([(0, 1), (1, 2)])
    assert prepare(path, weight=WEIGHT).values is None
    with pytest.raises(mnc.InputError, match="names no edge attribute"):
        prepare(path, weight="weight")


def test_a_missing_weight_is_1_as_in_networkx_and_a_zero_is_no_edge():
    G = nx.Graph([(0, 1, {"weight": 5}), (1, 2), (2, 3, {"weight": 0})])
    with collect_notices() as notices:
        found = prepare(G, weight=WEIGHT)
    assert values_by_pair(found) == {(0, 1): 5, (1, 2): 1}
    assert (found.matrix.toarray() == nx.to_numpy_array(G)).all()
    assert notices == ["Gave weight 1 to 1 edge that had none."]


@pytest.mark.parametrize("bad", [-1, "heavy"])
def test_unusable_weights_name_the_way_out(bad):
    with pytest.raises(mnc.InputError, match="weight=None"):
        prepare(ig.Graph([(0, 1)], edge_attrs={"weight": [bad]}), weight=WEIGHT)
