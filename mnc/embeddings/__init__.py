"""Node embeddings, and the scores that judge them (chapter 6)."""

from mnc.embeddings._candidates import candidates
from mnc.embeddings._divergence import divergence, divergence_table
from mnc.embeddings._line import line
from mnc.embeddings._node2vec import deepwalk, node2vec
from mnc.embeddings._proximity import proximity
from mnc.embeddings._refex import refex
from mnc.embeddings._sdne import sdne
from mnc.embeddings.divergence_scorer import Divergence
from mnc.embeddings.geometric_model import edge_probabilities, geometric_chung_lu
from mnc.embeddings.graphlets import graphlet_counts, graphlet_orbits
from mnc.embeddings.link_prediction import LinkPrediction, hide_edges, predict_links
from mnc.embeddings.neighbour_scores import suggest_links
from mnc.embeddings.neural_networks import GraphNetwork, gcn, graphsage
from mnc.embeddings.skip_gram_training import skip_gram
from mnc.embeddings.spectral import hope, laplacian_eigenmaps, lle
from mnc.embeddings.uses import k_leiden, project
from mnc.embeddings.walks import random_walks

__all__ = [
    "Divergence",
    "GraphNetwork",
    "LinkPrediction",
    "candidates",
    "deepwalk",
    "divergence",
    "divergence_table",
    "edge_probabilities",
    "gcn",
    "geometric_chung_lu",
    "graphlet_counts",
    "graphlet_orbits",
    "graphsage",
    "hide_edges",
    "hope",
    "k_leiden",
    "laplacian_eigenmaps",
    "line",
    "lle",
    "node2vec",
    "predict_links",
    "project",
    "proximity",
    "random_walks",
    "refex",
    "sdne",
    "skip_gram",
    "suggest_links",
]
