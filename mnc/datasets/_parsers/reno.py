"""The roads of Reno."""

import igraph as ig
import numpy as np

from mnc import roads
from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets._parsers._generated import map_edges, table


def parse(paths: Paths) -> ig.Graph:
    """Reno goes through the same reader as a town of one's own."""
    return roads.read(paths["edges"], nodes=paths["nodes"])


def stand_in() -> dict[str, str]:
    """Two-way streets on a plane, with a fast belt across the middle."""
    points = np.random.default_rng(0).uniform(0, [8000, 5000], size=(400, 2))
    edges = map_edges(points, extra=0.9)
    edges = np.vstack([edges, edges[:, ::-1]])
    metres = np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)
    speeds = np.where(np.abs(points[edges, 1].mean(axis=1) - 3000) < 350, 120, 40)
    lon, lat = (points / 111_195).T
    return {
        "edges": table({"from": edges[:, 0], "to": edges[:, 1], "w": metres, "speed": speeds}),
        "nodes": table({"id": range(len(points)), "lat": lat, "lon": lon}),
    }


DATASETS = {"reno": Dataset("Reno", "reno", parse, stand_in)}
