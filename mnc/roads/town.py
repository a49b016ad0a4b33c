"""Checks that a graph is a town, and cuts a district out of one."""

import contextlib
from typing import Any

import igraph as ig
import numpy as np

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, edge_values, graph_name, node_index

REMEDY = "Read a town with mnc.roads.read, or set the attributes yourself."


def as_town(graph: GraphLike) -> ig.Graph:
    """Check that a graph has what section 11.1 asks of a town, and return a copy as igraph's.

    Direction, loops and repeats stay. If the edges lack ``time``, it follows from their lengths
    and speeds. If they lack ``highway``, none is one.

    Parameters
    ----------
    graph
        An igraph or networkx graph. Nodes need ``lon`` and ``lat``, or ``x`` and ``y``. Edges need
        a ``length`` in metres and a ``speed`` in km/h.

    Examples
    --------
    >>> street = ig.Graph([(0, 1)], vertex_attrs={"x": [0, 500], "y": [0, 0]})
    >>> street.es["length"], street.es["speed"] = 500, 50
    >>> mnc.roads.as_town(street).es["time"]
    [36.0]
    """
    g = as_graph(graph, min_nodes=2).copy()
    _places(g)
    if all(g.is_loop()):
        raise InputError(f"A town needs a road between two nodes, and this has none. {REMEDY}")
    for name, unit in {"length": "metres", "speed": "km/h"}.items():
        if name not in g.es.attributes() or not np.all(edge_values(g, name, name)):
            raise InputError(f"Every road of a town needs a positive {name!r} in {unit}. {REMEDY}")
    if "time" not in g.es.attributes():
        g.es["time"] = (3.6 * np.divide(g.es["length"], g.es["speed"])).tolist()
    marks = g.es["highway"] if "highway" in g.es.attributes() else [False]
    g.es["highway"] = [mark in (True, "motorway") for mark in marks]
    return g


def district(graph: GraphLike, *, nodes: int = 2000, centre: Any = None) -> ig.Graph:
    """Cut out the nodes nearest to a point, with the roads among them (section 11.2).

    Direction, loops, repeats and attributes stay, and the title says that this is a part.

    Parameters
    ----------
    graph
        An igraph or networkx graph whose nodes have ``lon`` and ``lat``, or ``x`` and ``y``.
    nodes
        How many to keep. A graph with no more than that stays whole.
    centre
        The point, as (lon, lat) or (x, y). By default the median of the nodes.

    Examples
    --------
    >>> street = ig.Graph.Formula("a-b-c-d-e")
    >>> street.vs["x"], street.vs["y"] = range(5), 0
    >>> part = mnc.roads.district(street, nodes=3)
    >>> part.vs["name"], part["name"]
    (['b', 'c', 'd'], 'your graph, a district')
    """
    g, nodes = as_graph(graph), integer("nodes", nodes, at_least=2)
    places, scale = _places(g)
    try:
        point = np.median(places, axis=0) if centre is None else np.array(centre, float).reshape(2)
    except (TypeError, ValueError):
        point = np.full(2, np.nan)
    if not ((places.min(axis=0) <= point) & (point <= places.max(axis=0))).all():
        raise InputError("centre must be a point on the map, as (lon, lat) or (x, y).")
    if g.vcount() <= nodes:
        return g.copy()
    distances = np.hypot(*((places - point) * scale).T)
    kept = np.sort(np.argsort(distances, kind="stable")[:nodes])
    part = g.induced_subgraph(kept)
    part["name"], part.vs["name"] = f"{graph_name(g)}, a district", node_index(g)[kept].tolist()
    return part


def _places(g: ig.Graph) -> tuple[np.ndarray, list[float]]:
    """Return the coordinates, and the factors that give both axes one unit."""
    for pair in [("lon", "lat"), ("x", "y")]:
        with contextlib.suppress(KeyError, TypeError, ValueError):
            places = np.array([g.vs[name] for name in pair], dtype=float).T
            if len(places) and np.isfinite(places).all():
                return places, [np.cos(np.radians(places[:, 1].mean())) if "lon" in pair else 1, 1]
    raise InputError(
        f"A town needs coordinates: 'lon' and 'lat', or 'x' and 'y', for every node. {REMEDY}"
    )
