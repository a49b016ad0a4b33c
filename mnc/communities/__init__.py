"""Finds, scores and compares partitions of a graph's nodes (chapter 5)."""

from mnc.communities._compare import compare
from mnc.communities._detect import detect
from mnc.communities._ecg import Ensemble, ecg
from mnc.communities._hierarchy import Hierarchy, hierarchy
from mnc.communities._partitions import match, partition_count
from mnc.communities._quality import map_equation, modularity
from mnc.communities._reliability import reliability
from mnc.communities._ring import ring_of_cliques
from mnc.communities._scores import node_scores, summary

__all__ = [
    "Ensemble",
    "Hierarchy",
    "compare",
    "detect",
    "ecg",
    "hierarchy",
    "map_equation",
    "match",
    "modularity",
    "node_scores",
    "partition_count",
    "reliability",
    "ring_of_cliques",
    "summary",
]
