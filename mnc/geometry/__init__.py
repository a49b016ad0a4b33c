"""Detecting geometry with weighted triangles: the paper of notebook 13."""

from mnc.geometry._detect import Detection, detect
from mnc.geometry.growth import snapshots, subsamples
from mnc.geometry.statistics import triangle_statistics, weighted_triangles

__all__ = [
    "Detection",
    "detect",
    "snapshots",
    "subsamples",
    "triangle_statistics",
    "weighted_triangles",
]
