"""Basic statistics of a graph (chapter 1), and power-law fitting (section 2.5)."""

from mnc.structure._from_similarity import from_similarity
from mnc.structure._one_mode import one_mode
from mnc.structure._part import part
from mnc.structure._simple import simple
from mnc.structure._summary import summary
from mnc.structure._time_windows import time_windows
from mnc.structure.clustering import (
    clustering_by_degree,
    clustering_coefficients,
    directed_clustering,
)
from mnc.structure.degrees import degree_distribution
from mnc.structure.distances import diameter, distance_counts
from mnc.structure.families import bike_wheel, lollipop
from mnc.structure.power_law import ESTIMATORS, PowerLawFit, fit_power_law

__all__ = [
    "ESTIMATORS",
    "PowerLawFit",
    "bike_wheel",
    "clustering_by_degree",
    "clustering_coefficients",
    "degree_distribution",
    "diameter",
    "directed_clustering",
    "distance_counts",
    "fit_power_law",
    "from_similarity",
    "lollipop",
    "one_mode",
    "part",
    "simple",
    "summary",
    "time_windows",
]
