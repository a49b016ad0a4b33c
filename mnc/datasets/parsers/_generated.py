"""What the stand-ins share. They are seeded, so every machine gets the same ones."""

from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
import scipy

from mnc.core.arrays import edge_array
from mnc.models import chung_lu, power_law_weights


def table(columns: dict[str, Any], *, separator: str = ",", header: bool = True) -> str:
    """Return columns as the text of a file."""
    return pd.DataFrame(columns).to_csv(index=False, sep=separator, header=header)


def social_edges(groups: np.ndarray, *, min_degree: float, noise: float) -> np.ndarray:
    """Draw edges with power-law degrees, most of them inside the given groups."""
    rng = np.random.default_rng(0)
    n = len(groups)
    weights = rng.permutation(
        power_law_weights(n, gamma=2.4, min_degree=min_degree, max_degree=n / 8)
    )
    layers = [weights * noise] + [weights * (1 - noise) * (groups == k) for k in np.unique(groups)]
    return edge_array(ig.union([chung_lu(layer, seed=rng) for layer in layers]))


def map_edges(points: np.ndarray, *, extra: float) -> np.ndarray:
    """Join points like power lines: a shortest tree, plus `extra` short edges per point."""
    triangles = scipy.spatial.Delaunay(points).simplices
    g = ig.Graph(len(points), triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)).simplify()
    edges = edge_array(g)
    lengths = np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)
    lengths[g.spanning_tree(weights=lengths, return_tree=False)] = 0
    return edges[np.argsort(lengths, kind="stable")[: int(len(points) * (1 + extra))]]
