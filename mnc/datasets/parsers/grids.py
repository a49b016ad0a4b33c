"""High-voltage power grids."""

from functools import partial

import igraph as ig
import numpy as np

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import map_edges, table
from mnc.io import read_graph


def parse(paths: Paths) -> ig.Graph:
    """Parallel lines are merged and isolated nodes kept. Nodes have ``lon``, ``lat``, ``kind``."""
    # The raw files hold lists such as "6;3;3" and "110,220", in columns that are dropped here.
    g = read_graph(paths["edges"], nodes=paths["nodes"], weight=False, decimal=".").simplify()
    g.vs["kind"] = [kind.replace("sub_station", "substation") for kind in g.vs["typ"]]
    for attribute in set(g.vs.attributes()) - {"name", "lon", "lat", "kind"}:
        del g.vs[attribute]
    for attribute in g.es.attributes():
        del g.es[attribute]
    return g


def parse_iberia(paths: Paths) -> ig.Graph:
    """The largest component within the box around the Iberian peninsula (section 10.1)."""
    g = parse(paths)
    inside = g.vs.select(lat_gt=36, lat_lt=44, lon_gt=-10, lon_lt=4)
    return g.induced_subgraph(inside).connected_components().giant()


def stand_in(west: float, raw: bool) -> dict[str, str]:
    """A sparse planar network, with a few parallel lines and isolated nodes."""
    rng = np.random.default_rng(0)
    points = rng.uniform([west, 36], [west + 24, 52], size=(1200, 2))
    edges = map_edges(points[:-5], extra=0.25)
    edges = np.vstack([edges, edges[:20]]) + 1
    ends = {"v_id_1": edges[:, 0], "v_id_2": edges[:, 1]}
    kinds = rng.choice(["joint", "substation", "plant"], len(points))
    ids = np.arange(len(points)) + 1
    return {
        "edges": table({"l_id": np.arange(len(edges)), **ends})
        if raw
        else table(ends, separator=" ", header=False),
        "nodes": table({"v_id": ids, "lon": points[:, 0], "lat": points[:, 1], "typ": kinds}),
    }


_europe, _america = partial(stand_in, -10, raw=False), partial(stand_in, -110, raw=True)
DATASETS = {
    "grid-europe": Dataset("Grid (Europe)", "grid-europe", parse, _europe),
    "grid-iberia": Dataset("Grid (Iberia)", "grid-europe", parse_iberia, _europe),
    "grid-north-america": Dataset("Grid (North America)", "grid-north-america", parse, _america),
}
