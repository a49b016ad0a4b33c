"""One number for each attack, beside that of a graph with the same degrees."""

import pandas as pd

from mnc.core.graphs import GraphLike
from mnc.core.notices import notice
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator
from mnc.models import switch
from mnc.robustness.attacks import attack

RUNS = {"random": 50, "degree": 10, "betweenness": 1}
# Nodes² × edges of a betweenness attack that takes about ten seconds at worst.
BETWEENNESS_WORK = 3e10
# Past this many nodes, runs differ so little that fewer will do.
MANY_NODES = 10_000


def summary(graph: GraphLike, *, seed: Seed = None) -> pd.DataFrame:
    """Sum up each attack by the mean of its curve, also for a rewired graph (section 10.1).

    The mean runs from near 0 for a star under attack to 0.5 for a clique. Direction, loops and
    repeats are left out first, with a notice; weights play no part. The betweenness attack is left
    out where it would take long: past about 2,000 nodes, or fewer in a dense graph.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    pandas.DataFrame
        A row per strategy, and the columns ``graph`` and ``rewired``, which has the same degrees.

    Examples
    --------
    >>> mnc.robustness.summary(ig.Graph.Full(4), seed=1)["graph"].to_dict()
    {'random': 0.5, 'degree': 0.5, 'betweenness': 0.5}
    """
    g, rng = prepare(graph, min_nodes=1).g, generator(seed)
    runs = {s: max(1, min(count, count * MANY_NODES // g.vcount())) for s, count in RUNS.items()}
    if g.vcount() ** 2 * g.ecount() > BETWEENNESS_WORK:
        del runs["betweenness"]
        notice("The betweenness attack is left out, since it would take long on this graph.")
    graphs = {"graph": g, "rewired": switch(g, swaps=10 * g.ecount(), seed=rng)}
    means = {
        label: {s: attack(x, s, runs=count, seed=rng).mean() for s, count in runs.items()}
        for label, x in graphs.items()
    }
    return pd.DataFrame(means).rename_axis("strategy")
