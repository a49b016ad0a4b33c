import numpy as np

from mnc.datasets import load


def rush(cost, homewards=False):
    g = load("reno")
    home = (np.array(g.vs["lon"]) < np.median(g.vs["lon"])) != homewards
    return g.betweenness(weights=cost, sources=np.flatnonzero(home), targets=np.flatnonzero(~home))


def delays_everywhere():
    g = load("reno")
    highway, metres, seconds = (np.array(g.es[name]) for name in ("highway", "length", "time"))
    driven = [metres * g.edge_betweenness(weights=seconds + delay) for delay in (0, 5, 15, 30)]
    return [row[highway].sum() / row.sum() for row in driven]


WRONG = [
    ("11.1a", lambda: [0.754], "share of the arcs"),
    ("11.1a", lambda: [60.5], "between 0 and 1"),
    ("11.1b", lambda: [4173], "once without"),
    ("11.2a", lambda: [rush("time", homewards=True)], "evening"),
    ("11.2a", lambda: [rush(None)], "minimise time"),
    ("11.2a", lambda: [np.add(rush("time"), 900)], "starts or ends"),
    ("11.3a", lambda: [delays_everywhere()], "no delay"),
]
