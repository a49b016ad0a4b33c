"""The ABCD graphs of Figure 10.6, which differ only in their noise ξ."""

from functools import partial

import igraph as ig

from mnc.core.arrays import edge_array
from mnc.core.notices import collect_notices
from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import table
from mnc.io import read_graph
from mnc.models import abcd

NOISES = ["0.0001", "0.01", "0.1", "1"]


def parse(xi: str, paths: Paths) -> ig.Graph:
    """Nodes are named from 1, as in the files. The authors did not save the communities."""
    return read_graph(paths[xi])


def stand_in() -> dict[str, str]:
    """Smaller graphs from the same model."""
    files = {}
    for xi in NOISES:
        with collect_notices():
            g = abcd(400, min_degree=2, max_degree=30, min_size=40, xi=float(xi), seed=0)
        u, v = edge_array(g).T + 1
        files[xi] = table({"u": u, "v": v}, separator="\t", header=False)
    return files


DATASETS = {
    f"abcd-2000-xi{xi}": Dataset(
        f"ABCD (2,000 nodes, ξ = {xi})", "abcd-2000", partial(parse, xi), stand_in
    )
    for xi in NOISES
}
