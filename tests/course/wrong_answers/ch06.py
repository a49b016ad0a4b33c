import numpy as np
import pandas as pd

import mnc
from mnc.course.problems.ch06 import DIMS, benchmark
from mnc.datasets import load


def summary(mean, spread):
    index = pd.MultiIndex.from_product([["LEM", "node2vec"], DIMS])
    return [pd.DataFrame({"mean": mean, "std": np.repeat([0, spread], 6)}, index)]


def clusters(swapped=False, measures=("ami", "ari", "agri")):
    g = benchmark()
    good = np.array(g.vs["community"])
    found = {"best": good, "worst": np.r_[good[:500], good[:499:-1]]}
    found = dict(zip(found, list(found.values())[:: -1 if swapped else 1], strict=True))
    table = {
        k: mnc.communities.compare(g, v, good)[list(measures)].tolist() for k, v in found.items()
    }
    return found, table


def on_the_ring(swapped):
    ring = mnc.communities.ring_of_cliques(10, 3)
    both = [mnc.embeddings.lle(ring), np.random.default_rng(1).normal(size=(30, 2))]
    return np.linspace(0.3, 0.6, 16), *both[:: -1 if swapped else 1]


def iberian_map():
    return mnc.plot.layout(load("grid-iberia"))


def airports(by_degree):
    g = load("airports")
    degrees = np.array(g.degree())
    groups = np.digitize(degrees, [40, 160]) if by_degree else np.arange(g.vcount()) % 3
    return groups, pd.DataFrame({"degree": degrees, "pagerank": g.pagerank()}).groupby(
        groups
    ).median()


WRONG = [
    ("6.1a", lambda: summary(0.01, 0), "own seed"),
    ("6.1a", lambda: summary(0.6, 0.01), "LEM in 2 dimensions"),
    ("6.2", lambda: clusters(swapped=True), "swapped"),
    ("6.2", lambda: clusters(measures=("ami", "ri", "agri")), "not adjusted"),
    ("6.3", lambda: on_the_ring(swapped=True), "swapped"),
    ("6.3", lambda: on_the_ring(swapped=False), "not the best"),
    ("6.4b", lambda: (iberian_map(), 0.5), "Correlate"),
    ("6.4c", lambda: (iberian_map(), [3924] + [0] * 9), "twice"),
    ("6.4c", lambda: (iberian_map(), [0] * 9 + [1962]), "nearest comes first"),
    ("6.5a", lambda: airports(by_degree=False), "not roles"),
    ("6.5a", lambda: airports(by_degree=True), "without direction"),
]
