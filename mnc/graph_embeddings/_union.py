"""Takes the user's graphs in as one disjoint union, so that no method loops over them."""

import functools
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import suggestion
from mnc.core.arrays import from_edges
from mnc.core.errors import InputError
from mnc.core.graph_lists import Graphs, as_graphs
from mnc.core.graphs import node_index
from mnc.core.preparation import Prepared, prepare


class Union:
    """Graphs side by side. Nodes and edges are numbered through the whole collection."""

    def __init__(self, graphs: Graphs) -> None:
        keyed = as_graphs(graphs)
        self.index = pd.Index(list(keyed), name="graph", tupleize_cols=False)
        self.graphs = list(keyed.values())
        self.sizes = np.array([g.vcount() for g in self.graphs])
        self.starts = np.r_[0, self.sizes.cumsum()]
        self.n = int(self.starts[-1])
        self.owner = np.arange(len(keyed)).repeat(self.sizes)
        self.edge_owner = np.arange(len(keyed)).repeat([g.ecount() for g in self.graphs])
        pairs = chain.from_iterable(g.get_edgelist() for g in self.graphs)
        ends = np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, 2)
        self.edges = ends + self.starts[self.edge_owner, None]
        self.directed = np.array([g.is_directed() for g in self.graphs])

    def node_index(self) -> pd.MultiIndex:
        """Label every node by its graph, and by its name or position there."""
        nodes: Any = np.arange(self.n) - self.starts[self.owner]
        if any("name" in g.vs.attributes() for g in self.graphs):
            names = list(chain.from_iterable(map(node_index, self.graphs)))
            nodes = pd.Index(names, tupleize_cols=False)
        codes, levels = pd.factorize(nodes)
        return pd.MultiIndex([self.index, levels], [self.owner, codes], names=["graph", "node"])

    def values(self, kind: str, attribute: Any, option: str) -> list[Any]:
        """Gather an attribute of every node or edge."""
        if not isinstance(attribute, str):
            raise InputError(f"{option} takes the name of an attribute, such as {option}='atom'.")
        found: list[Any] = []
        for key, g in zip(self.index.tolist(), self.graphs, strict=True):
            sequence = g.vs if kind == "node" else g.es
            if len(sequence) and attribute not in sequence.attributes():
                raise InputError(
                    f"Graph {key!r} has no {kind} attribute {attribute!r}, which {option} names."
                    f"{suggestion(attribute, sequence.attributes())}"
                )
            found += sequence[attribute] if len(sequence) else []
        return found

    def totals(self, values: np.ndarray) -> np.ndarray:
        """Add up a value per node within each graph."""
        return np.bincount(self.owner, values)

    @functools.cached_property
    def simple(self) -> Prepared:
        """The union as one graph without direction, loops, repeats or weights."""
        return prepare(from_edges(self.n, self.edges, directed=bool(self.directed.any())))

    @property
    def links(self) -> sparse.csr_array:
        """The adjacency matrix of `simple`."""
        return self.simple.matrix


def ratio(top: Any, bottom: Any) -> np.ndarray:
    """Divide, with 0 where the divisor is 0: a classifier needs a number for every graph."""
    return top / np.where(bottom == 0, np.inf, bottom)
