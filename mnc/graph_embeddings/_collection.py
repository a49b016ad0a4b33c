"""A list of graphs with a title, which is what the datasets of chapter 9 load as."""

from collections.abc import Iterable
from typing import Any

import igraph as ig
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator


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
        for i, g in enumerate(self):
            if not isinstance(g, ig.Graph) or "label" not in g.attributes():
                raise InputError(
                    f'Item {i} is not an igraph graph with a label. Set g["label"] on each graph, '
                    "or give classify a plain list of labels."
                )
        return pd.Series([g["label"] for g in self], name="label").rename_axis("graph")

    def copy(self) -> "Collection":
        """Copy the list and its graphs."""
        return Collection((g.copy() for g in self), **self._attributes)

    def sample(self, size: int, *, seed: Seed = None) -> "Collection":
        """Draw at most `size` graphs. A slice would mislead: the NCI files are sorted by label."""
        chosen = generator(seed).permutation(len(self))[: integer("size", size, at_least=1)]
        return Collection((self[i] for i in sorted(chosen)), **self._attributes)
