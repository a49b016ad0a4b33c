import igraph as ig
import numpy as np

from mnc import correlations, models
from mnc.datasets import load

GITHUB = ["github", "github-ml", "github-web"]
GAMMAS = [2.1, 2.5, 2.9]


def for_github(measure):
    return {name: measure(load(name)) for name in GITHUB}


def one_way(g):
    return np.corrcoef(np.array(g.degree())[g.get_edgelist()].T)[0, 1]


def with_curve(g):
    return [g, correlations.knn(g)]


def spa():
    return models.spa(1000, p=0.8, a1=1, a2=2, seed=5)


def chung_lu(measure, max_degree=100):
    weights = [models.power_law_weights(10_000, gamma=g, max_degree=max_degree) for g in GAMMAS]
    graphs = [models.chung_lu(w, seed=1) for w in weights]
    return [graphs, [measure(g) for g in graphs]]


def heavy_tail(method):
    degrees = models.power_law_weights(10_000, gamma=2.1, max_degree=500).round()
    return with_curve(models.configuration(degrees, method=method, seed=1))


def all_distances(g):
    return np.array(g.distances(), dtype=float)


WRONG = [
    ("4.1a", lambda: [for_github(lambda g: dict(enumerate(g.knn()[1]))), [0] * 3], "off by one"),
    ("4.1a", lambda: [for_github(correlations.knn), [15.332, 4.042, 16.067]], "mean degree"),
    ("4.1b", lambda: [for_github(one_way)], "one direction"),
    ("4.1c", lambda: [for_github(correlations.assortativity)], "fit ln"),
    ("4.1d", lambda: [for_github(lambda g: 1 / correlations.rich_club(g))], "upside down"),
    ("4.1d", lambda: [for_github(lambda g: correlations.rich_club(g).shift(-1))], "above ℓ"),
    ("4.2a", lambda: with_curve(load("github")), "Switch longer"),
    ("4.2a", lambda: with_curve(ig.Graph.Ring(37_700)), "keeps the degree"),
    ("4.3a", lambda: [np.exp([-1, -2, -4])], "prediction"),
    ("4.4a", lambda: [1 + 1 / (0.08 * np.arange(1, 13))], "prediction"),
    ("4.4a", lambda: [[2.5] * 12], "heavier tail"),
    ("4.5b", lambda: [spa(), np.corrcoef(spa().indegree(), range(1000))[0, 1]], "t itself"),
    ("4.5b", lambda: [spa().as_undirected(), 0.7], "Pass the SPA graph"),
    ("4.5d", lambda: [spa(), {d: 1 / d for d in range(1, 1000)}], "Ignore direction"),
    (
        "4.6a",
        lambda: [lambda g, *_: all_distances(g).sum() / (len(g.vs) ** 2 - len(g.vs))],
        "no path",
    ),
    ("4.6a", lambda: [lambda g, *_: np.ma.masked_invalid(all_distances(g)).mean()], "different"),
    ("4.7a", lambda: chung_lu(lambda g: np.mean(np.array(g.knn()[0]) > g.degree())), "isolated"),
    ("4.7a", lambda: chung_lu(correlations.friendship_paradox, max_degree=1000), "check n"),
    ("4.7a", lambda: chung_lu(lambda g: 100 * correlations.friendship_paradox(g)), "percentage"),
    ("4.7a", lambda: [ig.Graph.Ring(5), [0.9, 0.8, 0.7]], "Give a dict"),
    ("4.7b", lambda: chung_lu(correlations.knn), "Divide"),
    ("4.8a", lambda: heavy_tail("pairing"), "Count them"),
    ("4.8a", lambda: heavy_tail("switched"), "is simple"),
    ("4.8b", lambda: heavy_tail("erased"), "exactly the given degrees"),
    ("4.8b", lambda: heavy_tail("pairing"), "loops or repeats"),
]
