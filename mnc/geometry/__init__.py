"""Detecting geometry with weighted triangles: the paper of notebook 13."""

from mnc.geometry._detect import Detection, detect
from mnc.geometry._statistics import triangle_statistics, weighted_triangles

__all__ = ["Detection", "detect", "triangle_statistics", "weighted_triangles"]
