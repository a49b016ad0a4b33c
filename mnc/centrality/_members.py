"""Reads groups of nodes in the forms that users have them."""

from collections.abc import Mapping, Set
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.graphs import in_node_order, node_index, node_position


def members(g: ig.Graph, groups: Any) -> tuple[pd.Index, list[np.ndarray]]:
    """Return the groups' labels, and the positions of the nodes in each."""
    if isinstance(groups, Set | ig.VertexSeq):
        groups = [groups]
    if isinstance(groups, list | tuple):
        if all(map(_is_group, groups)):
            groups = dict(enumerate(groups))
        elif len(groups) != g.vcount():
            raise InputError(
                f"A flat list of groups needs a label for each of the {g.vcount():,} nodes. "
                "Give a single group as a set, such as {'LAX', 'SFO'}."
            )
    if isinstance(groups, Mapping) and all(map(_is_group, groups.values())):
        labels, found = list(groups), [_positions(g, nodes) for nodes in groups.values()]
    else:
        by_label = in_node_order(g, groups, "groups")
        positions = by_label.groupby(by_label.to_numpy()).indices
        labels, found = list(positions), list(positions.values())
    return pd.Index(labels, name="group", tupleize_cols=False), found


def _is_group(item: Any) -> bool:
    return isinstance(item, ig.VertexSeq) or pd.api.types.is_list_like(item)


def _positions(g: ig.Graph, nodes: Any) -> np.ndarray:
    index = node_index(g)
    names = list(index[nodes.indices] if isinstance(nodes, ig.VertexSeq) else nodes)
    if not names:
        raise InputError("A group is empty. Give each group at least one node.")
    return np.unique([index.get_loc(v) if v in index else node_position(g, v) for v in names])
