"""Centrality of nodes, groups and whole graphs (chapter 3)."""

from mnc.centrality._delta import delta, efficiency
from mnc.centrality._pandemic import pandemic, pandemic_delta
from mnc.centrality._table import ESTIMATED, MEASURES, table
from mnc.centrality.cores import core_share, peel
from mnc.centrality.groups import centralization, group_table
from mnc.centrality.iteration import power_steps
from mnc.centrality.matrix_measures import katz, leading_eigenvalue

__all__ = [
    "ESTIMATED",
    "MEASURES",
    "centralization",
    "core_share",
    "delta",
    "efficiency",
    "group_table",
    "katz",
    "leading_eigenvalue",
    "pandemic",
    "pandemic_delta",
    "peel",
    "power_steps",
    "table",
]
