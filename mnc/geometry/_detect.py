"""A test of one finite graph against the random graphs with its degrees."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.graphs import GraphLike
from mnc.core.notices import progress
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator
from mnc.geometry.statistics import STATISTICS, measure, simple_edges
from mnc.models.nulls import Shuffler
from mnc.models.significance import TIE
from mnc.models.switching import MAX_RUNS

SWAPS_PER_EDGE = 5


@dataclass(frozen=True, repr=False)
class Detection:
    """What `detect` found.

    Attributes
    ----------
    statistic
        The graph's weighted triangles W.
    p_value
        The share of graphs, the observed one among them, with at least this W. It is never below
        1/(runs + 1).
    expected
        The mean W of the shuffled graphs.
    excess, excess_per_node
        ``statistic - expected``, and that divided by n. The second compares graphs of different
        sizes.
    table
        The same test on ``triangles``, ``clustering`` and ``weighted_triangles``: a row for each,
        with the columns ``observed``, ``expected``, ``sd`` and ``p_value``.
    null
        These three statistics, with a row per shuffled graph.

    Examples
    --------
    >>> mnc.geometry.detect(ig.Graph.Full(3), runs=9, seed=1)
    Detection(W = 0.125, expected 0.125, excess 0.000, p = 1 from 9 shuffles)
    """

    statistic: float
    p_value: float
    expected: float
    excess: float
    excess_per_node: float
    table: pd.DataFrame
    null: pd.DataFrame

    def __repr__(self) -> str:
        return (
            f"Detection(W = {self.statistic:.3f}, expected {self.expected:.3f}, "
            f"excess {self.excess:z.3f}, p = {self.p_value:.3g} from {len(self.null):,} shuffles)"
        )


def detect(
    graph: GraphLike, *, runs: int = 99, swaps: int | None = None, seed: Seed = None
) -> Detection:
    """Test whether W is larger than the degrees explain: the open problem of section VII.

    The null hypothesis is that the graph is uniform among the simple graphs with its degrees. The
    graph is shuffled once with `mnc.models.switch`, and every run shuffles that copy again. Under
    the null, the graph and the runs are then exchangeable (Besag and Clifford, 1989), so the
    p-value is valid however few the swaps: too few only cost power.

    A small p-value shows triangles among nodes of low degree. Geometry makes those, but so do
    households and communities. Direction, loops and repeats are left out first, with a notice.

    This is `mnc.null_test`, one-sided. As there, a projection from `mnc.structure.one_mode` has its
    memberships shuffled in place of its edges.

    Parameters
    ----------
    graph
        An igraph or networkx graph with at least one node.
    runs
        Number of shuffled graphs. 19 is the fewest that can give p = 0.05.
    swaps
        Attempted switches in each shuffle; five per edge by default.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> with mnc.seeded(1):
    ...     points = ig.Graph.GRG(200, 0.1)
    >>> mnc.geometry.detect(points, seed=1).p_value
    0.01
    """
    g, rng = prepare(graph, min_nodes=1).g, generator(seed)
    runs = integer("runs", runs, at_least=1, at_most=MAX_RUNS)
    n, edges = g.vcount(), simple_edges(g)
    shuffler = Shuffler.of(g, edges)
    swaps = SWAPS_PER_EDGE * len(shuffler.edges) if swaps is None else swaps

    def statistics(shuffled: np.ndarray, _shared: object = None) -> list[float]:
        found = measure(n, shuffled)
        return [found[name] for name in STATISTICS]

    rows = shuffler.measure(statistics, runs, swaps, rng, threads=True)
    # Arrays, since on a small graph pandas would take as long as the shuffles.
    observed, null = (
        np.array(statistics(edges)),
        np.array([*progress(rows, "rewiring", total=runs)]),
    )
    columns = {
        "observed": observed,
        "expected": null.mean(axis=0),
        "sd": null.std(axis=0, ddof=1) if runs > 1 else np.nan,
        "p_value": (1 + (null >= observed * (1 - TIE)).sum(axis=0)) / (1 + runs),
    }
    table = pd.DataFrame(columns, STATISTICS)
    w, expected, _, p_value = table.to_numpy()[-1].tolist()
    by_run = pd.DataFrame(null, pd.RangeIndex(runs, name="run"), STATISTICS)
    return Detection(w, p_value, expected, w - expected, (w - expected) / n, table, by_run)
