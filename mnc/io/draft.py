"""What the reader of each format hands over, before weights and repeats are settled."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.notices import plural
from mnc.core.records import as_columns
from mnc.io.origin import Origin
from mnc.io.tables.cells import objects
from mnc.io.titles import side_names

# A few bytes can declare any number of nodes, so this is checked before they are made.
MAX_DECLARED_NODES = 10_000_000


@dataclass
class Draft:
    """A graph as its file lists it."""

    origin: Origin
    names: np.ndarray
    edges: np.ndarray
    # For the whole graph, or for each edge. None if the file does not say.
    directed: bool | np.ndarray | None = None
    node_columns: dict[str, Any] = field(default_factory=dict)
    # Each is indexed by line. If `titles` is set, they are columns of a table with those titles.
    edge_columns: dict[str, pd.Series] = field(default_factory=dict)
    titles: list[str] | None = None
    typed: bool = True
    attributes: dict[str, Any] = field(default_factory=dict)


class Listing:
    """The nodes and edges of a file, gathered as they come."""

    def __init__(self, origin: Origin, nodes: dict[str, dict[str, Any]] | None = None) -> None:
        self.origin, self.nodes = origin, nodes or {}
        self.edges: list[Any] = []  # The line of each, its values, and whether it is one-way
        self.ends: list[str] = []
        self.defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}, "graph": {}}
        self.attributes: dict[str, Any] = {}

    def add_node(self, line: int, name: str, values: dict[str, Any]) -> None:
        """Record a node."""
        if self.nodes.setdefault(name, values) != values:
            raise self.origin.error(line, f"a second node has the id {name!r}. Rename it.")

    def add_edge(self, line: int, ends: Any, values: dict[str, Any], one_way: bool = False) -> None:
        """Record an edge."""
        self.ends += ends
        self.edges.append((line, values, one_way))

    def draft(self, directed: bool = False) -> Draft:
        """Return what was gathered. `directed` counts only if there is no edge."""
        if unlisted := [name for name in dict.fromkeys(self.ends) if name not in self.nodes]:
            count = plural(len(unlisted), "node")
            self.origin.say(f"Added {count} that only edges name, such as {unlisted[0]!r}.")
            self.nodes |= {name: {} for name in unlisted}
        position = {name: i for i, name in enumerate(self.nodes)}
        edges = np.fromiter(map(position.__getitem__, self.ends), np.int64, len(self.ends))
        draft = Draft(self.origin, objects(self.nodes), edges.reshape(-1, 2))
        lines, records, one_way = ([edge[i] for edge in self.edges] for i in range(3))
        draft.directed = np.array(one_way) if self.edges else directed
        draft.attributes, name = self.defaults["graph"] | self.attributes, self.origin.name
        draft.node_columns = as_columns(name, list(self.nodes.values()), self.defaults["node"])
        for title, values in as_columns(name, records, self.defaults["edge"]).items():
            draft.edge_columns[title] = pd.Series(objects(values), np.array(lines), dtype=object)
        return draft


def numbered(origin: Origin, count: int, *, start: int) -> np.ndarray:
    """Return the names of nodes that have only a number."""
    if count > MAX_DECLARED_NODES:
        problem = f"declares {count:,} nodes, and the limit is {MAX_DECLARED_NODES:,}"
        raise origin.refusal(f"{problem}. Correct the count, or read a part of the graph.")
    return np.fromiter(map(str, range(start, start + count)), object, count)


def two_modes(draft: Draft, left: np.ndarray, right: np.ndarray, titles: Any = ()) -> None:
    """Give a draft two sets of nodes, which the two ends of its edges count apart."""
    advice = "Its two ends are different kinds of node, told apart by vs['type']"
    if not set(left).isdisjoint(right):
        first, second = side_names(titles)
        left, right = f"{first} " + left, f"{second} " + right
        advice += f" and named like {left[0]!r} and {right[0]!r}"
    draft.names, draft.edges = np.r_[left, right], draft.edges + np.array([0, len(left)])
    draft.node_columns["type"] = [False] * len(left) + [True] * len(right)
    draft.origin.say(advice + ".")


def split_sides(draft: Draft, heads: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Count sources and targets apart, and name them. The first `heads` nodes are all sources."""
    sources, left = pd.factorize(np.r_[np.arange(heads), draft.edges[:, 0]])
    targets, right = pd.factorize(draft.edges[:, 1])
    draft.edges = np.c_[sources[heads:], targets]
    return draft.names[left], draft.names[right]


def from_matrix(origin: Origin, matrix: Any, down: Any = None, across: Any = None) -> Draft:
    """Make an edge of each entry. A matrix that is not square joins its rows to its columns."""
    (height, width), directed = matrix.shape, origin.options.directed
    two_mode = origin.options.two_mode or height != width
    names = numbered(origin, height, start=0) if down is None else objects(down)
    if two_mode:
        across = numbered(origin, width, start=0) if across is None else objects(across)
    if matrix.dtype.kind not in "biuf":
        raise origin.refusal("must hold real numbers. Convert it, as with abs().")
    rows = sparse.coo_array(matrix, dtype=float).tocsr()  # This adds up repeated entries.
    entries = rows.tocoo()
    if not (finite := np.isfinite(entries.data)).all():
        row, value = names[entries.row[finite.argmin()]], entries.data[finite.argmin()]
        raise origin.refusal(f"holds {value} in row {row!r}. Write 0 for no edge.")
    symmetric = not two_mode and (abs(rows - rows.T) > 1e-9 * abs(rows)).nnz == 0
    keep = (entries.data != 0) & ((entries.row <= entries.col) | bool(directed or not symmetric))
    draft = Draft(origin, names, np.c_[entries.row, entries.col][keep].astype(np.int64))
    if two_mode:
        origin.say("It is a matrix, whose rows are joined to its columns.")
        two_modes(draft, names, across)
    else:
        draft.directed = not symmetric if directed is None else directed
        shape = "a matrix, whose rows point to its columns" if draft.directed else "a matrix"
        origin.say(f"It is {'a symmetric matrix' if symmetric else shape}.")
    if (entries.data[keep] != 1).any():
        draft.edge_columns["weight"] = pd.Series(entries.data[keep])
    return draft
