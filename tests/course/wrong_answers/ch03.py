import numpy as np
import pandas as pd

from mnc import centrality
from mnc.course.problems.airport_tables import six_measures, within_state
from mnc.datasets import load

SIX = ["degree", "pagerank", "authority", "hub", "betweenness", "harmonic"]


def new_york(*, isolated=False, factor=1):
    g = within_state(load("airports"), "NY")
    scores = six_measures(g if isolated else g.induced_subgraph(g.vs.select(_degree_gt=0)))
    return scores.assign(betweenness=factor * scores["betweenness"]).nlargest(5, "degree")


def closeness_per_component(g):
    scores = centrality.table(g, SIX).assign(closeness=g.closeness())
    return scores.groupby(np.array(g.degree())).mean()


def strongly(g, order):
    breaks = (k for k in range(1, len(order)) if not g.subgraph(order[k:]).is_connected("strong"))
    return next(breaks, len(order))


def equal_times(sizes):
    rows = [(n, d, measure, 0.1) for n in sizes for d in (2, 8) for measure in SIX]
    return pd.DataFrame(rows, columns=["n", "mean_degree", "measure", "seconds"])


def states(combine="sum"):
    g = load("airports")
    numbers, codes = pd.factorize(pd.Series(g.vs["state"]))
    g.contract_vertices(numbers.tolist())
    g.vs["name"] = list(codes)
    return g.simplify(combine_edges=combine)


def three_modes(*modes):
    g = load("airports-california")
    columns = dict(zip(["in", "out", "all"], modes, strict=True))
    return [
        pd.DataFrame({column: method(mode=mode) for column, mode in columns.items()}, g.vs["name"])
        for method in (g.harmonic_centrality, g.eccentricity)
    ]


WRONG = [
    ("3.1", lambda: [new_york(isolated=True)], "Isolated"),
    ("3.1", lambda: [new_york(factor=2)], "doubled"),
    ("3.1", lambda: [new_york().iloc[1:]], "top five"),
    ("3.2a", lambda: [closeness_per_component], "out of reach"),
    ("3.3a", lambda: [strongly], "weak"),
    ("3.3a", lambda: [lambda g, order: 0], "Count the node"),
    ("3.3b", lambda: [[1] * 6, [1] * 6], "highest first"),
    ("3.4a", lambda: [equal_times([100, 200, 400])], "hardly stands out"),
    ("3.4a", lambda: [equal_times([100, 200])], "three sizes"),
    ("3.5a", lambda: [states(None), True, True], "weights are lost"),
    ("3.5a", lambda: [states("max"), True, True], "sum"),
    ("3.5a", lambda: [states(), True, False], "strong"),
    ("3.5b", lambda: ["GA", "GA"], "receives"),
    ("3.5c", lambda: [("GA", "FL")], "each direction"),
    ("3.5d", lambda: [six_measures(states()).nlargest(5, "degree"), "CA"], "highest betweenness"),
    ("3.6a", lambda: three_modes("out", "in", "all"), "swapped"),
    ("3.6a", lambda: three_modes("all", "all", "all"), "under each mode"),
    ("3.6b", lambda: ["MCE"], "lowest"),
    ("3.7a", lambda: [lambda g, alpha, runs, seed: centrality.pandemic(g, alpha=alpha)], "twice"),
    ("3.7b", lambda: [6.94], "double"),
    ("3.7b", lambda: [3.9], "20,000"),
]
