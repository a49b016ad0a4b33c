"""Scores for absent pairs that need no embedding: the baselines of link prediction."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.arguments import integer, one_of
from mnc.core.arrays import edge_matrix
from mnc.core.graphs import WEIGHT, GraphLike, node_index
from mnc.core.notices import progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator
from mnc.core.two_mode import sides_of

MEASURES = ("common_neighbours", "adamic_adar")
PATHS_AT_ONCE = 2_000_000
# Sums in another order must tie.
DECIMALS = 9


def suggest_links(
    graph: GraphLike,
    *,
    top: int = 10,
    measure: Literal["adamic_adar", "common_neighbours"] = "adamic_adar",
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> pd.DataFrame:
    """Rank the pairs without an edge by how likely they are to have one (section 6.7).

    These scores often beat an embedding; `predict_links` shows whether they do on your graph.
    In a two-mode graph only pairs across the sides are ranked, by their paths of three steps.
    Direction, loops and repeats are left out first, with a notice.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    top
        How many pairs to return. There are fewer if fewer have a score above 0.
    measure
        ``"common_neighbours"`` counts them. ``"adamic_adar"`` counts one of degree d as 1/ln d,
        since sharing a hub says little.
    weight
        Edge attribute holding strengths. It matters only in that an edge of weight 0 is no edge.
    seed
        An int or a NumPy Generator, which chooses among pairs that tie.

    Returns
    -------
    pandas.DataFrame
        Columns ``source``, ``target`` and ``score``, best first. If the nodes have a ``label``,
        ``source_label`` and ``target_label`` follow.

    Examples
    --------
    >>> mnc.embeddings.suggest_links(ig.Graph.Famous("Zachary"), top=2, seed=1).round(2)
       source  target  score
    0       2      33   4.72
    1       0      33   2.71
    """
    ready, top = prepare(graph, weight=weight), integer("top", top, at_least=1)
    n, sides = ready.g.vcount(), sides_of(ready.g)
    a = edge_matrix(n, ready.edges, None, directed=False)
    steps = _steps(a, one_of("measure", measure, MEASURES), sides is not None)
    # No score of a node passes its bound, so the search can stop long before the last node.
    bounds = _row_sums(steps).round(DECIMALS)
    order = np.lexsort((generator(seed).random(n), -bounds))
    rank = np.argsort(order)
    pairs, scores = np.empty((0, 2), int), np.empty(0)
    for block in _blocks(_row_sums([a] * (len(steps) + 1))[order]):
        nodes, least = order[block], scores[-1] if len(scores) == top else 0
        if bounds[nodes[0]] <= least:
            break
        found = _rows(steps, nodes) @ a
        found = (found - found.multiply(a[nodes])).tocoo()
        u, v, values = nodes[found.row], found.col, found.data.round(DECIMALS)
        new = (values > least) & (rank[u] < rank[v])
        pairs, scores = np.r_[pairs, np.c_[u[new], v[new]]], np.r_[scores, values[new]]
        best = np.argsort(-scores, kind="stable")[:top]
        pairs, scores = pairs[best], scores[best]
    pairs = np.sort(pairs, axis=1)
    if sides is not None:
        pairs = np.where(sides[pairs[:, :1]], pairs[:, ::-1], pairs)
    source, target = (node_index(ready.g)[ends] for ends in pairs.T)
    table = pd.DataFrame({"source": source, "target": target, "score": scores})
    if "label" in ready.g.vs.attributes():
        for column, ends in zip(("source_label", "target_label"), pairs.T.tolist(), strict=True):
            table[column] = [ready.g.vs[end]["label"] for end in ends]
    return table


def baseline_scores(
    a: sparse.csr_array, u: np.ndarray, v: np.ndarray, *, two_mode: bool
) -> dict[str, np.ndarray]:
    """Score absent pairs of a symmetric 0/1 matrix by each measure, and by the degree product."""
    work, degrees = _row_sums([a] * (1 + two_mode)), a.sum(axis=1)
    near, far = np.where(work[u] <= work[v], [u, v], [v, u])
    scores = {}
    for measure in MEASURES:
        steps, sums = _steps(a, measure, two_mode), np.zeros(len(u))
        for block in _blocks(work[near]):
            paths = _rows(steps, near[block]).tocoo()
            if paths.nnz:
                closed = paths.data * a[far[block][paths.row], paths.col]
                sums[block] = np.bincount(paths.row, closed, paths.shape[0])
        scores[measure] = sums.round(DECIMALS)
    return scores | {"degree_product": degrees[u] * degrees[v]}


def _steps(a: sparse.csr_array, measure: str, two_mode: bool) -> list[sparse.csr_array]:
    """Return all steps of a path but the last. Each holds the worth of the node that it reaches."""
    step = a.copy()
    if measure == "adamic_adar":
        step.data = 1 / np.log(np.maximum(a.sum(axis=1), 2))[a.indices]
    return [step] * (1 + two_mode)


def _rows(steps: list[sparse.csr_array], nodes: np.ndarray) -> sparse.csr_array:
    return steps[0][nodes] if len(steps) == 1 else steps[0][nodes] @ steps[1]


def _row_sums(steps: list[sparse.csr_array]) -> np.ndarray:
    """Return the row sums of the matrices' product, without forming it."""
    sums = np.ones(steps[0].shape[0])
    for step in steps:
        sums = step @ sums
    return sums


def _blocks(work: np.ndarray) -> Iterator[slice]:
    """Cut rows into runs whose paths fit in memory."""
    starts = np.flatnonzero(np.diff((work.cumsum() - work) // PATHS_AT_ONCE, prepend=-1)).tolist()
    yield from progress(list(map(slice, starts, [*starts[1:], len(work)])), "scoring pairs")
