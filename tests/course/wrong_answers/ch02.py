import igraph as ig
import numpy as np

import mnc

C, D = np.arange(-3, 4), np.arange(1, 16)


def unsorted_test(degrees):
    n = len(degrees)
    return sum(degrees) % 2 == 0 and all(
        sum(degrees[:r]) <= r * (r - 1) + sum(min(r, d) for d in degrees[r:])
        for r in range(1, n + 1)
    )


def by_rounding(w):
    return w.sum() / 2, np.minimum(np.triu(np.outer(w, w), 1) / w.sum(), 1).sum()


def attached(directed):
    with mnc.seeded(1):
        return ig.Graph.Barabasi(10_000, 5, directed=directed).indegree()


def pairing(n, seed):
    return mnc.models.configuration([3] * n, method="pairing", seed=seed)


WRONG = [
    ("2.1", lambda: [lambda degrees: sum(degrees) % 2 == 0], "every r"),
    ("2.1", lambda: [lambda degrees: True], "the sum"),
    ("2.1", lambda: [unsorted_test], "sorted"),
    ("2.2", lambda: [by_rounding], "random rounding"),
    ("2.3a", lambda: [lambda g: 2 * g.connected_components().sizes().count(2)], "both ends"),
    ("2.3b", lambda: [np.exp(-C) / 4] * 2, "the limit"),
    ("2.3b", lambda: [np.zeros(7)] * 2, "Check p"),
    ("2.4", lambda: [np.log([100, 10_000]) / 2], "½ ln n"),
    ("2.5", lambda: [pairing, [1, 1]], "loops or repeats"),
    ("2.5", lambda: [lambda n, seed: ig.Graph.K_Regular(n, 3), [0.5, 1]], "share"),
    ("2.6", lambda: [0.5, lambda p: 2 * p], "counts once"),
    ("2.6", lambda: [0.4375, lambda p: 2 * p], "neither"),
    ("2.7", lambda: [[0.57, 0.54, 0.47, 0.3, 0.07, 0.014]] * 2, "nei=2"),
    ("2.8", lambda: [attached(False), 3], "directed"),
    ("2.8", lambda: [attached(True), 3], "not the fit"),
    ("2.9a", lambda: [D / 999, [0.61] * 15], "torus"),
    ("2.9b", lambda: [7, 110], "torus"),
    ("2.9c", lambda: [3.16, 3.16], "standard deviation"),
    ("2.9d", lambda: [0.6], "torus"),
]
