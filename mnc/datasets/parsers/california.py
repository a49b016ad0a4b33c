"""The flights within California, on which section 3.7 compares the centrality measures."""

import igraph as ig

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers import airports


def parse(paths: Paths) -> ig.Graph:
    """Loops are left out, and so are airports with no flight within the state."""
    g = airports.parse(paths)
    g = g.induced_subgraph(g.vs.select(state="CA")).simplify(combine_edges="sum")
    return g.induced_subgraph(g.vs.select(_degree_gt=0))


DATASETS = {
    "airports-california": Dataset("California airports", "airports", parse, airports.stand_in)
}
