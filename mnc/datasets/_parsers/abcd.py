"""The ABCD graphs that the book's authors saved."""

import igraph as ig
import numpy as np

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets._parsers._generated import social_edges, table
from mnc.io import read_graph


def parse(paths: Paths) -> ig.Graph:
    """Nodes are named from 1, as in the files; ``community`` counts from 0."""
    g = read_graph(paths["edges"], nodes=paths["nodes"], node_header=False)
    g.vs["community"] = [label - 1 for label in g.vs["column_2"]]
    del g.vs["column_2"]
    return g


def stand_in() -> dict[str, str]:
    """A heavy-tailed graph with planted groups."""
    groups = np.arange(300) // 50
    edges = social_edges(groups, min_degree=5, noise=0.4) + 1
    columns = {
        "edges": {"u": edges[:, 0], "v": edges[:, 1]},
        "nodes": {"node": np.arange(300) + 1, "community": groups + 1},
    }
    return {role: table(part, separator="\t", header=False) for role, part in columns.items()}


DATASETS = {"abcd-1000": Dataset("ABCD (1,000 nodes)", "abcd-1000", parse, stand_in)}
