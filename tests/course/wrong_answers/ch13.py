import math

import numpy as np


def whole_weights(g):
    degree, shares = np.array(g.degree()), np.zeros(g.vcount())
    for corners in map(list, g.list_triangles()):
        shares[corners] += 1 / degree[corners].prod()
    return shares


def repeated_indices_lost(g):
    triangles, shares = np.array(g.list_triangles()), np.zeros(g.vcount())
    shares[triangles] += 1 / np.array(g.degree())[triangles].prod(axis=1, keepdims=True) / 3
    return shares


def returns_in_three_steps(g, isolated=0):
    a = np.array(g.get_adjacency().data)
    walk = a / np.maximum(a.sum(axis=1, keepdims=True), 1)
    return np.where(a.any(axis=1), np.diag(walk @ walk @ walk), isolated)


WRONG = [
    ("13.1a", lambda: [returns_in_three_steps], "6W"),
    ("13.1a", lambda: [lambda g: returns_in_three_steps(g, np.nan) / 6], "isolated"),
    ("13.1a", lambda: [lambda g: returns_in_three_steps(g).sum() / 6], "every node"),
    ("13.1a", lambda: [whole_weights], "3W"),
    ("13.1a", lambda: [repeated_indices_lost], "every triangle"),
    ("13.1b", lambda: [{"corners": 55, "W": 5}], "between 0 and 1"),
    ("13.1b", lambda: [{"corners": 0.003, "W": 0.05}], "three times"),
    ("13.2a", lambda: [lambda k, c: math.comb(k, 3) / (k - 1 + c) ** 3], "one household"),
    ("13.2a", lambda: [lambda k, c: math.comb(k, 3) / k / (k - 1) ** 3], "raise the degrees"),
    ("13.2a", lambda: [lambda k, c: math.comb(k, 3) / k / (k + c) ** 3], "k − 1"),
    ("13.2a", lambda: [lambda k, c: math.comb(k - 1, 2) / (k - 1 + c) ** 3], "three corners"),
    ("13.2a", lambda: [lambda k, c: math.comb(k, 3) / k / (k - 1 + 2 * c) ** 3], "not 2c"),
    ("13.2b", lambda: [3], "Compare"),
    ("13.2b", lambda: [0.0055], "whole number"),
    ("13.3a", lambda: [lambda w, null: np.mean(null >= w)], "observed graph too"),
    ("13.3a", lambda: [lambda w, null: (1 + np.sum(null > w)) / (len(null) + 1)], "ties"),
    ("13.3a", lambda: [lambda w, null: (1 + np.sum(null >= w)) / len(null)], "one of them"),
    ("13.3a", lambda: [lambda w, null: np.sum(null >= w) / (len(null) + 1)], "as itself"),
    ("13.3b", lambda: [0.96], "not rejected"),
    ("13.3b", lambda: [0.29], "of their mean"),
    ("13.3b", lambda: [0.01], "promised"),
    ("13.3b", lambda: [0.2], "more trials"),
]
