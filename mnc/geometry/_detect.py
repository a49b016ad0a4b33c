"""A test of one finite graph against the random graphs with its degrees."""

from dataclasses import dataclass

import pandas as pd

from mnc.core.arguments import integer
from mnc.core.arrays import from_edges
from mnc.core.graphs import GraphLike, as_simple
from mnc.core.seeds import Seed, generator
from mnc.correlations._rewired import MAX_RUNS, over_rewirings
from mnc.geometry._statistics import STATISTICS, measure, simple_edges
from mnc.models._switching import switch_edges

SWAPS_PER_EDGE = 5
# Sums of the same terms in another order must count as ties, or p would be too small.
TIE = 1e-9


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
    g, rng = as_simple(graph, min_nodes=1), generator(seed)
    runs = integer("runs", runs, at_least=1, at_most=MAX_RUNS)
    n, edges = g.vcount(), simple_edges(g)
    swaps = SWAPS_PER_EDGE * len(edges) if swaps is None else swaps
    centre = from_edges(n, switch_edges(edges, swaps=swaps, seed=rng))
    rows = over_rewirings(centre, lambda shuffled: measure(n, shuffled), runs, swaps, rng)
    null = pd.DataFrame(rows, columns=STATISTICS).rename_axis("run")
    observed = pd.Series(measure(n, edges))[STATISTICS]
    at_least = (null >= observed * (1 - TIE)).sum()
    table = pd.DataFrame(
        {
            "observed": observed,
            "expected": null.mean(),
            "sd": null.std(),
            "p_value": (1 + at_least) / (runs + 1),
        }
    )
    w, expected, _, p_value = table.loc["weighted_triangles"].tolist()
    return Detection(w, p_value, expected, w - expected, (w - expected) / n, table, null)
