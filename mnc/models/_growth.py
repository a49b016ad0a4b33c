"""How components grow as edges arrive."""

from collections.abc import Callable
from typing import Any

import joblib
import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph
from mnc.core.jit import kernel
from mnc.core.jit.union_find import union
from mnc.core.notices import progress
from mnc.core.seeds import Seed, distinct_seeds, generator

MAX_RUNS = 1_000_000


def component_growth(graph: GraphLike) -> pd.DataFrame:
    """Follow the components as a graph's edges arrive in their stored order (section 2.3).

    Direction is ignored. A loop or a repeat is a step that changes nothing.

    Parameters
    ----------
    graph
        An igraph or networkx graph, such as one from `erdos_renyi_process`.

    Returns
    -------
    pandas.DataFrame
        By number of edges, from 0: the nodes in the ``largest_component``, the number of
        ``components``, and the nodes that are still ``isolated`` from all others.

    Examples
    --------
    >>> mnc.models.component_growth(ig.Graph([(0, 1), (2, 3), (1, 2)]))
           largest_component  components  isolated
    edges
    0                      1           4         4
    1                      2           3         2
    2                      2           2         0
    3                      4           1         0
    """
    g = as_graph(graph)
    return pd.DataFrame(
        _grow(g.vcount(), edge_array(g)), columns=["largest_component", "components", "isolated"]
    ).rename_axis("edges")


@kernel
def _grow(n: int, edges: np.ndarray) -> np.ndarray:
    parent = np.full(n, -1)
    rows = np.empty((len(edges) + 1, 3), np.int64)
    largest, components, isolated = min(n, 1), n, n
    for i in range(len(rows)):
        if i:
            u, v = edges[i - 1, 0], edges[i - 1, 1]
            alone = int(parent[u] == -1) + int(parent[v] == -1)
            size = union(parent, u, v)
            if size:
                largest, components, isolated = max(largest, size), components - 1, isolated - alone
        rows[i, 0], rows[i, 1], rows[i, 2] = largest, components, isolated
    return rows


def coupled_runs(
    run: Callable[[np.ndarray, np.random.Generator], np.ndarray],
    parameter: str,
    values: Any,
    runs: int,
    seed: Seed,
) -> pd.DataFrame:
    """Tabulate `run`, which follows one growing graph through the sorted values of a parameter."""
    values = arguments.non_negative(parameter, np.atleast_1d(values))
    if len(values) == 0:
        raise InputError(f"{parameter} is empty. Give at least one value.")
    seeds = distinct_seeds(seed, arguments.integer("runs", runs, at_least=1, at_most=MAX_RUNS))
    ascending, position = np.unique(values, return_inverse=True)
    # Kernels release the interpreter's lock, so threads use every core at no cost to start.
    rows = joblib.Parallel(n_jobs=-1, backend="threading", return_as="generator")(
        joblib.delayed(run)(ascending, generator(one)) for one in seeds
    )
    table = np.array(list(progress(rows, "runs", total=len(seeds))))[:, position]
    return pd.DataFrame(table, columns=pd.Index(values, name=parameter)).rename_axis("run")
