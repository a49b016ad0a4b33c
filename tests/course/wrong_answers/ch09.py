import igraph as ig
import numpy as np

from mnc.datasets import load


def wheels():
    rims = ig.Graph.Ring(7), ig.Graph.Ring(3) + ig.Graph.Ring(4)
    return [ig.Graph(8, rim.get_edgelist() + [(7, v) for v in range(7)]) for rim in rims]


def clustered(make):
    labels = load("nci109").labels
    clusters = make(labels, np.arange(len(labels)))
    return [clusters, labels.groupby(clusters).mean()]


WRONG = [
    ("9.1a", lambda: [ig.Graph.Ring(8), ig.Graph.Ring(4) * 2], "regular"),
    ("9.1a", lambda: [wheels()[0], wheels()[0]], "one graph"),
    ("9.1a", lambda: [ig.Graph.Star(8), ig.Graph.Tree(8, 2)], "round 0"),
    ("9.1a", lambda: [ig.Graph.Ring(8) | ig.Graph(8, [(0, v)]) for v in (2, 4)], "round 1"),
    ("9.1b", lambda: [lambda g: g.ecount(), *wheels()], "same number"),
    ("9.1b", lambda: [lambda g: g.degree(0), *wheels()], "renumbered"),
    ("9.2", lambda: [lambda g: [g.vcount(), g.ecount()]], "The AUC is"),
    ("9.2", lambda: [lambda g: g.vs["atom"][:3]], "renumbered"),
    ("9.2", lambda: [lambda g: g.degree()], "same length"),
    ("9.2", lambda: [lambda g: [g["label"]]], "KeyError"),
    ("9.3a", lambda: [271], "first graph of each family"),
    ("9.3a", lambda: [138], "atoms"),
    ("9.3b", lambda: [0], "rarer label"),
    ("9.4a", lambda: clustered(lambda labels, i: i % 10), "hardly differ"),
    ("9.4a", lambda: clustered(lambda labels, i: 5 * labels + i % 5), "follow the labels"),
    ("9.4a", lambda: [np.arange(4127) % 10, [0.9] * 10], "not those of your clusters"),
]
