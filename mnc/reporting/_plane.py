"""Whether points in a plane, with no groups among them, would divide as well as a graph does."""

import math

import igraph as ig
import numpy as np
from scipy.optimize import brentq

from mnc import models
from mnc.structure.clustering import clustering_coefficients

# With less clustering than this beyond its degrees, a graph shows no geometry to allow for.
SLIGHT = 0.03


def clustering(g: ig.Graph) -> float:
    """Return the mean local clustering, or 0 where it is undefined."""
    return float(np.nan_to_num(clustering_coefficients(g)[1]))


def like(g: ig.Graph, seed: int, *, real: float, by_chance: float) -> ig.Graph:
    """Draw a random geometric graph of this size, rewired until its clustering falls to `real`."""

    def surplus(r: float) -> float:
        """Return the chance that two points of the unit square are within r, less the density."""
        return math.pi * r**2 - 8 * r**3 / 3 + r**4 / 2 - min(g.density(), 0.97)

    points = ig.Graph.GRG(g.vcount(), brentq(surplus, 0, 1))
    excess = clustering(points) - points.density()
    if excess <= real - by_chance:
        return points
    # A triangle needs its three edges, and s attempts spare each with chance exp(−2s/m).
    swaps = points.ecount() / 6 * math.log(excess / (real - by_chance))
    return models.switch(points, swaps=round(swaps), seed=seed)
