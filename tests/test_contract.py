"""What every public function that takes a graph promises. New functions join unlisted."""

import copy
import dataclasses
import inspect
import numbers
import random

import igraph as ig
import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.axes import Axes

import mnc
from mnc.core.graphs import WEIGHT


def public_objects():
    for name in mnc.__all__:
        found = getattr(mnc, name)
        if inspect.ismodule(found):
            yield from ((f"{name}.{inner}", getattr(found, inner)) for inner in found.__all__)
        else:
            yield name, found


def takes_a_graph(function):
    if not inspect.isfunction(function):
        return False
    first = next(iter(inspect.signature(function).parameters.values()), None)
    return first is not None and first.name == "graph"


PUBLIC = {name: found for name, found in public_objects() if callable(found)}
FUNCTIONS = {name: function for name, function in PUBLIC.items() if takes_a_graph(function)}
# Explorers are slow to build, and tests/explore gives them their own awkward graphs.
FUNCTIONS = {name: f for name, f in FUNCTIONS.items() if not name.startswith("explore.")}
# They need coordinates, so tests/roads gives them their own awkward graphs.
del FUNCTIONS["roads.save_map"], FUNCTIONS["roads.as_town"], FUNCTIONS["roads.district"]
# It writes files, and tests/io reads awkward graphs back from them.
del FUNCTIONS["write_graph"], FUNCTIONS["io.write_graph"]
# It takes a path too, and draws nine figures. tests/reporting has its awkward graphs.
del FUNCTIONS["report"]
# It makes a widget. tests/explore/test_view.py has its awkward graphs.
del FUNCTIONS["view"]


def names_of(graph):
    if isinstance(graph, nx.Graph):
        return list(graph)
    return graph.vs["name"] if "name" in graph.vs.attributes() else list(range(graph.vcount()))


def two_groups(graph):
    return {name: sum(map(ord, str(name))) % 2 for name in names_of(graph)}


def scattered(graph):
    return {v: random.Random(str(v)).sample(range(1000), 3) for v in names_of(graph)}


# Values for required arguments, by "function.parameter" or by parameter. Each takes the graph.
ARGUMENTS = {
    "embedding": scattered,
    "embeddings": lambda graph: {"scattered": scattered(graph)},
    "embeddings.proximity.measure": lambda graph: "pagerank",
    "embeddings.predict_links.seen": lambda graph: mnc.embeddings.hide_edges(graph, seed=1),
    "attribute": two_groups,
    "statistic": lambda graph: ig.Graph.transitivity_undirected,
    "communities": two_groups,
    "partition": two_groups,
    "target": two_groups,
    "cover": lambda graph: {v: {1, group} for v, group in two_groups(graph).items()},
    "overlapping.onmi.a": two_groups,
    "overlapping.onmi.b": lambda graph: {name: len(str(name)) for name in names_of(graph)},
    "communities.compare.a": two_groups,
    "communities.compare.b": lambda graph: {name: len(str(name)) for name in names_of(graph)},
    "communities.match.reference": two_groups,
    "centrality.group_table.groups": two_groups,
    "centrality.delta.performance": lambda graph: ig.Graph.ecount,
    "models.xulvi_brunet_sokolov.q": lambda graph: 0.5,
    "robustness.order_parameter.order": lambda graph: sorted(names_of(graph), key=str)[::2],
    "robustness.component_sizes.removed": lambda graph: sorted(names_of(graph), key=str)[::3],
}
# Options that shorten a long training.
SHORTER = {
    "embeddings.gcn": {"epochs": 5},
    "embeddings.graphsage": {"epochs": 5},
    "embeddings.sdne": {"steps": 5},
    "null_test": {"runs": 5},
}
# Functions whose seed serves only an option that is off by default.
DETERMINISTIC_BY_DEFAULT = {
    "centrality.table",
    "correlations.club_sizes",
    "correlations.rich_club",
    "roads.traffic",
    "structure.distance_counts",
}


def named(g):
    g.vs["name"] = [f"node {7 * v % 41}" for v in range(g.vcount())]
    return g


def awkward_graphs():
    karate = ig.Graph.Famous("Zachary")
    arcs = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 2), (3, 4), (4, 5), (0, 5), (5, 3), (1, 3)]
    mixed = nx.MultiDiGraph([("a", (1, 2)), ((1, 2), 3), (3, "a"), (3, "a"), (3, 3), (3, "b")])
    return {
        "empty": ig.Graph(),
        "one node": named(ig.Graph(1)),
        "no edges": named(ig.Graph(4)),
        "one edge": named(ig.Graph([(0, 1)])),
        "isolated nodes": named(karate + 3),
        "loops": named(karate + [(0, 0), (5, 5)]),  # noqa: RUF005 (igraph's +)
        "repeats": named(karate + [(0, 1), (0, 1), (32, 33)]),  # noqa: RUF005
        "directed": named(ig.Graph(arcs, directed=True)),
        "acyclic": named(ig.Graph([(0, 1), (1, 2), (0, 2), (2, 3)], directed=True)),
        "disconnected": named(ig.disjoint_union([karate, ig.Graph.Full(3), ig.Graph.Star(4)])),
        "shuffled text names": named(karate.copy()),
        "no names": karate,
        "two-mode": named(ig.Graph.Biadjacency([[1, 1, 0], [1, 0, 1], [1, 1, 1], [0, 0, 1]])),
        "networkx": nx.Graph([(3, 0), (3, 1), (3, 2), (2, 1)]),
        "networkx multigraph": mixed,
    }


