"""How each node, and each part, sits in a partition."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from scipy import sparse

from mnc.core.graphs import WEIGHT, GraphLike, as_graph, node_index, weight_in_use
from mnc.core.partitions import part_count, read_partition
from mnc.core.preparation import prepare

HUB_Z = 2.5
# Each role holds from its participation coefficient up to the next one's.
NON_HUB_ROLES = {"ultra-peripheral": 0, "peripheral": 0.05, "connector": 0.62, "kinless": 0.8}
HUB_ROLES = {"provincial hub": 0, "connector hub": 0.3, "kinless hub": 0.75}
ROLES = [*NON_HUB_ROLES, *HUB_ROLES]


def node_scores(graph: GraphLike, partition: Any, *, weight: str | None = WEIGHT) -> pd.DataFrame:
    """Describe how each node is tied to its own community and to the others (section 5.2).

    Direction is ignored, with a notice. Repeats count, and a loop adds 2 to the internal degree.
    The ratios are NaN for an isolated node, which has no role.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    partition
        As for `modularity`.
    weight
        Edge attribute holding strengths, which take the place of edge counts, or None.

    Returns
    -------
    pandas.DataFrame
        A row per node, with the columns

        ``internal``, ``external``
            Degree inside and outside its community.
        ``z``
            Internal degree in sample standard deviations from its community's mean. It is NaN
            if all are equal there, and the node is then no hub.
        ``participation``
            The chance that two of its edges, drawn independently, lead to different parts.
        ``anomaly``
            Degree over internal degree, which is infinite with no neighbour inside.
        ``cas``
            Community association strength: the share of its edges inside, less the expected share.
        ``cdd``
            Community distribution distance: how far the shares of its edges per part are from the
            parts' shares of the volume.
        ``role``
            One of Guimerà and Amaral's seven, from ``z`` and ``participation``.

    Examples
    --------
    >>> scores = mnc.communities.node_scores(mnc.datasets.load("karate"), "community")
    >>> scores.loc[[0, 9], ["z", "participation", "cas", "role"]].round(2)
             z  participation   cas            role
    node
    0     3.10           0.22  0.49  provincial hub
    9    -0.81           0.50  0.00      peripheral
    """
    g = as_graph(graph)
    parts, _ = read_partition(g, partition)
    ties, internal, external = _ties(g, parts, weight)
    degrees = internal + external
    volumes = np.bincount(parts, degrees).astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        concentration = ties.power(2).sum(axis=1) / degrees**2
        expected = volumes / volumes.sum()
        # The square in cdd is expanded, so that parts with no neighbour need no entry.
        squared_cdd = concentration - 2 * (ties @ expected) / degrees + expected @ expected
        scores = {
            "internal": internal,
            "external": external,
            "z": _z_scores(internal, parts),
            "participation": np.maximum(1 - concentration, 0),
            "anomaly": degrees / internal,
            "cas": association_strength(internal, degrees, volumes[parts] - degrees, volumes.sum()),
            "cdd": np.sqrt(np.where(squared_cdd < 1e-15, 0, squared_cdd)),
        }
    table = pd.DataFrame(scores, index=node_index(g))
    table["role"] = roles(scores["z"], scores["participation"])
    return table if weight_in_use(g, weight) else table.astype({"internal": int, "external": int})


def association_strength(ties: Any, degree: Any, other_volume: Any, total_volume: float) -> Any:
    """Return cas, from a node's ties to a community and that community's volume without it."""
    return ties / degree - other_volume / total_volume


def roles(z: np.ndarray, participation: np.ndarray) -> pd.Categorical:
    """Name the role of each node."""
    p = participation.round(12)  # 1 − 5·(1/5)² must not fall just short of 0.8.
    as_hub = len(NON_HUB_ROLES) + np.digitize(p, list(HUB_ROLES.values()))
    codes = np.where(z.round(12) > HUB_Z, as_hub, np.digitize(p, list(NON_HUB_ROLES.values())))
    return pd.Categorical.from_codes(np.where(np.isnan(p), -1, codes - 1), ROLES)


def _ties(
    g: ig.Graph, parts: np.ndarray, weight: str | None
) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
    """Return the weight from each node to each part, to its own part, and to all the others."""
    links = prepare(g, weight=weight, loops=True, repeats="add").matrix.tocoo()
    n, reached = g.vcount(), parts[links.col]
    ties = sparse.csr_array((links.data, (links.row, reached)), shape=(n, part_count(parts)))
    inside = parts[links.row] == reached
    internal, external = (
        np.bincount(links.row, links.data * side, minlength=n) for side in (inside, ~inside)
    )
    return ties, internal.astype(float), external.astype(float)


def _z_scores(internal: np.ndarray, parts: np.ndarray) -> np.ndarray:
    sizes = np.bincount(parts)
    means = np.bincount(parts, internal) / sizes
    deviations = internal - means[parts]
    spreads = np.sqrt(np.bincount(parts, deviations**2) / (sizes - 1))
    # Equal sums of weights can differ by rounding, which is no spread.
    return deviations / np.where(spreads > 1e-12 * means, spreads, np.nan)[parts]


def summary(graph: GraphLike, partition: Any, *, weight: str | None = WEIGHT) -> pd.DataFrame:
    """Hold each part against the three definitions of a community (section 5.2).

    Direction, loops and repeats count as in `node_scores`.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    partition
        As for `modularity`.
    weight
        Edge attribute holding strengths, or None to ignore them.

    Returns
    -------
    pandas.DataFrame
        A row per part: its ``size``, its total ``internal`` and ``external`` degree, and whether
        it is ``strong`` (5.1), ``weak`` (5.2) and ``proportional`` (5.3). The set of all nodes
        is not proportional, since it has no outside to compare with.

    Examples
    --------
    >>> mnc.communities.summary(mnc.datasets.load("karate"), "community")
               size  internal  external  strong  weak  proportional
    community
    0            16        66        10   False  True          True
    1            18        70        10   False  True         False
    """
    g = as_graph(graph)
    parts, labels = read_partition(g, partition)
    _, internal, external = _ties(g, parts, weight)
    sizes = np.bincount(parts)
    totals = [np.bincount(parts, degrees) for degrees in (internal, external)]
    outside = g.vcount() - sizes[parts]
    table = pd.DataFrame(
        {
            "size": sizes,
            "internal": totals[0],
            "external": totals[1],
            "strong": np.bincount(parts, internal <= external) == 0,
            "weak": totals[0] > totals[1],
            "proportional": np.bincount(parts, internal * outside <= external * sizes[parts]) == 0,
        },
        index=labels.rename("community"),
    )
    return table if weight_in_use(g, weight) else table.astype({"internal": int, "external": int})
