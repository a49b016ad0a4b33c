"""Clique percolation beside networkx."""

import networkx as nx
from timing import compare

import mnc


def bench(name, k, target):
    g = mnc.datasets.load(name).as_undirected().simplify()
    G = nx.Graph((g.vs[u]["name"], g.vs[v]["name"]) for u, v in g.get_edgelist())
    compare(
        f"Clique percolation, {name}, k = {k}",
        lambda: mnc.overlapping.clique_percolation(g, k=k),
        {"networkx": lambda: list(nx.community.k_clique_communities(G, k))},
        target=target,
        same=lambda ours, peer: set(map(frozenset, ours)) == set(peer),
    )


bench("words", 3, target=10)
bench("words", 4, target=2)
bench("github-ml", 3, target=2)
bench("github-ml", 5, target=2)
