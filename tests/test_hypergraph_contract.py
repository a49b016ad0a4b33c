"""What every public function that takes a hypergraph promises. New functions join unlisted."""

import inspect
import random
import runpy
from pathlib import Path

import igraph as ig
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import xgi

import mnc
from mnc.core.hypergraph import as_hypergraph

GRAPH_CONTRACT = runpy.run_path(str(Path(__file__).with_name("test_contract.py")))
FUNCTIONS = {
    name: function
    for name, function in GRAPH_CONTRACT["PUBLIC"].items()
    if inspect.isfunction(function)
    and next(iter(inspect.signature(function).parameters), None) == "hypergraph"
}
# It writes a file, so tests/io tests it, as it does write_graph.
del FUNCTIONS["write_hypergraph"], FUNCTIONS["io.write_hypergraph"]

# Values for required arguments, by "function.parameter" or by parameter. Each takes the node names.
ARGUMENTS = {
    "partition": lambda nodes: {v: sum(map(ord, str(v))) % 2 for v in nodes},
    "features": lambda nodes: {v: sum(map(ord, str(v))) for v in nodes},
    "k": lambda nodes: 2,
    "models.simplicial_chung_lu.q": lambda nodes: 0.5,
}
# Functions whose every other choice is tried too.
CHOICES = {
    "hypergraphs.detect": ("method", ["h_louvain", "kumar", "leiden"]),
    "hypergraphs.embed": ("method", ["two_section", "incidence", "walks"]),
    "models.chung_lu_hypergraph": ("variant", ["distinct", "simple", "independent"]),
    "plot.hypergraph": ("view", ["hulls", "two_section", "bipartite"]),
}


def awkward_hypergraphs():
    usual = ["ab", "ac", "abc", "adef", "df", "ef", "bg"]
    return {
        "empty": mnc.Hypergraph([]),
        "no hyperedges": mnc.Hypergraph([], nodes="ba"),
        "only singletons": mnc.Hypergraph(["a", "a", "b"]),
        "one hyperedge": mnc.Hypergraph(["abcd"]),
        "repeats and singletons": mnc.Hypergraph(["abc", "cba", "cd", "de", "e", "f"]),
        "isolated nodes": mnc.Hypergraph(usual, nodes="zgfedcbay"),
        "empty hyperedges": mnc.Hypergraph([[], *usual, []]),
        "weighted, in pieces": mnc.Hypergraph([*usual, "xyz"], np.arange(1, 9) / 7),
        "mixed names": mnc.Hypergraph([[1, "1", (1, 2)], [(1, 2), "$x^{$"], [1, "1"]]),
        "no names": mnc.Hypergraph(usual).dual(),
        "xgi": xgi.Hypergraph([[3, 1, 2], [2, 0]]),
        "igraph": ig.Graph([(0, 1), (1, 0), (1, 2), (2, 2)], directed=True),
        "networkx": nx.Graph([("b", "a"), ("a", 3)]),
    }


def arguments(name, nodes):
    parameters = list(inspect.signature(FUNCTIONS[name]).parameters.values())[1:]
    options = {
        p.name: (ARGUMENTS.get(f"{name}.{p.name}") or ARGUMENTS[p.name])(nodes)
        for p in parameters
        if p.default is p.empty and p.kind != p.VAR_KEYWORD
    }
    return options | {p.name: 1 for p in parameters if p.name == "seed"}


def run(name, hypergraph, **choice):
    """Call a function with its defaults. An InputError is an outcome like any other."""
    try:
        options = arguments(name, as_hypergraph(hypergraph).nodes)
        return FUNCTIONS[name](hypergraph, **options, **choice)
    except mnc.InputError as error:
        return error
    finally:
        plt.close("all")


def same(a, b):
    def plain(result):
        if isinstance(result, mnc.Hypergraph):
            return [set(result.nodes), *result.edges, result.weights]
        return result

    return GRAPH_CONTRACT["same"](plain(a), plain(b))


def state(hypergraph):
    dice = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    h = as_hypergraph(hypergraph)
    return GRAPH_CONTRACT["snapshot"](h.node_graph), h.members.tolist(), h.weights.tolist(), dice


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_awkward_hypergraphs_give_a_result_or_an_input_error(name):
    option, values = CHOICES.get(name, (None, [None]))
    for choice in [{option: value} if option else {} for value in values]:
        accepted = 0
        for kind, hypergraph in awkward_hypergraphs().items():
            before = state(hypergraph)
            result = run(name, hypergraph, **choice)
            assert state(hypergraph) == before, f"{kind}: the input or a global generator changed"
            if isinstance(result, pd.Series | pd.DataFrame) and result.index.name == "node":
                assert tuple(result.index) == as_hypergraph(hypergraph).nodes, kind
            if not name.startswith("plot."):
                assert same(result, run(name, hypergraph, **choice)), f"{kind}: two calls differ"
            accepted += not isinstance(result, mnc.InputError)
        assert accepted > 6


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if "seed" not in arguments(name, [])])
def test_node_order_does_not_matter(name):
    for kind, h in awkward_hypergraphs().items():
        if isinstance(h, mnc.Hypergraph):
            results = (
                run(name, h),
                run(name, mnc.Hypergraph(h.edges, h.weights, nodes=h.nodes[::-1])),
            )
            assert same(*map(free_of_numbering, results)), kind


def free_of_numbering(result):
    if isinstance(result, pd.Series) and result.name == "component":
        return [set(part.index) for _, part in result.groupby(result)]
    if isinstance(result, ig.Graph) and "type" in result.vs.attributes():
        result.vs["name"] = list(zip(result.vs["type"], result.vs["label"], strict=True))
    return result


@pytest.mark.parametrize("name", FUNCTIONS)
def test_what_is_no_hypergraph_is_refused(name):
    with pytest.raises(mnc.InputError, match="Expected a hypergraph"):
        FUNCTIONS[name]("edges.txt", **arguments(name, "ab"))


def test_the_search_finds_functions():
    assert {"hypergraphs.modularity", *CHOICES} <= set(FUNCTIONS)
