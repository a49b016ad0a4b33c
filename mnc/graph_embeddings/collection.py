"""A list of graphs with a title, which is what the datasets of chapter 9 load as."""

from collections.abc import Iterable
from typing import Any

import igraph as ig
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.graph_lists import Graphs, as_graphs
from mnc.core.seeds import Seed, generator, seeded

REMEDY = 'Set g["label"] on each graph (G.graph["label"] in networkx).'


class Collection(list[ig.Graph]):
    """A list of graphs that, like a graph, has attributes such as ``["name"]`` (section 9.1).

    Every function of this chapter also takes a plain list or dict of graphs.

    Examples
    --------
    >>> shapes = mnc.graph_embeddings.Collection([ig.Graph.Ring(5), ig.Graph.Star(4)], name="Two")
    >>> shapes[0]["label"], shapes[1]["label"] = "ring", "star"
    >>> shapes["name"], shapes.labels.tolist()
    ('Two', ['ring', 'star'])
    """

    def __init__(self, graphs: Iterable[ig.Graph] = (), **attributes: Any) -> None:
        super().__init__(graphs)
        self._attributes = {"name": "your graphs"} | attributes

    def __getitem__(self, key: Any) -> Any:
        return self._attributes[key] if isinstance(key, str) else super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(key, str):
            self._attributes[key] = value
        else:
            super().__setitem__(key, value)

    def __repr__(self) -> str:
        return f"<{self['name']}: a list of {len(self):,} graphs>"

    @property
    def labels(self) -> pd.Series:
        """The attribute ``label`` of each graph."""
        if (labels := graph_labels(self)) is None:
            raise InputError(f"These graphs have no labels. {REMEDY}")
        return labels

    def copy(self) -> "Collection":
        """Copy the list and its graphs."""
        return Collection((g.copy() for g in self), **self._attributes)

    def sample(self, size: int, *, seed: Seed = None) -> "Collection":
        """Draw at most `size` graphs. A slice would mislead: the NCI files are sorted by label."""
        chosen = generator(seed).permutation(len(self))[: integer("size", size, at_least=1)]
        return Collection((self[i] for i in sorted(chosen)), **self._attributes)


def graph_labels(graphs: Graphs) -> pd.Series | None:
    """Gather the attribute ``label`` of each graph, or None if no graph has it (section 9.3).

    Parameters
    ----------
    graphs
        A list or dict of igraph or networkx graphs.

    Examples
    --------
    >>> ring = ig.Graph.Ring(5)
    >>> ring["label"] = "round"
    >>> mnc.graph_embeddings.graph_labels({"first": ring}).to_dict()
    {'first': 'round'}
    """
    keyed = as_graphs(graphs)
    missing = [key for key, g in keyed.items() if "label" not in g.attributes()]
    if len(missing) == len(keyed):
        return None
    if missing:
        raise InputError(f"Graph {missing[0]!r} has no label, and others do. {REMEDY}")
    index = pd.Index(list(keyed), name="graph", tupleize_cols=False)
    return pd.Series([g["label"] for g in keyed.values()], index, name="label")


def model_example(*, seed: Seed = None) -> Collection:
    """Draw 80 graphs from each of three models, all with 30 nodes and 57 edges (section 9.3).

    Parameters
    ----------
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> mnc.graph_embeddings.model_example(seed=1).labels.value_counts().to_dict()
    {'binomial': 80, 'preferential': 80, 'small world': 80}
    """
    makers = {
        "binomial": lambda: ig.Graph.Erdos_Renyi(30, m=57),
        "preferential": lambda: ig.Graph.Barabasi(30, 2),
        "small world": lambda: ig.Graph.Watts_Strogatz(1, 30, 2, 0.3).subgraph_edges(
            range(57), False
        ),
    }
    graphs = Collection(name="Three random models")
    with seeded(seed):
        for label, make in makers.items():
            for _ in range(80):
                graphs.append(make())
                graphs[-1]["label"] = label
    return graphs
