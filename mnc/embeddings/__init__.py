"""Node embeddings, and the scores that judge them (chapter 6)."""

from mnc.embeddings._node2vec import deepwalk, node2vec
from mnc.embeddings._skip_gram import skip_gram
from mnc.embeddings._walks import random_walks

__all__ = [
    "deepwalk",
    "node2vec",
    "random_walks",
    "skip_gram",
]
