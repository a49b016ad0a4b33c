"""What nodes are called in menus, in pictures and under the pointer."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.graphs import node_index
from mnc.plot.artists.graph import GraphDrawing
from mnc.plot.artists.pointing import describe
from mnc.plot.style import short_label

Values = Mapping[str, Any]
# In a graph this small, even numbers are worth writing beside the nodes.
FEW_NODES = 40
MAX_FACTS = 3
# A menu holds every node of a graph up to this size, so that a click can pick any.
MENU_NODES = 6000


class Names:
    """The names of a graph's nodes, the labels that stand for them, and their text attributes.

    ``nodes`` are positions in the graph, and each column of ``values`` has an entry for each.
    """

    def __init__(self, g: ig.Graph) -> None:
        self.index = node_index(g)
        self._positions = {name: v for v, name in enumerate(self.index.tolist())}
        self.labels = np.array(_labels(g, list(self._positions)), dtype=object)
        given = g.vs["label"] if "label" in g.vs.attributes() else self.index
        self.telling = g.vcount() <= FEW_NODES or any(map(_is_word, given))
        others = (key for key in g.vs.attributes() if key not in ("name", "label"))
        texts = [key for key in others if any(isinstance(x, str) for x in g.vs[:20][key])]
        self._facts = {key: pd.Series(g.vs[key]).to_numpy() for key in texts[:MAX_FACTS]}

    def position(self, name: Any) -> int | None:
        """Return the position of a clicked node, or None if something else was clicked."""
        return self._positions.get(name)

    def menu(self, first: Iterable[int], others: Iterable[int] = ()) -> dict[str, int]:
        """Map labels to positions: `first` as they come, and `others` in alphabetical order."""
        texts = self.labels  # Padded with zeros, 9 comes before 10.
        by_label = sorted(others, key=lambda v: texts[v].lower().zfill(20 * texts[v].isdigit()))
        return {texts[v]: int(v) for v in [*first, *by_label]}

    def describe(
        self, target: Any, nodes: Any, values: Values | None = None, **options: Any
    ) -> None:
        """Name the nodes of a `GraphDrawing`, or the items of an artist that stand for nodes."""
        facts = {key: column[nodes] for key, column in self._facts.items()}
        told = self.index[nodes].tolist(), {**facts, **(values or {})}, self.labels[nodes]
        if not self.telling:
            options["prominence"] = False
        if isinstance(target, GraphDrawing):
            target.describe(*told, **options)
        else:
            describe(target, *told, **options)


def _is_word(name: Any) -> bool:
    return isinstance(name, str) and any(map(str.isalpha, name))


def _labels(g: ig.Graph, names: list[Any]) -> list[str]:
    """Prefer the attribute ``label`` to the name, but let no two nodes read the same."""
    ids = list(map(str, names))
    if len(set(ids)) < len(ids):  # 1 and "1"
        ids = list(map(repr, names))
    if "label" not in g.vs.attributes():
        return ids
    given = pd.Series(["" if pd.isna(x) is True else x for x in g.vs["label"]], dtype=object)
    texts = [str(label).strip() or name for label, name in zip(given, ids, strict=True)]
    counts = Counter(texts)
    return [t if counts[t] == 1 else f"{t} ({name})" for t, name in zip(texts, ids, strict=True)]


def numbered(drawing: GraphDrawing, values: Values, **options: Any) -> None:
    """Describe the nodes of a model. Their numbers mean nothing, and show only on zooming in."""
    count = len(next(iter(values.values())))
    drawing.describe(range(count), values, prominence=False, **options)


def short_names(names: Iterable[Any], length: int) -> list[str]:
    """Shorten names for a picture. Those that begin alike keep their ends instead."""
    texts = [" ".join(str(name).split()) for name in names]
    starts = Counter(text[: length - 1] for text in texts)
    alike = (len(text) > length and starts[text[: length - 1]] > 1 for text in texts)
    return [
        short_label("…" + text[1 - length :] if by_end else text, length)
        for text, by_end in zip(texts, alike, strict=True)
    ]


def degree_label(g: ig.Graph) -> str:
    """Name a degree that adds up weights, so that nobody takes it for a count of edges."""
    return "weighted degree" if g.is_weighted() else "degree"


def modularity_label(g: ig.Graph) -> str:
    """Name a modularity that uses weights, likewise."""
    return "weighted modularity" if g.is_weighted() else "modularity"
