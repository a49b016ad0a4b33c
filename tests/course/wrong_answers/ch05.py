import numpy as np
import pandas as pd

from mnc.communities import compare, detect, node_scores
from mnc.datasets import load

FAST = ["ecg", "leiden", "louvain", "infomap", "label_propagation", "cnm"]
ALL = [*FAST, "girvan_newman"]
LENGTHS = np.arange(3, 49, 3)
SCORES = ["z", "participation", "cas", "cdd"]


def karate(measure="ami", **replaced):
    g = load("karate")
    found = {method: detect(g, method, seed=1) for method in ALL} | replaced
    return found, {name: compare(g, "community", p)[measure] for name, p in found.items()}


def github():
    g = load("github-ml")
    found = dict.fromkeys(FAST, detect(g, seed=1))
    return found | {"label_propagation": detect(g, "label_propagation", seed=1)}, np.eye(6)


def ratio_of_sums(g, labels):
    totals = node_scores(g, labels)[["internal", "external"]].sum()
    return totals["internal"] / totals["external"], 1


def times():
    sizes = np.array([100, 200, 400, 800, 1600])
    return pd.DataFrame({method: (i + 1) * sizes / 1e4 for i, method in enumerate(ALL)}, sizes)


def scores():
    return node_scores(load("abcd-small"), "community")[SCORES]


WRONG = [
    ("5.1", lambda: karate(leiden=list(range(34))), "default objective"),
    ("5.1", lambda: karate("nmi"), "NMI"),
    ("5.1", lambda: karate(girvan_newman=load("karate").vs["community"]), "dendrogram"),
    ("5.1", lambda: karate(label_propagation=[0, 1] * 17), "would return"),
    (
        "5.1",
        lambda: [karate()[0] | {"cnm": load("karate").community_fastgreedy()}, [0] * 7],
        "Cut it",
    ),
    ("5.2a", github, "not the AMI"),
    ("5.3", lambda: [[1, 1, 1, 0.97, 0.24, 0.04]], "Leiden's curve"),
    ("5.3", lambda: [[0.3] * 6], "off at"),
    ("5.4a", lambda: [ratio_of_sums], "node by node"),
    ("5.4a", lambda: [lambda g, labels: (np.inf, 1)], "no external edge"),
    ("5.4b", lambda: [[2.8, 1.8, 1.2, 0.85, 0.57, 0.37], [1, 1, 1, 0, 0, 0]], "planted"),
    ("5.5", lambda: [{"peripheral": 1000}], "hubs"),
    ("5.5", lambda: [{"peripheral": 10}], "exactly one role"),
    ("5.6", lambda: [times(), "cnm", "ecg"], "all of them reached"),
    ("5.6", lambda: [times(), "girvan_newman", "leiden"], "fastest"),
    ("5.6", lambda: [times(), "girvan", "ecg"], "not one of the methods"),
    ("5.7a", lambda: [LENGTHS, LENGTHS], "24 cliques of 5"),
    ("5.7a", lambda: [5 * LENGTHS, 7 * LENGTHS], "alone"),
    ("5.7b", lambda: [lambda s, gamma: gamma * (s * (s - 1) + 2)], "must raise"),
    ("5.7b", lambda: [lambda s, gamma: gamma * s * (s - 1) + 1], "bridges"),
    ("5.7b", lambda: [lambda s, gamma: gamma * (s * (s - 1) + 2) + 1], "whole number"),
    ("5.8a", lambda: [scores().assign(z=lambda table: 1.015 * table["z"])], "ddof"),
    ("5.8b", lambda: [scores().corr("spearman")], "Spearman"),
    ("5.8c", lambda: [scores()["cas"].nlargest(5)], "smaller cas"),
]
