"""The fair null model: simple graphs with the same degrees."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.notices import progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed
from mnc.core.two_mode import sides_of
from mnc.correlations.edge_ends import OUT_IN, Modes, checked_modes, ends_of, log_slope
from mnc.models.switching import over_switches

T = TypeVar("T")
RUNS = 10


@dataclass(frozen=True, repr=False)
class Rewired:
    """What `rewired` measured, with a row per run (section 4.4).

    Attributes
    ----------
    statistics
        Columns ``r``, ``mu`` and ``paradox_share``.
    knn
        A column per degree. Its mean is the book's randomized degree correlation function.

    Examples
    --------
    >>> mnc.correlations.rewired(ig.Graph.Star(5), runs=3, seed=1)
    Rewired(3 runs: r = -1.000 ± 0.000, mu = -1.000 ± 0.000, paradox_share = 0.800 ± 0.000)
    """

    statistics: pd.DataFrame
    knn: pd.DataFrame

    def __repr__(self) -> str:
        parts = (f"{name} = {c.mean():z.3f} ± {c.std():.3f}" for name, c in self.statistics.items())
        return f"Rewired({len(self.statistics):,} runs: {', '.join(parts)})"


def rewired(
    graph: GraphLike,
    *,
    modes: Modes = OUT_IN,
    runs: int = RUNS,
    swaps: int | None = None,
    seed: Seed = None,
) -> Rewired:
    """Measure the correlations that a graph's degrees alone bring about (section 4.4).

    Each run shuffles the edges afresh with `mnc.models.switch`. What the graph shares with these
    copies is structural. Loops and repeats are left out first, with a notice. Weights play no part.

    Parameters
    ----------
    graph, modes
        As for `knn`.
    runs
        Number of shuffled copies.
    swaps
        Attempted switches for each; ten per edge by default.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> null = mnc.correlations.rewired(ig.Graph.Famous("Zachary"), runs=50, seed=1)
    >>> round(float(null.statistics["r"].mean()), 1)
    -0.3
    """
    g, modes = prepare(graph, directed=True).g, checked_modes(modes)

    def measure(edges: np.ndarray) -> tuple[list[float], pd.Series]:
        ends = ends_of(g, edges, modes)
        curve = ends.knn()
        return [ends.r(), log_slope(curve), ends.paradox_share()], curve

    numbers, curves = zip(*over_rewirings(g, measure, runs, swaps, seed), strict=True)
    return Rewired(
        pd.DataFrame(numbers, columns=["r", "mu", "paradox_share"]).rename_axis("run"),
        pd.DataFrame(np.array(curves), columns=curves[0].index).rename_axis("run"),
    )


def over_rewirings(
    g: ig.Graph, measure: Callable[[np.ndarray], T], runs: int, swaps: int | None, seed: Seed
) -> list[T]:
    """Apply `measure` to the edge arrays of independent shuffles of a simple graph."""
    edges, directed, sides = edge_array(g), g.is_directed(), sides_of(g)
    results = over_switches(
        edges, measure, runs, swaps, seed, directed=directed, sides=sides, threads=True
    )
    return list(progress(results, "rewiring", total=runs))
