"""All the centrality measures side by side."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

import numpy as np
import pandas as pd

from mnc.centrality import matrix_measures
from mnc.centrality._delta import efficiency_lost
from mnc.centrality._network import Network, Undefined
from mnc.centrality.cores import weighted_coreness
from mnc.centrality.path_measures import betweenness, from_distances
from mnc.centrality.weighting import note_weights
from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, Mode, node_index
from mnc.core.notices import notice
from mnc.core.seeds import Seed

FROM_DISTANCES = ("closeness", "harmonic", "eccentricity")
ESTIMATED = ("closeness", "harmonic", "betweenness")
# Scores that are this close, relatively, differ only by rounding.
SAME_SCORE = 1e-10


def _by_distance(measure: str, network: Network) -> np.ndarray:
    estimated = network.sample is not None and measure in ESTIMATED
    reach = network.sampled_reach if estimated else network.reach
    return from_distances(measure, reach, network.n - 1, network.no_path)


SCORES: dict[str, Callable[[Network], np.ndarray]] = {
    "degree": partial(matrix_measures.degree, mode="all"),
    "in_degree": partial(matrix_measures.degree, mode="in"),
    "out_degree": partial(matrix_measures.degree, mode="out"),
    "eigenvector": matrix_measures.eigenvector,
    "katz": matrix_measures.katz_scores,
    "pagerank": matrix_measures.pagerank,
    "hub": partial(matrix_measures.hits, authority=False),
    "authority": partial(matrix_measures.hits, authority=True),
    **{measure: partial(_by_distance, measure) for measure in FROM_DISTANCES},
    "betweenness": betweenness,
    "efficiency": efficiency_lost,
    "coreness": lambda network: np.array(network.g.coreness()),
    "weighted_coreness": weighted_coreness,
}
MEASURES = tuple(SCORES)


def table(
    graph: GraphLike,
    measures: str | Iterable[str] = ("degree", "pagerank", "harmonic", "betweenness", "coreness"),
    *,
    weight: str | None = WEIGHT,
    length: str | None = None,
    mode: Mode = "out",
    alpha: float | None = None,
    damping: float = 0.85,
    sources: int | None = None,
    seed: Seed = None,
) -> pd.DataFrame:
    """Compute centrality measures by the book's formulas (sections 3.2, 3.3 and 3.5).

    Measures that use `weight`. Repeats add up, and an undirected loop counts twice.

    - ``degree``, ``in_degree``, ``out_degree``: divided by n − 1. On a directed graph ``degree``
      is the mean of the other two. If weights exceed 1, they are first divided by the largest.
    - ``eigenvector``: flows along the arcs; maximum 1. Needs a (strongly) connected graph.
    - ``katz``: see `katz`. ``pagerank``: sums to 1.
    - ``hub``, ``authority``: maximum 1. Undefined if the leading eigenvalue is not unique. On an
      undirected graph both are the leading eigenvector.
    - ``weighted_coreness``: coreness by total strength.

    Measures that use `length` and `mode`. Loops and repeats change nothing.

    - ``closeness``: one over the mean distance. A node out of reach counts as n away (times the
      longest edge, if that exceeds 1), where igraph would ignore it.
    - ``harmonic``: the mean of 1/distance.
    - ``eccentricity``: one over the largest distance; NaN if some node is out of reach.
    - ``betweenness``: the mean share of the shortest paths between two other nodes.
    - ``efficiency``: delta centrality, the share of `efficiency` lost with the node's edges.

    ``coreness`` uses neither. It counts edges, in and out, with loops and repeats.

    Sections 3.2 and 3.3 of the lesson build the measures from their definitions.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    measures
        One name or several; `MEASURES` lists them. Betweenness and efficiency take time in
        proportion to nodes × edges or more, which is minutes for 40,000 nodes.
    weight
        Edge attribute holding strengths: ``"weight"``, if the graph has it. ``None`` ignores it.
        If only some of the measures use it, a notice says which.
    length
        Edge attribute holding positive distances. By default every edge is one step.
    mode
        Measure distances from a node (``"out"``), to it (``"in"``) or ignoring directions
        (``"all"``).
    alpha, damping
        Katz's attenuation factor, and PageRank's damping factor.
    sources
        On a graph with more nodes than this, estimate closeness, harmonic centrality and
        betweenness from searches at this many random nodes, with a notice. A few hundred find
        the leaders; small betweenness scores stay rough.
    seed
        Fixes the choice of sources.

    Returns
    -------
    pandas.DataFrame
        A row per node and a column per measure. Scores that differ only by rounding are made
        equal, so that ``rank`` and ``corr`` see the ties. A measure that is undefined on this
        graph is a column of NaN, with a notice.

    Raises
    ------
    mnc.InputError
        If none of the measures is defined on this graph.

    Examples
    --------
    >>> g = ig.Graph.Formula("a-b-c, z")
    >>> mnc.centrality.table(g, ["degree", "closeness", "betweenness"]).round(2)
          degree  closeness  betweenness
    node
    a       0.33       0.43         0.00
    b       0.67       0.50         0.33
    c       0.33       0.43         0.00
    z       0.00       0.25         0.00
    """
    network = Network(
        graph,
        weight=weight,
        length=length,
        mode=mode,
        alpha=alpha,
        damping=damping,
        sources=sources,
        seed=seed,
    )
    scores = tabulate(measures, SCORES, lambda name: SCORES[name](network), node_index(network.g))
    note_weights(list(scores), network.weight)
    estimated = [name for name in scores if name in ESTIMATED]
    if estimated and network.sample is not None:
        notice(f"Estimated from {sources:,.0f} random nodes: {', '.join(estimated)}.")
    return scores


def tabulate(
    measures: str | Iterable[str],
    known: Collection[str],
    score: Callable[[str], np.ndarray],
    index: pd.Index,
) -> pd.DataFrame:
    """Check the names of all the measures, and then compute a column for each."""
    asked = measures if pd.api.types.is_list_like(measures) else [measures]
    names = list(dict.fromkeys(one_of("A measure", name, known) for name in asked))
    if not names:
        raise InputError(f"Name at least one measure: {', '.join(known)}.")
    columns, reasons = {}, []
    for name in names:
        try:
            columns[name] = join_ties(score(name)) if len(index) else np.empty(0)
        except Undefined as error:
            columns[name] = np.full(len(index), np.nan)
            reasons.append(str(error))
    if len(reasons) == len(names):
        raise InputError(" ".join(dict.fromkeys(reasons)))
    for reason in dict.fromkeys(reasons):
        notice(reason)
    return pd.DataFrame(columns, index)


def join_ties(scores: np.ndarray) -> np.ndarray:
    """Give each run of nearly equal scores its largest value."""
    if scores.dtype.kind != "f":
        return scores
    rising = np.sort(scores)
    last_of_run = np.append(~(np.diff(rising) <= SAME_SCORE * np.abs(rising[1:])), True)
    kept = rising[last_of_run]
    return scores if len(kept) == len(scores) else kept[np.searchsorted(kept, scores)]
