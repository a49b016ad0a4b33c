import numpy as np

import mnc
from mnc import hypergraphs
from mnc.datasets import load


def counts(h):
    return hypergraphs.s_profile(h)["components"]


def pairs():
    names = load("got").nodes
    return [(names[i % 100], names[100 + i // 3]) for i in range(200)]


def leiden():
    return hypergraphs.detect(load("contacts-high-school"), "leiden", seed=1)


WRONG = [
    ("7.1a", lambda: [lambda c: 0.0], "root x = c"),
    ("7.1a", lambda: [lambda c: mnc.models.giant_share(2 * c)], "exponent"),
    ("7.1b", lambda: [[30, 3500, 5500, 7500, 8600, 9500]], "Divide"),
    ("7.1b", lambda: [[0.001, 0.01, 0.04, 0.58, 0.8, 0.94]], "c = 0.75"),
    ("7.2a", lambda: [[1, 1, 1]], "weights"),
    ("7.2a", lambda: [{"pearson": 0.979, "spearman": 0.979, "kendall": 0.788}], "spearman"),
    ("7.2b", lambda: [0.007], "Swap"),
    ("7.3a", lambda: [counts(load("got")).iloc[:50]], "too early"),
    ("7.3a", lambda: [counts(load("got")) - 1], "lone one"),
    ("7.3b", lambda: [24], "weights"),
    ("7.3b", lambda: [1], "Another s"),
    ("7.3c", lambda: [98, {"Jon Snow"}], "already trivial"),
    ("7.3c", lambda: [97, {"Jon Snow"}], "missing"),
    ("7.3d", lambda: [load("got").nodes], "too many"),
    ("7.3d", lambda: [{1, 2}], "names"),
    ("7.4a", lambda: [counts(load("got"))], "hyperedges are alone"),
    ("7.4b", lambda: [19, {"Jon Snow"}, {"Jon Snow"}], "intersect"),
    ("7.5a", lambda: [[3, 4, 4]], "reach every other"),
    ("7.5b", lambda: [pairs(), [1] * 200, [1] * 200], "s = 1"),
    ("7.6a", lambda: [[0.847, 0.918, 0.937], [0.806, 0.907, 0.923]], "at es"),
    ("7.6b", lambda: [16199, 7942], "number of pairs"),
    ("7.7a", lambda: [0.180, 0.089], "primary"),
    ("7.7b", lambda: [[144, 154, 161, 162], [60, 73, 76, 91]], "high school"),
    ("7.8a", lambda: [load("contacts-high-school").vs["community"], 9, 1], "classes themselves"),
    ("7.8a", lambda: [np.arange(327), 327, 0], "poor"),
    ("7.8b", lambda: [leiden(), 20, 0.9], "Count the parts"),
    ("7.8b", lambda: [leiden(), leiden().nunique(), 0.5], "AMI"),
]
