"""Post-processing of a cover by community association strength."""

from typing import Any

import numpy as np
from scipy import sparse

from mnc.communities.scores import association_strength
from mnc.core.arguments import number
from mnc.core.covers import read_cover, write_cover
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph
from mnc.core.preparation import prepare


def refine(
    graph: GraphLike,
    cover: Any,
    *,
    remove_below: float | None = 0.1,
    add_from: float | None = 0.1,
    min_size: int = 1,
    weight: str | None = WEIGHT,
) -> list[set[Any]]:
    """Drop weakly tied members of each community, and add strongly tied outsiders (section 8.4).

    The score is cas(v, C): the share of v's edges that lead into C, less the share of the graph's
    volume that C has without v. All scores come from the given cover, in one step. An isolated node
    has no edge into any community. Direction is ignored, with a notice; loops and repeats count.
    Lesson 8 builds the score as ``cas``.

    Parameters
    ----------
    graph
        An igraph or networkx graph to score on. For Figure 8.2 it is the `ecg_pruned` one.
    cover
        A cover, or a partition to turn into one, in any form that `cover` takes.
    remove_below
        The book's t₁: members that score less leave. None removes nobody.
    add_from
        The book's t₂, above 0: outsiders that score at least this join. None adds nobody.
    min_size
        Communities that end with fewer nodes are dropped.
    weight
        Edge attribute holding strengths, which take the place of edge counts, or None.

    Returns
    -------
    list of set
        A cover, largest community first.

    Examples
    --------
    >>> bow_tie = ig.Graph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (2, 4)])
    >>> mnc.overlapping.refine(bow_tie, [{0, 1}, {3, 4}])
    [{0, 1, 2}, {2, 3, 4}]
    """
    g = as_graph(graph)
    low = -np.inf if remove_below is None else remove_below
    low = number("remove_below", low, allow_infinite=True)
    high = number("add_from", np.inf if add_from is None else add_from, allow_infinite=True)
    if high <= 0:
        raise InputError(
            f"add_from must be above 0, not {high:g}: a score of 0 is what chance gives, so "
            "nodes would join communities that they have no tie to. Try 0.1."
        )
    links = prepare(g, weight=weight, loops=True, repeats="add").matrix
    return write_cover(g, refined(links, read_cover(g, cover), low, high), min_size)


def refined(
    links: sparse.csr_array, members: sparse.csr_array, remove_below: float, add_from: float
) -> sparse.csr_array:
    """Do the work of `refine` on matrices. Each community keeps its row."""
    if members.nnz == 0:
        return members
    degrees, ties = links.sum(axis=1), members @ links
    # With no tie to a community an outsider scores at most 0, so only these pairs matter.
    community, node = (members + ties).nonzero()
    belongs = members[community, node] > 0
    scores = association_strength(
        ties.sorted_indices()[community, node],
        np.where(degrees > 0, degrees, 1)[node],
        (members @ degrees)[community] - belongs * degrees[node],
        degrees.sum() or 1,
    )
    # A score that equals its threshold must not miss it by rounding.
    kept = scores.round(12) >= np.where(belongs, remove_below, add_from)
    return sparse.csr_array((np.ones(kept.sum()), (community[kept], node[kept])), members.shape)
