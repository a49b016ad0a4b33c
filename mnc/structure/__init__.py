"""Basic statistics of a graph (chapter 1), and power-law fitting (section 2.5)."""

from mnc.structure._clustering import (
    clustering_by_degree,
    clustering_coefficients,
    directed_clustering,
)
from mnc.structure._degrees import degree_distribution
from mnc.structure._distances import diameter, distance_counts
from mnc.structure._families import bike_wheel, lollipop
from mnc.structure._part import part
from mnc.structure._power_law import ESTIMATORS, PowerLawFit, fit_power_law
from mnc.structure._summary import summary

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
    "lollipop",
    "part",
    "summary",
]
