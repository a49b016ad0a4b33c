"""Degree correlations: who is joined to whom, and how much of that the degrees force."""

from mnc.correlations._homophily import Homophily, homophily
from mnc.correlations._summary import friendship_paradox, structural_cutoff, summary
from mnc.correlations.mixing import assortativity, exponent, joint_degrees, knn, neutral_knn
from mnc.correlations.rewiring import Rewired, rewired
from mnc.correlations.rich_clubs import club_sizes, rich_club

__all__ = [
    "Homophily",
    "Rewired",
    "assortativity",
    "club_sizes",
    "exponent",
    "friendship_paradox",
    "homophily",
    "joint_degrees",
    "knn",
    "neutral_knn",
    "rewired",
    "rich_club",
    "structural_cutoff",
    "summary",
]
