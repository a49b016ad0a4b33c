"""Communities that overlap, and nodes that are in none (chapter 8).

A cover is a list of sets of node names.
"""

from mnc.overlapping._cliques import clique_percolation, ecg_pruned
from mnc.overlapping._compare import onmi, shuffled
from mnc.overlapping._covers import cover, membership_counts
from mnc.overlapping._edges import edge_clustering, edge_modularity
from mnc.overlapping._personas import ego_splitting, personas
from mnc.overlapping._refine import refine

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
