"""The one class of our own, since igraph has no hypergraph."""

import functools
import sys
from collections.abc import Iterable, Mapping
from itertools import chain, pairwise
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core import hif
from mnc.core.arguments import non_negative
from mnc.core.errors import InputError
from mnc.core.graphs import (
    WEIGHT,
    GraphLike,
    as_graph,
    in_node_order,
    node_index,
    node_position,
    per_node,
    weight_in_use,
)
from mnc.core.notices import notice, plural
from mnc.core.preparation import prepare


class Hypergraph:
    """Nodes, and hyperedges that join any number of them (section 7.2).

    Its structure never changes. Repeated hyperedges, hyperedges of one node or none, and isolated
    nodes are all kept. As in igraph, ``h.vs["community"]`` is a node attribute and ``h["name"]``
    is the title.

    Parameters
    ----------
    edges
        The hyperedges, each a collection of node names. ``"abc"`` is short for ``{"a", "b", "c"}``.
        A node listed twice in one hyperedge counts once, with a notice.
    weights
        A positive number per hyperedge: weight 2 counts like two copies. If `edges` and `weights`
        are both dicts or Series, they are matched by key.
    nodes
        All the nodes in order, isolated ones included. By default, the sorted names in `edges`.

    Attributes
    ----------
    weights, sizes : numpy.ndarray
        The weight and the number of nodes of each hyperedge.
    members, starts : numpy.ndarray
        Hyperedge j holds the nodes at the positions ``members[starts[j]:starts[j + 1]]``.
    node_graph : igraph.Graph
        The nodes and all attributes, as a graph with no edges.

    Examples
    --------
    >>> h = mnc.Hypergraph([["Ann", "Bob", "Cy"], ["Cy", "Di"]], weights=[2, 1])
    >>> h.nodes, h.edges[1] == {"Cy", "Di"}
    (('Ann', 'Bob', 'Cy', 'Di'), True)
    >>> h.degree().tolist(), h.strength().tolist()
    ([1, 1, 2, 1], [2.0, 2.0, 3.0, 1.0])
    """

    def __init__(self, edges: Any, weights: Any = None, *, nodes: Any = None) -> None:
        lists = _as_lists(edges)
        if isinstance(edges, Mapping | pd.Series) and isinstance(weights, Mapping | pd.Series):
            weights = _by_key(weights, list(edges.keys()))
        elif isinstance(weights, Mapping):
            weights = _by_key(weights, list(range(len(lists))))
        listed = list(chain.from_iterable(lists))
        names, members = _positions(listed, nodes)
        node_graph = ig.Graph(len(names), vertex_attrs={"name": names})
        self._store(node_graph, members, np.array(list(map(len, lists)), np.int64), weights)

    @classmethod
    def from_arrays(
        cls, node_graph: ig.Graph, members: np.ndarray, sizes: np.ndarray, weights: Any = None
    ) -> "Hypergraph":
        """Cut a flat array of node positions into hyperedges of the given sizes."""
        h = cls.__new__(cls)
        h._store(node_graph.copy(), members, sizes, weights)
        return h

    def _store(self, node_graph: ig.Graph, members: Any, sizes: Any, weights: Any) -> None:
        weights = np.ones(len(sizes)) if weights is None else non_negative("weights", weights)
        if len(weights) != len(sizes) or not weights.all():
            raise InputError(
                f"weights must have one positive number for each of the {len(sizes):,} hyperedges. "
                "Leave out a hyperedge of weight 0."
            )
        rows = sparse.csr_array(
            (np.ones(len(members), np.int64), np.array(members), np.r_[0, np.cumsum(sizes)]),
            shape=(len(sizes), node_graph.vcount()),
        )
        rows.check_format()
        rows.sum_duplicates()
        if repeats := len(members) - rows.nnz:
            notice(f"A node counts once in a hyperedge. Left out {plural(repeats, 'repeat')}.")
        self.node_graph, self.weights = node_graph, weights.copy()
        self.members, self.starts = rows.indices.astype(np.int64), rows.indptr.astype(np.int64)
        self.sizes = np.diff(self.starts)
        for array in (self.members, self.starts, self.sizes, self.weights):
            array.flags.writeable = False

    @property
    def vs(self) -> ig.VertexSeq:
        """The nodes' attributes."""
        return self.node_graph.vs

    @functools.cached_property
    def nodes(self) -> tuple[Any, ...]:
        """The node names, in the order of every result."""
        return tuple(node_index(self.node_graph))

    @functools.cached_property
    def edges(self) -> tuple[frozenset[Any], ...]:
        """The hyperedges, as sets of names."""
        names = [self.nodes[v] for v in self.members.tolist()]
        return tuple(frozenset(names[a:b]) for a, b in pairwise(self.starts.tolist()))

    @property
    def owners(self) -> np.ndarray:
        """The hyperedge that each entry of `members` belongs to."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def incidence(self) -> sparse.csc_array:
        """Return the sparse matrix B, with a row per node and a column per hyperedge."""
        entries = (np.ones(len(self.members), np.int64), self.members, self.starts)
        return sparse.csc_array(entries, shape=(len(self.vs), len(self.sizes)), copy=True)

    def degree(self) -> pd.Series:
        """Count the hyperedges at each node. Repeats and singletons count; weights do not."""
        counts = np.bincount(self.members, minlength=len(self.vs))
        return per_node(self.node_graph, counts, "degree")

    def strength(self) -> pd.Series:
        """Add up the weights of the hyperedges at each node, singletons included."""
        totals = np.bincount(self.members, self.weights.repeat(self.sizes), len(self.vs))
        return per_node(self.node_graph, totals.astype(float), "strength")

    def dual(self) -> "Hypergraph":
        """Swap the roles, without weights: node j is hyperedge j, and hyperedge i is node i."""
        stars = self.incidence().tocsr()
        return self.from_arrays(ig.Graph(len(self.sizes)), stars.indices, np.diff(stars.indptr))

    def select(self, edges: Any = None, *, nodes: Any = None) -> "Hypergraph":
        """Keep some hyperedges and nodes, by position or mask. Hyperedges lose the other nodes."""
        columns = slice(None) if edges is None else _chosen("edges", edges, len(self.sizes))
        part, node_graph = self.incidence()[:, columns], self.node_graph
        if isinstance(nodes, pd.Series) and nodes.dtype == bool:
            nodes = in_node_order(node_graph, nodes, "nodes")
        if nodes is not None:
            rows = np.unique(_chosen("nodes", nodes, len(self.vs)))
            part, node_graph = part[rows], node_graph.induced_subgraph(rows)
            node_graph.vs["name"] = node_index(self.node_graph)[rows].tolist()
        weights = self.weights[columns]
        return self.from_arrays(node_graph, part.indices, np.diff(part.indptr), weights)

    def star(self, node: Any) -> "Hypergraph":
        """Return the hyperedges that hold a node, on the nodes that they hold."""
        centre = node_position(self.node_graph, node)
        around = self.select(self.owners[self.members == centre])
        return around.select(nodes=np.append(around.members, centre))

    def merged(self) -> "Hypergraph":
        """Make one hyperedge of equal ones, in the place of the first, and add their weights."""
        packed, width = self.members.tobytes(), self.members.itemsize
        keys = [packed[a:b] for a, b in pairwise((self.starts * width).tolist())]
        kinds = pd.factorize(np.array(keys, dtype=object))[0]
        first = self.select(np.unique(kinds, return_index=True)[1])
        weights = np.bincount(kinds, self.weights)
        return self.from_arrays(self.node_graph, first.members, first.sizes, weights)

    def unweighted(self) -> "Hypergraph":
        """Return a copy in which every hyperedge has weight 1."""
        return self.from_arrays(self.node_graph, self.members, self.sizes)

    def copy(self) -> "Hypergraph":
        """Return a copy with attributes of its own."""
        return self.from_arrays(self.node_graph, self.members, self.sizes, self.weights)

    def to_hif(self) -> dict[str, Any]:
        """Return a Hypergraph Interchange Format document, ready for `json.dump`."""
        return hif.encode(self.node_graph, self.owners, self.members, self.weights)

    @classmethod
    def from_hif(cls, document: Any) -> "Hypergraph":
        """Build a hypergraph from a HIF document. A notice names whatever it cannot hold."""
        return cls.from_arrays(*hif.decode(document))

    def to_xgi(self) -> Any:
        """Return an `xgi.Hypergraph`, with the edge attribute ``weight``. XGI must be installed."""
        import xgi

        other = xgi.Hypergraph()
        other.add_nodes_from(zip(self.nodes, hif.node_records(self.node_graph), strict=True))
        for edge, weight in zip(self.edges, self.weights.tolist(), strict=True):
            other.add_edge(edge, weight=weight)
        for key in self.node_graph.attributes():
            other[key] = self[key]
        return other

    @classmethod
    def from_xgi(cls, other: Any) -> "Hypergraph":
        """Build a hypergraph from one of XGI's, with weights from the edge attribute ``weight``."""
        import xgi

        document = xgi.to_hif_dict(other)
        # XGI lists only the nodes and edges that need a record, which would lose their order.
        document["nodes"] = [{"node": v, "attrs": other.nodes[v]} for v in other.nodes]
        document["edges"] = [{"edge": e, "attrs": other.edges[e]} for e in other.edges]
        return cls.from_hif(document)

    @classmethod
    def from_graph(cls, graph: GraphLike, *, weight: str | None = WEIGHT) -> "Hypergraph":
        """Make each edge of a graph a hyperedge. A loop becomes a singleton.

        `weight` names the edge attribute with the weights: by default ``"weight"`` if the graph
        has it, and None ignores it. Opposite arcs are one hyperedge, whose weight is their sum.
        Repeated edges add up their weights too or, if they have none, stay repeats.
        """
        g = as_graph(graph)
        prepared = prepare(g, weight=weight, loops=True, repeats="add")
        ends, weights = prepared.edges, prepared.values
        if weights is not None and weight_in_use(g, weight) is None:  # They count the repeats.
            ends, weights = ends.repeat(weights.astype(np.int64), axis=0), None
        counted = np.c_[np.ones(len(ends), dtype=bool), ends[:, 0] != ends[:, 1]]
        node_graph = prepared.g.copy()
        node_graph.delete_edges()
        return cls.from_arrays(node_graph, ends[counted], counted.sum(axis=1), weights)

    def __getitem__(self, attribute: str) -> Any:
        if not isinstance(attribute, str):
            raise TypeError("A Hypergraph is not a list. Use its .edges or .nodes.")
        return self.node_graph[attribute]

    def __setitem__(self, attribute: str, value: Any) -> None:
        self.node_graph[attribute] = value

    def __repr__(self) -> str:
        sizes = f" of size {self.sizes.min()} to {self.sizes.max()}" if len(self.sizes) else ""
        kind = "hyperedge" if (self.weights == 1).all() else "weighted hyperedge"
        edges = plural(len(self.sizes), kind)
        return f"<Hypergraph: {plural(len(self.vs), 'node')}, {edges}{sizes}>"


