"""Node embeddings, and the scores that judge them (chapter 6)."""

from mnc.embeddings._divergence import divergence, divergence_table
from mnc.embeddings._geometric_chung_lu import edge_probabilities, geometric_chung_lu
from mnc.embeddings._graphlets import graphlet_counts, graphlet_orbits
from mnc.embeddings._node2vec import deepwalk, node2vec
from mnc.embeddings._refex import refex
from mnc.embeddings._scorer import Divergence
from mnc.embeddings._skip_gram import skip_gram
from mnc.embeddings._walks import random_walks

__all__ = [
    "Divergence",
    "deepwalk",
    "divergence",
    "divergence_table",
    "edge_probabilities",
    "geometric_chung_lu",
    "graphlet_counts",
    "graphlet_orbits",
    "node2vec",
    "random_walks",
    "refex",
    "skip_gram",
]
