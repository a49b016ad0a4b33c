"""Reads partitions in every accepted form, and numbers the parts of those that mnc returns."""

from collections.abc import Set
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from mnc.core.errors import InputError
from mnc.core.graphs import in_node_order, per_node


def read_partition(
    g: ig.Graph, partition: Any, what: str = "partition"
) -> tuple[np.ndarray, pd.Index]:
    """Return each node's part as a number from 0, in node order, and the label of each part.

    Beside the forms of `in_node_order` it takes a list of sets of names, as networkx gives. Every
    label is a part, so nodes labelled -1 form one too.
    """
    if isinstance(partition, list | tuple) and partition and isinstance(partition[0], Set):
        partition = _label_sets(partition, what)
    elif isinstance(partition, Set | pd.DataFrame) or getattr(partition, "ndim", 1) != 1:
        raise InputError(f"{what} must give one label to each node, as a Series or a list does.")
    labels = in_node_order(g, partition, what)
    try:
        parts, names = pd.factorize(labels, sort=True)
    except TypeError:
        raise InputError(
            f"{what} must give one label to each node, such as a number or a word. "
            "To list the parts themselves, make each one a set."
        ) from None
    if (parts < 0).any():
        raise InputError(
            f"{what} has no label for node {labels.index.tolist()[parts.argmin()]!r}. "
            "Give it one, or remove the node."
        )
    return parts.astype(np.int64), names


def _label_sets(sets: Any, what: str) -> dict[Any, int]:
    labels: dict[Any, int] = {}
    for label, members in enumerate(sets):
        for node in members:
            if labels.setdefault(node, label) != label:
                raise InputError(
                    f"{what} puts node {node!r} in two parts. "
                    "For communities that overlap, see mnc.overlapping."
                )
    return labels


def renumbered(membership: Any) -> np.ndarray:
    """Number the parts from 0 in order of first node, so that equal partitions look equal."""
    return pd.factorize(np.asarray(membership, dtype=np.int64))[0].astype(np.int64)


def as_partition(g: ig.Graph, membership: Any) -> pd.Series:
    """Turn part numbers in node order into the Series that mnc returns."""
    return per_node(g, renumbered(membership), "community")


def part_count(parts: np.ndarray) -> int:
    """Count parts that are numbered from 0 without gaps."""
    return int(parts.max(initial=-1)) + 1


def contingency(a: np.ndarray, b: np.ndarray) -> sparse.coo_array:
    """Count the nodes that each part of `a` shares with each part of `b`."""
    shape = (part_count(a), part_count(b))
    return sparse.csr_array((np.ones(len(a)), (a, b)), shape=shape).tocoo()


def matched(parts: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Renumber parts to agree with a reference on as many nodes as possible."""
    if len(parts) == 0:
        return parts
    shared = contingency(parts, reference)
    count, known = shared.shape
    numbers, taken = np.full(count, known), np.zeros(known, dtype=bool)
    # The solver's time grows with the square of the parts. A pair that shares as much as both
    # its rivals together needs no solver, and in nested partitions every match is such a pair.
    (row_best, row_rival), (column_best, column_rival) = (
        _leaders(side, shared.data) for side in shared.coords
    )
    sure = row_best & column_best & (shared.data >= row_rival + column_rival)
    numbers[shared.row[sure]], taken[shared.col[sure]] = shared.col[sure], True
    left = (numbers[shared.row] == known) & ~taken[shared.col]
    if left.any():
        contested, rows = np.unique(shared.row[left], return_inverse=True)
        rest = sparse.coo_array(
            (shared.data[left], (rows, shared.col[left])), (len(contested), known)
        )
        # A spare column for each part, worth less than any shared node, lets each be matched.
        spare = sparse.eye_array(len(contested)) / (count + 1)
        rows, columns = csgraph.min_weight_full_bipartite_matching(
            sparse.hstack([rest, spare], format="csr"), maximize=True
        )
        numbers[contested[rows]] = columns
    unmatched = numbers >= known
    numbers[unmatched] = known + np.arange(unmatched.sum())
    return numbers[parts]


def _leaders(groups: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Flag one largest value in each group, and give every value its group's second largest."""
    order = np.lexsort((-values, groups))
    best, second = np.zeros(len(values), dtype=bool), np.zeros(groups.max() + 1)
    best[order[np.unique(groups[order], return_index=True)[1]]] = True
    np.maximum.at(second, groups[~best], values[~best])
    return best, second[groups]