def as_hypergraph(hypergraph: Any) -> Hypergraph:
    """Accept a Hypergraph, one of XGI's, or a graph, whose edges become hyperedges."""
    if isinstance(hypergraph, Hypergraph):
        return hypergraph
    xgi = sys.modules.get("xgi")
    if xgi and isinstance(hypergraph, xgi.Hypergraph | xgi.DiHypergraph):
        return Hypergraph.from_xgi(hypergraph)
    try:
        g = as_graph(hypergraph)
    except InputError:
        raise InputError(
            f"Expected a hypergraph, not {type(hypergraph).__name__}. Build one with "
            "mnc.Hypergraph(edges), or read a file with mnc.read_hypergraph(path)."
        ) from None
    try:
        return Hypergraph.from_graph(g)
    except InputError as error:  # The caller has no weight= of its own.
        remedy = "mnc.Hypergraph.from_graph(g, weight=None)"
        raise InputError(str(error).replace("weight=None", remedy)) from None


def _as_lists(edges: Any) -> list[list[Any]]:
    advice = "Pass a list of sets of names, or read a file with mnc.read_hypergraph(path)."
    if isinstance(edges, Mapping):
        edges = edges.values()
    elif isinstance(edges, set | frozenset):  # Their own order changes from run to run.
        edges = sorted(edges, key=lambda e: sorted(map(repr, e if isinstance(e, Iterable) else ())))
    if isinstance(edges, str | pd.DataFrame) or not isinstance(edges, Iterable):
        raise InputError(f"edges cannot be a {type(edges).__name__}. {advice}")
    lists = []
    for edge in edges:
        # "ABC" is three nodes, but "Ann" and "a b" are surely not.
        is_name = isinstance(edge, str) and (
            not edge.isalnum() or edge.title() == edge != edge.upper()
        )
        if is_name or not isinstance(edge, Iterable):
            raise InputError(f"The hyperedge {edge!r} is no collection of nodes. {advice}")
        lists.append(edge.tolist() if isinstance(edge, np.ndarray) else list(edge))
    return lists