def run(name, graph):
    """Call a function with its defaults. An InputError is an outcome like any other."""
    parameters = list(inspect.signature(FUNCTIONS[name]).parameters.values())[1:]
    options = {
        p.name: (ARGUMENTS.get(f"{name}.{p.name}") or ARGUMENTS[p.name])(graph)
        for p in parameters
        if p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
    }
    if any(p.name == "seed" for p in parameters):
        options["seed"] = 1
    try:
        return FUNCTIONS[name](graph, **options, **SHORTER.get(name, {}))
    except mnc.InputError as error:
        return error


def snapshot(graph):
    if isinstance(graph, nx.Graph):
        return copy.deepcopy(
            (graph.graph, list(graph.nodes(data=True)), list(graph.edges(data=True)))
        )
    attributes = [{a: part[a] for a in part.attributes()} for part in (graph, graph.vs, graph.es)]
    return graph.vcount(), graph.is_directed(), graph.get_edgelist(), copy.deepcopy(attributes)


def flatten(result, path=""):
    """Turn a result into {label: value}, free of node order. Fail if it is of no known form."""
    if isinstance(result, mnc.InputError | Axes):
        return {path: type(result).__name__}
    if result is None or isinstance(result, numbers.Real | str | np.bool_):
        return {path: result}
    if isinstance(result, set | frozenset):
        return {path: str(sorted(map(str, result)))}
    if isinstance(result, ig.Graph):
        names, order = names_of(result), list if result.is_directed() else sorted
        edges = sorted(order(str(names[v]) for v in edge) for edge in result.get_edgelist())
        return {path: str((sorted(map(str, names)), edges))}
    if isinstance(result, pd.Series | pd.DataFrame):
        assert result.index.is_unique
        parts = result.items()
    elif dataclasses.is_dataclass(result):
        parts = vars(result).items()
    elif isinstance(result, list) and all(isinstance(part, set) for part in result):
        parts = enumerate(sorted(result, key=lambda part: sorted(map(str, part))))
    else:
        assert isinstance(result, dict | list | tuple | np.ndarray), f"ill-formed: {result!r}"
        parts = result.items() if isinstance(result, dict) else enumerate(result)
    return {k: v for key, part in parts for k, v in flatten(part, f"{path}/{key}").items()}


def same(a, b):
    expected = {
        key: pytest.approx(value, nan_ok=True, abs=1e-9, rel=1e-6)
        if isinstance(value, float)
        else value
        for key, value in flatten(b).items()
    }
    return flatten(a) == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_awkward_graphs_give_a_result_or_an_input_error(name):
    accepted = 0
    for kind, graph in awkward_graphs().items():
        before, states = snapshot(graph), (random.getstate(), np.random.get_state()[1].tolist())  # noqa: NPY002
        result = run(name, graph)
        assert snapshot(graph) == before, f"{kind}: the input changed"
        assert states == (random.getstate(), np.random.get_state()[1].tolist()), kind  # noqa: NPY002
        if isinstance(result, pd.Series | pd.DataFrame) and result.index.name == "node":
            assert result.index.tolist() == names_of(graph), f"{kind}: not in node order"
        assert same(result, run(name, graph)), f"{kind}: two calls differ"
        accepted += not isinstance(result, mnc.InputError)
        plt.close("all")
    assert accepted


def is_deterministic(name):
    return (
        name in DETERMINISTIC_BY_DEFAULT
        or "seed" not in inspect.signature(FUNCTIONS[name]).parameters
    )


@pytest.mark.parametrize("name", list(filter(is_deterministic, FUNCTIONS)))
def test_node_order_does_not_matter(name):
    for kind, graph in awkward_graphs().items():
        if isinstance(graph, ig.Graph) and "name" in graph.vs.attributes():
            order = np.random.default_rng(0).permutation(graph.vcount()).tolist()
            assert same(run(name, graph), run(name, graph.permute_vertices(order))), kind
            plt.close("all")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_what_is_no_graph_is_refused(name):
    parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
    required = {
        p.name: None for p in parameters if p.default is p.empty and p.kind != p.VAR_KEYWORD
    }
    example = awkward_graphs()["no names"]
    for key in list(required)[1:]:
        required[key] = (ARGUMENTS.get(f"{name}.{key}") or ARGUMENTS[key])(example)
    with pytest.raises(mnc.InputError, match="igraph or networkx"):
        FUNCTIONS[name](**{**required, "graph": "edges.csv"})


def test_the_search_finds_functions():
    assert {"structure.summary", "models.switch", "plot.graph"} <= set(FUNCTIONS)


@pytest.mark.parametrize("name", PUBLIC)
def test_public_names_have_an_example_and_call_a_graph_graph(name):
    assert ">>>" in inspect.getdoc(PUBLIC[name])
    if inspect.isfunction(PUBLIC[name]):
        first = next(iter(inspect.signature(PUBLIC[name]).parameters.values()), None)
        if first is not None and "Graph" in str(first.annotation):
            assert first.name in ("graph", "graphs"), "or the contract test would miss it"


def takes_weights(name):
    return "weight" in inspect.signature(FUNCTIONS[name]).parameters


@pytest.mark.parametrize("name", list(filter(takes_weights, FUNCTIONS)))
def test_a_graphs_weights_count_by_default(name):
    assert inspect.signature(FUNCTIONS[name]).parameters["weight"].default is WEIGHT
