"""Degree correlations: who is joined to whom, and how much of that the degrees force."""

from mnc.correlations._mixing import assortativity, exponent, joint_degrees, knn, neutral_knn
from mnc.correlations._rewired import Rewired, rewired
from mnc.correlations._rich_club import club_sizes, rich_club
from mnc.correlations._summary import friendship_paradox, structural_cutoff, summary

__all__ = [
    "Rewired",
    "assortativity",
    "club_sizes",
    "exponent",
    "friendship_paradox",
    "joint_degrees",
    "knn",
    "neutral_knn",
    "rewired",
    "rich_club",
    "structural_cutoff",
    "summary",
]
