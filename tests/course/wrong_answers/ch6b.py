import igraph as ig
import numpy as np
from scipy import special
from sklearn.metrics import roc_auc_score

from mnc.datasets import load


def layer(loops=1, floor=0):
    def apply(A, H, W):
        A = A + loops * np.eye(len(A))
        root = np.diag(A.sum(axis=1) ** -0.5)
        return np.maximum(root @ A @ root @ H @ W, floor)

    return [apply]


def slopes(leak):
    def summed(S, X, W, y, known):
        errors = special.softmax(S @ X @ W, axis=1) - np.eye(W.shape[1])[y]
        return (S @ X).T @ (errors / len(y) if leak else errors * known[:, None])

    return [summed]


def spider(legs):
    g = ig.Graph(1)
    for length in legs:
        start = g.vcount()
        g += ig.Graph.Ring(length, circular=False)
        g.add_edge(0, start)
    return g


def twins():
    return [ig.Graph.Ring(10) + [(0, 5)], ig.Graph.Ring(5) * 2 + [(0, 5)]]  # noqa: RUF005


def summed_views():
    g = load("twitch-ptbr")
    views = np.log1p(g.vs["views"])
    scores = [views, g.get_adjacency_sparse() @ views, g.degree()]
    return [[roc_auc_score(g.vs["partner"], score) for score in scores]]


WRONG = [
    ("6b.1", lambda: layer(loops=0), "add the loops"),
    ("6b.1", lambda: layer(floor=-np.inf), "negative values"),
    ("6b.2", lambda: slopes(leak=True), "leak"),
    ("6b.2", lambda: slopes(leak=False), "not a sum"),
    ("6b.3a", lambda: [np.full(34, 34**-0.5)], "not a plain mean"),
    ("6b.3a", lambda: [np.ones(34)], "length 1"),
    ("6b.3b", lambda: [1.0], "Subtract the limit"),
    ("6b.4a", lambda: [spider([1, 2, 4]), spider([4, 2, 1])], "renamed"),
    ("6b.4a", lambda: [spider([1, 2, 4]), spider([1, 3, 3])], "later round"),
    ("6b.4a", lambda: [ig.Graph.Ring(8), ig.Graph.Ring(4) * 2], "all be equal"),
    ("6b.4b", lambda: [*twins(), ig.Graph.degree], "same values"),
    ("6b.4b", lambda: [*twins(), lambda g: g.distances(0)[0]], "nodes' order"),
    ("6b.5a", summed_views, "Divide by the degree"),
]
