"""The roads of Reno."""

import igraph as ig
import numpy as np

from mnc import roads
from mnc.core.arrays import from_edges
from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import map_edges, table


def parse(paths: Paths) -> ig.Graph:
    """Reno goes through the same reader as a town of one's own."""
    return roads.read(paths["edges"], nodes=paths["nodes"])


def stand_in() -> dict[str, str]:
    """Two-way streets on a plane, with a highway from west to east."""
    points = np.random.default_rng(0).uniform(0, [8000, 5000], size=(400, 2))
    edges = map_edges(points, extra=1.5)
    metres = np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)
    west, east = (np.linalg.norm(points - [x, 3500], axis=1).argmin() for x in (0, 8000))
    speeds = np.full(len(edges), 40)
    streets = from_edges(len(points), edges)
    speeds[streets.get_shortest_path(west, east, metres, output="epath")] = 120
    edges = np.vstack([edges, edges[:, ::-1]])
    metres, speeds = np.tile(metres, 2), np.tile(speeds, 2)
    lon, lat = (points / 111_195).T
    return {
        "edges": table({"from": edges[:, 0], "to": edges[:, 1], "w": metres, "speed": speeds}),
        "nodes": table({"id": range(len(points)), "lat": lat, "lon": lon}),
    }


DATASETS = {"reno": Dataset("Reno", "reno", parse, stand_in)}
