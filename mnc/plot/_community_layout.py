"""A layout that keeps each community together."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, node_index
from mnc.core.partitions import read_partition
from mnc.core.seeds import Seed, seeded
from mnc.plot.layouts import EXACT_FORCE_NODES, pushed_apart

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def community_layout(
    graph: GraphLike, partition: Any, *, springs: bool = False, seed: Seed = 0
) -> pd.DataFrame:
    """Place the nodes of each community together (Figures 5.1 and 5.11).

    Each community gets a disc with its largest degrees in the middle. The discs stand in a circle,
    and nodes labelled −1 go to its centre. Unlike `layout`, this shows groups whether or not the
    edges support them.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    partition
        A label per node.
    springs
        Instead of discs, use a force-directed layout in which edges between communities pull
        less. It takes up to 1,200 nodes.
    seed
        Fixes the force-directed layout.

    Returns
    -------
    pandas.DataFrame
        Columns ``x`` and ``y``, by node.

    Examples
    --------
    >>> mnc.plot.community_layout(mnc.datasets.load("karate"), "community").shape
    (34, 2)
    """
    g = as_graph(graph)
    parts, labels = read_partition(g, partition)
    names, sizes = node_index(g), np.bincount(parts)
    if springs:
        return pd.DataFrame(_springs(g, parts, seed), index=names, columns=["x", "y"])
    order = np.lexsort((np.array(list(map(str, names))), -np.array(g.degree()), parts))
    ranks = np.argsort(order) - (sizes.cumsum() - sizes)[parts]
    points = np.sqrt(ranks + 0.5) * np.exp(1j * GOLDEN_ANGLE * ranks)
    outliers = np.array([label == -1 for label in labels], dtype=bool)
    radii = np.sqrt(sizes) * ~outliers
    if radii.any():
        angles = 2 * np.pi * (radii.cumsum() - radii / 2) / radii.sum()
        inner = 1.6 * np.sqrt(sizes[outliers].sum())
        circle = max(0.48 * radii.sum(), 1.2 * radii.max() + inner)
        points = np.where(
            outliers[parts], 1.5 * points, points + circle * np.exp(1j * angles)[parts]
        )
    return pd.DataFrame({"x": points.real, "y": points.imag}, index=names)


def _springs(g: ig.Graph, parts: np.ndarray, seed: Seed) -> np.ndarray:
    if not 0 < g.vcount() <= EXACT_FORCE_NODES:
        raise InputError(f"springs=True takes 1 to {EXACT_FORCE_NODES:,} nodes. Use the discs.")
    pull = np.where(np.equal(*parts[edge_array(g).T]), 1, 0.12)
    with seeded(seed):
        xy = np.array(g.layout_fruchterman_reingold(weights=pull.tolist(), grid=False).coords)
    return pushed_apart(xy, gap=0.55 * np.ptp(xy, axis=0).max() / np.sqrt(len(xy)))