def _by_key(weights: Any, keys: list[Any]) -> list[Any]:
    if list(weights.keys()) == keys:  # The keys of two columns of one table may repeat.
        return [weight for _, weight in weights.items()]
    if missing := [key for key in keys if key not in weights]:
        raise InputError(
            f"weights has no value for the hyperedge {missing[0]!r}. Use the keys of edges, "
            "or pass a plain list in their order."
        )
    return [weights[key] for key in keys]


def _positions(listed: list[Any], nodes: Any) -> tuple[list[Any], np.ndarray]:
    """Return the node names in order, and the position among them of each listed name."""
    try:
        used = dict.fromkeys(listed)
        names = _sorted(used) if nodes is None else list(nodes)
        position = {name: i for i, name in enumerate(names)}
    except TypeError:
        raise InputError("Node names must be text, numbers or tuples, given in lists.") from None
    if any(pd.isna(name) is True for name in names):
        raise InputError("A node's name is missing (None or NaN). Leave out the empty cells.")
    if len(position) < len(names):
        raise InputError("nodes lists a name twice. Give each node its own name.")
    if unknown := [name for name in used if name not in position]:
        raise InputError(f"A hyperedge holds {unknown[0]!r}, which nodes lacks. List every node.")
    return names, np.fromiter(map(position.__getitem__, listed), np.int64, len(listed))


def _sorted(names: Any) -> list[Any]:
    try:
        return sorted(names)
    except TypeError:
        return sorted(names, key=repr)


def _chosen(what: str, choice: Any, count: int) -> np.ndarray:
    try:
        return np.arange(count)[np.asarray(choice) if len(choice) else []]
    except (IndexError, TypeError):
        raise InputError(
            f"{what} must be positions below {count:,}, or True or False for each."
        ) from None
