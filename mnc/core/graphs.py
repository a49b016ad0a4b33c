"""Takes the user's graph in, and labels results with its node names."""

import numbers
import sys
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import non_negative, suggestion
from mnc.core.errors import InputError
from mnc.core.notices import notice, plural

if TYPE_CHECKING:
    import networkx as nx

GraphLike: TypeAlias = "ig.Graph | nx.Graph"
Mode: TypeAlias = Literal["out", "in", "all"]
MODES = ("out", "in", "all")


class _IfPresent(str):
    """An attribute's name that, unlike one that the user typed, the graph need not have."""


# The default of every ``weight=``.
WEIGHT: str = _IfPresent("weight")


def as_graph(graph: GraphLike, *, min_nodes: int = 0) -> ig.Graph:
    """Return the graph as an `igraph.Graph`. It may be the caller's own: never change it."""
    networkx = sys.modules.get("networkx")
    if networkx and isinstance(graph, networkx.Graph):
        graph = _from_networkx(graph)
    if type(graph).__name__ == "Hypergraph":
        raise InputError("This takes a graph. Make one with mnc.hypergraphs.two_section(h).")
    if not isinstance(graph, ig.Graph):
        raise InputError(
            f"Expected an igraph or networkx graph, not {type(graph).__name__}. "
            "Read a file with mnc.read_graph(path), or a dataset with mnc.datasets.load(name)."
        )
    if graph.vcount() < min_nodes:
        raise InputError(
            f"This needs a graph with at least {plural(min_nodes, 'node')}, "
            f"and yours has {graph.vcount()}."
        )
    return graph


def _from_networkx(graph: "nx.Graph") -> ig.Graph:
    # Graph.from_networkx fails on attribute keys that are not text, and on a "name" attribute.
    position = {node: i for i, node in enumerate(graph)}
    edges = list(graph.edges(data=True))
    g = ig.Graph(
        len(position), ((position[u], position[v]) for u, v, _ in edges), graph.is_directed()
    )
    for sequence, records in [(g.vs, list(graph.nodes.values())), (g.es, [e[2] for e in edges])]:
        for key in dict.fromkeys(key for record in records for key in record):
            sequence[str(key)] = [record.get(key) for record in records]
    g.vs["name"] = list(position)
    if graph.name:
        g["name"] = graph.name
    return g


def largest_component(g: ig.Graph) -> np.ndarray:
    """Return the positions of the nodes in the largest (weak) component."""
    membership = np.array(g.connected_components("weak").membership, dtype=np.int64)
    return np.flatnonzero(membership == np.bincount(membership, minlength=1).argmax())


def without_edges_at(g: ig.Graph, nodes: Any) -> ig.Graph:
    """Return a copy in which these nodes have no edges."""
    closed = g.copy()
    closed.delete_edges([e for v in nodes for e in g.incident(int(v), "all")])
    return closed


def graph_name(g: ig.Graph) -> str:
    """Return the name to use in titles."""
    return str(g["name"]) if "name" in g.attributes() else "your graph"


def node_index(g: ig.Graph) -> pd.Index:
    """Return the index of every result per node: names if the graph has them, else positions."""
    if "name" not in g.vs.attributes():
        return pd.RangeIndex(g.vcount(), name="node")
    index = pd.Index(g.vs["name"], name="node", tupleize_cols=False)
    if not index.is_unique:
        raise InputError(
            f"Several nodes are named {index[index.duplicated()][0]!r}. "
            "Give each node its own name, or remove the names with del g.vs['name']."
        )
    return index


def per_node(g: ig.Graph, values: Any, name: str) -> pd.Series:
    """Label values that are in node order."""
    return pd.Series(values, index=node_index(g), name=name)


def node_position(g: ig.Graph, node: Any) -> int:
    """Find a node by its name or, in a graph without names, by its position."""
    index = node_index(g)
    if node in index:
        return int(index.get_loc(node))
    hint = suggestion(node, index[:100_000]) if "name" in g.vs.attributes() else ""
    raise InputError(f"The graph has no node {node!r}.{hint}")


def in_node_order(g: ig.Graph, values: Any, what: str) -> pd.Series:
    """Align one value per node: a Series or dict by name, an attribute's name, or a list."""
    index = node_index(g)
    if isinstance(values, pd.DataFrame):  # Such as centrality.table(g, "degree").
        if len(values.columns) != 1:
            columns = ", ".join(map(repr, values.columns[:8])) or "none"
            raise InputError(f"{what} takes one column of a table. Choose among: {columns}.")
        values = values.iloc[:, 0]
    elif isinstance(values, str):
        values = _attribute(g.vs, "node", what, values)
    elif isinstance(values, ig.VertexClustering):
        named = "name" in g.vs.attributes() and "name" in values.graph.vs.attributes()
        values = per_node(values.graph, values.membership, what) if named else values.membership
    elif isinstance(values, dict):
        values = pd.Series(list(values.values()), pd.Index(list(values), tupleize_cols=False))
    if isinstance(values, pd.Series):
        if values.index.equals(index):  # Looking up every name would take ten times as long.
            return values.set_axis(index)
        missing = index[~index.isin(values.index)].tolist()
        if len(missing) or not values.index.is_unique:
            cause = f"has no value for node {missing[0]!r}" if len(missing) else "repeats a node"
            raise InputError(
                f"{what} {cause}. Index it by node name, or pass a plain list in node order."
            )
        return values.reindex(index)
    if not hasattr(values, "__len__") or len(values) != len(index):
        raise InputError(f"{what} must have one value for each of the {len(index):,} nodes.")
    return pd.Series(values, index=index)


def weight_in_use(g: ig.Graph, weight: str | None) -> str | None:
    """Return the attribute that ``weight=`` means on this graph, or None if there is none."""
    if isinstance(weight, _IfPresent):
        return str(weight) if weight in g.es.attributes() else None
    return weight


def edge_values(g: ig.Graph, attribute: str | None, option: str) -> np.ndarray | None:
    """Return the numbers that ``weight=`` or ``length=`` names, or None if it names nothing."""
    name = weight_in_use(g, attribute)
    if name is None:
        return None
    if g.ecount() == 0:
        return np.empty(0)
    values = _attribute(g.es, "edge", option, name)
    kinds, by_default = set(map(type, values)), isinstance(attribute, _IfPresent)
    if by_default and type(None) in kinds:  # as in networkx
        notice(f"Gave weight 1 to {plural(values.count(None), 'edge')} that had none.")
        values = [1 if value is None else value for value in values]
    try:
        if not all(issubclass(kind, numbers.Real | None) for kind in kinds):
            raise InputError(f"The edge attribute {name!r} must hold numbers. Convert it first.")
        return non_negative(f"The edge attribute {name!r}", values)
    except InputError as error:
        remedy = " To ignore it, pass weight=None." if by_default else ""
        if name == "weight" and any(isinstance(v, numbers.Real) and v < 0 for v in values):
            remedy += " For the positive ties, use mnc.structure.from_similarity(g, threshold=0)."
        raise InputError(f"{error}{remedy}") from None


def _attribute(sequence: Any, kind: str, option: str, name: Any) -> list[Any]:
    if not isinstance(name, str):
        raise InputError(f"{option} takes the name of an attribute, such as {option}='weight'.")
    if name not in sequence.attributes():
        present = ", ".join(map(repr, sequence.attributes())) or "none"
        raise InputError(f"{option}={name!r} names no {kind} attribute. The graph has: {present}.")
    return sequence[name]
