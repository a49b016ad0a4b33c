"""Random graphs with given degrees."""

import warnings
from typing import Any, Literal

import igraph as ig
import numpy as np

from mnc.core import arguments
from mnc.core.arrays import edge_array, from_edges
from mnc.core.errors import InputError
from mnc.core.seeds import Seed, generator, seeded
from mnc.models._machinery.edge_repair import repair
from mnc.models._machinery.names import named_like
from mnc.models.switching import switch_edges

Method = Literal["pairing", "erased", "switched", "viger_latapy"]
METHODS = ("pairing", "erased", "switched", "viger_latapy")


def configuration(degrees: Any, *, method: Method = "switched", seed: Seed = None) -> ig.Graph:
    """Draw a graph with given degrees from the configuration model (sections 2.6 and 2.7).

    With one seed, the first three methods start from the same pairing, so that they can be
    compared edge by edge. None of the simple graphs is exactly uniform; `switch` brings one closer.

    Parameters
    ----------
    degrees
        The degree of each node. The keys of a Series or dict become node names.
    method
        ``"pairing"`` matches the half-edges at random and keeps loops and repeats. ``"erased"``
        drops those, so some degrees fall short. ``"switched"`` exchanges their ends with other
        edges: simple, with exact degrees. ``"viger_latapy"`` is also connected.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> g = mnc.models.configuration([3, 2, 2, 2, 2, 1], seed=1)
    >>> g.degree(), g.is_simple()
    ([3, 2, 2, 2, 2, 1], True)
    """
    arguments.one_of("method", method, METHODS)
    d = arguments.counts("degrees", degrees)
    _check_feasible(d, method)
    rng = generator(seed)
    if method == "viger_latapy":
        # igraph warns when only one graph has these degrees, which is no fault.
        with seeded(rng), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            return named_like(ig.Graph.Degree_Sequence(d.tolist(), method="vl"), degrees)
    edges = pair_half_edges(d, rng)
    if method == "switched" and len(repair(edges, seed=rng)):
        # In a dense sequence the repair can stall. Havel–Hakimi always finds a simple start.
        edges = switch_edges(edge_array(ig.Graph.Realize_Degree_Sequence(d.tolist())), seed=rng)
    g = from_edges(len(d), edges)
    return named_like(g.simplify() if method == "erased" else g, degrees)


def pair_half_edges(degrees: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Match the half-edges uniformly at random, and return the m × 2 array of edges."""
    return rng.permutation(np.arange(len(degrees)).repeat(degrees)).astype(np.int32).reshape(-1, 2)


def _check_feasible(degrees: np.ndarray, method: Method) -> None:
    arguments.check_edge_count(degrees.sum(dtype=float) / 2)
    total = int(degrees.sum())
    if total % 2:
        raise InputError(
            f"The degrees add up to {total:,}, but every edge has two ends. Change one degree by 1."
        )
    if method in ("switched", "viger_latapy") and not ig.is_graphical(degrees.tolist()):
        raise InputError(
            f"No simple graph on {len(degrees):,} nodes has these degrees: they break condition "
            f"(2.8). Lower the largest ({degrees.max():,}), or use method='erased'."
        )
    too_few = total < 2 * (len(degrees) - 1) or (degrees == 0).any() or len(degrees) == 0
    if method == "viger_latapy" and too_few:
        raise InputError(
            "A connected graph needs every degree to be at least 1, and at least n - 1 edges. "
            "Take the degrees of one component, or use method='switched'."
        )
