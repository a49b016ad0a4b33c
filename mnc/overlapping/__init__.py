"""Communities that overlap, and nodes that are in none (chapter 8).

A cover is a list of sets of node names.
"""

from mnc.overlapping.cliques import clique_percolation, ecg_pruned
from mnc.overlapping.comparison import onmi, shuffled
from mnc.overlapping.covers import cover, membership_counts
from mnc.overlapping.edge_clusters import edge_clustering, edge_modularity
from mnc.overlapping.ego_splits import ego_splitting, personas
from mnc.overlapping.refinement import refine

__all__ = [
    "clique_percolation",
    "cover",
    "ecg_pruned",
    "edge_clustering",
    "edge_modularity",
    "ego_splitting",
    "membership_counts",
    "onmi",
    "personas",
    "refine",
    "shuffled",
]
