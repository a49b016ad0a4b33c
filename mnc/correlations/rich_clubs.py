"""The rich club: whether hubs are joined to each other more than their degrees suggest."""

from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from mnc.core.arguments import one_of
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import MODES, GraphLike, Mode
from mnc.core.seeds import Seed
from mnc.correlations.edge_ends import degree_array, graph_to_measure
from mnc.correlations.rewiring import RUNS, over_rewirings

Null = Literal["uncorrelated", "rewired"]
NULLS = ("uncorrelated", "rewired")


def club_sizes(
    graph: GraphLike,
    *,
    null: Null = "uncorrelated",
    mode: Mode = "all",
    multigraph: bool = False,
    runs: int = RUNS,
    seed: Seed = None,
) -> pd.DataFrame:
    """Count the nodes of degree at least ℓ, and the edges among them (section 4.3).

    Parameters
    ----------
    graph, null, mode, multigraph, runs, seed
        As for `rich_club`.

    Returns
    -------
    pandas.DataFrame
        For each ℓ from 1 to the largest degree: the club's ``nodes``, its ``edges`` φ(ℓ), and the
        edges ``expected`` under the null, φ̂(ℓ).

    Examples
    --------
    >>> mnc.correlations.club_sizes(ig.Graph.Formula("a:b-u-v-c:d, x-y"))
            nodes  edges  expected
    degree
    1           8      6       6.0
    2           2      1       1.5
    3           2      1       1.5
    """
    one_of("null", null, NULLS)
    one_of("mode", mode, MODES)
    if multigraph and null == "rewired":
        raise InputError("Rewiring makes simple graphs. For a multigraph use null='uncorrelated'.")
    g = graph_to_measure(graph, multigraph)
    degrees, edges = degree_array(g, mode), edge_array(g)
    if null == "rewired":
        expected = np.mean(over_rewirings(g, partial(_inside, degrees), runs, None, seed), axis=0)
    else:
        # The numbers of edges that start in the club and that end in it.
        starts, stops = (_at_least(degrees[end], degrees) for end in edges.T)
        pairs = 1.0 * starts * stops if g.is_directed() else ((starts + stops) / 2) ** 2
        expected = pairs / len(edges)
    columns = {
        "nodes": _at_least(degrees, degrees),
        "edges": _inside(degrees, edges),
        "expected": expected,
    }
    return pd.DataFrame(columns, index=pd.RangeIndex(1, len(expected) + 1, name="degree"))


def rich_club(
    graph: GraphLike,
    *,
    null: Null = "uncorrelated",
    mode: Mode = "all",
    multigraph: bool = False,
    runs: int = RUNS,
    seed: Seed = None,
) -> pd.Series:
    """Find the rich-club coefficient ρ(ℓ) = φ(ℓ) / φ̂(ℓ) (sections 4.3 to 4.5).

    φ(ℓ) counts the edges among the nodes of degree at least ℓ, and φ̂(ℓ) is what a null model
    expects. Values well above 1 at high ℓ show a rich club. Weights play no part, and neither do
    isolated nodes. All components are pooled. Lesson 4 builds the plain version, under "The rich
    club".

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    null
        ``"uncorrelated"`` is the book's formula, φ̂ = vol² / 4m, where vol is the club's total
        degree (with direction, vol_out · vol_in / m). It allows loops and repeats, so ρ must fall
        above the structural cut-off. ``"rewired"`` is the mean over simple graphs with the same
        degrees, which is fair there too.
    mode
        In a directed graph, the degree that admits to the club: ``"out"``, ``"in"`` or ``"all"``.
    multigraph
        Count loops and repeats. By default they are left out, with a notice.
    runs, seed
        The number of rewired graphs, and an int or a NumPy Generator to draw them.

    Returns
    -------
    pandas.Series
        For each ℓ from 1 to the largest degree. It is NaN where the null expects no edge.

    See Also
    --------
    club_sizes : The counts behind the ratio.
    networkx.rich_club_coefficient : Another quantity, the density among degrees *above* ℓ.

    Examples
    --------
    >>> mnc.correlations.rich_club(ig.Graph.Formula("a:b-u-v-c:d, x-y")).round(3).to_dict()
    {1: 1.0, 2: 0.667, 3: 0.667}
    """
    return club_ratio(
        club_sizes(graph, null=null, mode=mode, multigraph=multigraph, runs=runs, seed=seed)
    )


def club_ratio(sizes: pd.DataFrame) -> pd.Series:
    """Turn the table of `club_sizes` into ρ."""
    return (sizes["edges"] / sizes["expected"].where(sizes["expected"] > 0)).rename("rich_club")


def _at_least(values: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """Count the values that reach each ℓ from 1 to the largest degree."""
    return np.bincount(values, minlength=degrees.max(initial=0) + 1)[::-1].cumsum()[::-1][1:]


def _inside(degrees: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Return φ: an edge is in every club that admits its poorer end."""
    return _at_least(np.minimum(degrees[edges[:, 0]], degrees[edges[:, 1]]), degrees)
