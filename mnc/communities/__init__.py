"""Finds, scores and compares partitions of a graph's nodes (chapter 5)."""

from mnc.communities._ecg import Ensemble, ecg
from mnc.communities._reliability import reliability
from mnc.communities.comparison import compare
from mnc.communities.detection import detect
from mnc.communities.hierarchies import Hierarchy, hierarchy
from mnc.communities.partitions import match, partition_count
from mnc.communities.quality import map_equation, modularity
from mnc.communities.ring import ring_of_cliques
from mnc.communities.scores import node_scores, summary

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
