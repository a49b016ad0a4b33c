import igraph as ig
import networkx as nx
import pandas as pd
import pytest

import mnc
from mnc import graph_embeddings as ge
from mnc.core.notices import collect_notices
from mnc.graph_embeddings import _represent


def shapes(mode="undirected"):
    return {f"{n} {k}": ig.Graph.Tree(n, k, mode) for n in range(8, 14) for k in (1, 3)}


def test_directed_graphs_get_every_representation():
    with collect_notices() as said:
        found = ge.represent(shapes("out"), seed=1)
    assert found["simple"].equals(ge.simple_features(shapes()))
    assert found["Graph2Vec"].equals(ge.graph2vec(shapes("out"), seed=1))
    assert found["combined"]["NEExT"].equals(found["NEExT"])
    assert len(said) == 1


def test_large_graphs_get_cheaper_methods_with_notices(monkeypatch):
    monkeypatch.setattr(_represent, "MAX_SEARCH_STEPS", 100)
    monkeypatch.setattr(_represent, "MAX_TRAINED_NODES", 100)
    with collect_notices() as said:
        found = ge.represent(shapes(), seed=1)
    assert list(found) == ["simple", "WL words", "NEExT", "combined"]
    assert found["NEExT"].shape[1] <= 10
    assert len(said) == 2


def test_a_feature_does_not_depend_on_which_others_are_asked_for():
    alone = ge.node_features(shapes(), features="degree", rings=3)
    pd.testing.assert_frame_equal(alone, ge.node_features(shapes(), rings=3)[alone.columns])


def test_labels_come_from_igraph_and_networkx_and_none_may_be_missing():
    ring, path = ig.Graph.Ring(4), nx.path_graph(3)
    assert ge.graph_labels([ring, path]) is None
    path.graph["label"] = "open"
    with pytest.raises(mnc.InputError, match="Graph 0 has no label"):
        ge.graph_labels([ring, path])
    ring["label"] = "closed"
    assert ge.graph_labels({"a": ring, "b": path}).to_dict() == {"a": "closed", "b": "open"}
