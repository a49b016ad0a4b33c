import igraph as ig
import numpy as np

import mnc
from mnc.datasets import files, load
from mnc.structure import summary

TABLE = ["github", "github-ml", "github-web", "grid-europe"]


def by_position():
    return summary(ig.Graph.Read_Edgelist(str(files("abcd-1000")["edges"]), directed=False))


def american(**options):
    return summary(mnc.read_graph(files("grid-north-america")["edges"], decimal=".", **options))


def walks(length):
    matrix = load("github-ml").get_adjacency_sparse().astype(np.int64)
    return (matrix ** (length - 3) @ (matrix @ (matrix @ matrix.sum(axis=1)))).sum()


def pairs():
    names = load("grid-europe").connected_components().giant().vs["name"]
    return list(zip(names[:100], names[100:200], strict=True))


def first_tenth_planted(n, seed):
    planted = range(-(-n // 10))
    g = ig.Graph.Erdos_Renyi(n, p=0.5)
    g.delete_edges(g.es.select(_within=planted))
    return g, planted


def averages(mode):
    return [load(name).transitivity_avglocal_undirected(mode=mode) for name in TABLE]


WRONG = [
    ("1.1", lambda: [by_position()], "phantom node 0"),
    ("1.1", lambda: [{**summary(load("abcd-1000")), "diameter": 99}], "diameter"),
    ("1.2", lambda: [american()], "missing"),
    (
        "1.2",
        lambda: [american(nodes=files("grid-north-america")["nodes"], repeats="keep")],
        "Parallel",
    ),
    ("1.3a", lambda: [walks(5) // 2], "half"),
    ("1.3a", lambda: [walks(4)], "Length counts edges"),
    ("1.3b", lambda: [0], "Try your method"),
    ("1.4a", lambda: [-2.5], "logarithms"),
    ("1.4b", lambda: ["SFO", "SFO"], "routes"),
    ("1.4c", lambda: [2], "weak"),
    ("1.4d", lambda: [31], "no flight"),
    ("1.5a", lambda: [lambda a, b, c, d: np.hypot(a - c, b - d)], "off between"),
    ("1.5b", lambda: [pairs(), 0.1], "Pearson"),
    ("1.5b", lambda: [pairs()[:5], 0.9], "100 pairs"),
    ("1.5c", lambda: [pairs(), 0.5], "Pearson"),
    ("1.6a", lambda: [first_tenth_planted], "must be random"),
    ("1.6a", lambda: [lambda n, seed: (ig.Graph(n), range(-(-n // 10)))], "probability 1/2"),
    ("1.6b", lambda: [lambda g: {0}], "left out"),
    ("1.6b", lambda: [lambda g: range(g.vcount())], "adjacent"),
    ("1.7", lambda: [averages("zero"), averages("nan")], "swapped"),
]
