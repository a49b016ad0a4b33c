"""Edge switching: ab, cd become ad, cb, and every degree stays as it was."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import igraph as ig
import joblib
import numpy as np

from mnc.core.arguments import integer
from mnc.core.arrays import edge_array, with_edges
from mnc.core.graphs import GraphLike
from mnc.core.jit.pair_set import new_pair_set
from mnc.core.notices import progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, distinct_seeds, kernel_state
from mnc.core.two_mode import sides_of
from mnc.models._kernels.switches import attempt_switches, mark_simple_edges

T = TypeVar("T")
MAX_RUNS = 100_000
# Below this many edges, a run is over before a thread has picked it up.
WORTH_THREADS_EDGES = 5000
SWAPS_PER_EDGE = 10
MAX_SWAPS = 10**10
SWAPS_PER_CALL = 2_000_000


def switch(graph: GraphLike, *, swaps: int | None = None, seed: Seed = None) -> ig.Graph:
    """Shuffle a graph's edges while every node keeps its degree (section 2.7).

    Each attempt picks two edges and exchanges their ends, unless that would make a loop or a
    repeat. Failed attempts count, which makes the limit uniform among the simple graphs with these
    degrees. A directed graph keeps its in- and out-degrees (a switch cannot reverse a directed
    triangle, so a few rigid digraphs stay as they are). Loops and repeats in the input are left
    out first, with a notice. Lesson 4 builds the plain version, in its section 4.4.

    A two-mode graph, whose every edge joins the two values of ``vs["type"]``, keeps its sides.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    swaps
        Number of attempts; ten per edge by default.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        A new simple graph, with the node attributes and no edge attributes.

    Examples
    --------
    >>> karate = ig.Graph.Famous("Zachary")
    >>> mnc.models.switch(karate, seed=1).degree() == karate.degree()
    True
    """
    g = prepare(graph, directed=True).g
    edges, directed = edge_array(g), g.is_directed()
    switched = switch_edges(edges, directed=directed, sides=sides_of(g), swaps=swaps, seed=seed)
    return with_edges(g, switched)


def switch_edges(
    edges: np.ndarray,
    *,
    directed: bool = False,
    sides: np.ndarray | None = None,
    swaps: int | None = None,
    seed: Seed = None,
) -> np.ndarray:
    """Do the work of `switch` on the edge array of a simple graph, and return a new array."""
    swaps = SWAPS_PER_EDGE * len(edges) if swaps is None else swaps
    swaps = integer("swaps", swaps, at_most=MAX_SWAPS)
    state, edges = kernel_state(seed), edges.astype(np.int32, order="C")
    if sides is None:
        return _switched(edges, directed, swaps, state)
    # Arcs that leave the same side trade their heads, so each still crosses.
    back = sides[edges[:, 0]]
    if not directed:
        edges[back] = edges[back, ::-1]
        return _switched(edges, True, swaps, state)
    for part in (back, ~back):
        edges[part] = _switched(
            edges[part], True, round(swaps * part.sum() / (len(part) or 1)), state
        )
    return edges


def _switched(edges: np.ndarray, directed: bool, swaps: int, state: np.ndarray) -> np.ndarray:
    if len(edges) > 1:
        present = new_pair_set(len(edges))
        mark_simple_edges(edges, present, directed)
        for done in progress(range(0, swaps, SWAPS_PER_CALL), "switching"):
            attempt_switches(edges, present, directed, min(SWAPS_PER_CALL, swaps - done), state)
    return edges


def over_switches(
    edges: np.ndarray,
    measure: Callable[[np.ndarray], T],
    runs: int,
    swaps: int | None,
    seed: Seed,
    *,
    directed: bool,
    sides: np.ndarray | None,
    threads: bool,
) -> Iterator[T]:
    """Apply `measure` to independent shuffles of an edge array, on several threads if it allows."""
    seeds = distinct_seeds(seed, integer("runs", runs, at_least=1, at_most=MAX_RUNS))

    def run(one: int) -> T:
        return measure(switch_edges(edges, directed=directed, sides=sides, swaps=swaps, seed=one))

    if not threads or len(edges) < WORTH_THREADS_EDGES:
        return map(run, seeds)
    parallel = joblib.Parallel(n_jobs=-1, backend="threading", return_as="generator")
    return parallel(map(joblib.delayed(run), seeds))
