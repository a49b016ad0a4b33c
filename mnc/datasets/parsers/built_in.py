"""Real graphs that come inside igraph and networkx, and need no download."""

import igraph as ig

from mnc.core.graphs import as_graph
from mnc.datasets._catalogue import Dataset, Paths


def karate(_paths: Paths) -> ig.Graph:
    """Nodes are positions 0 to 33; ``community`` is the faction, with 16 and 18 members."""
    import networkx as nx

    g = ig.Graph.Famous("Zachary")
    clubs = nx.get_node_attributes(nx.karate_club_graph(), "club")
    # networkx records the club joined after the split. The book's factions differ in node 8.
    g.vs["community"] = [int(clubs[v] == "Officer" or v == 8) for v in range(g.vcount())]
    return g


def les_miserables(_paths: Paths) -> ig.Graph:
    """Characters of the novel; ``weight`` counts the chapters that two of them share."""
    import networkx as nx

    return as_graph(nx.les_miserables_graph())


DATASETS = {
    "karate": Dataset("Karate club", "karate", karate),
    "les-miserables": Dataset("Les Misérables", "les-miserables", les_miserables),
}
