"""Measuring and repairing the fairness of node classification (chapter 12)."""

from mnc.fairness.examples import abcd_example, neighbour_counts, neighbour_scores
from mnc.fairness.measures import disparities, rates
from mnc.fairness.thresholds import ThresholdGrid, threshold_grid

__all__ = [
    "ThresholdGrid",
    "abcd_example",
    "disparities",
    "neighbour_counts",
    "neighbour_scores",
    "rates",
    "threshold_grid",
]
