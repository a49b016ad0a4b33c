"""The ABCD graphs that the book's authors saved, and their clusterings for section 6.7."""

from functools import partial

import igraph as ig
import numpy as np
import pandas as pd

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import social_edges, table
from mnc.datasets.parsers.built_in import karate
from mnc.io import read_graph


def parse(paths: Paths) -> ig.Graph:
    """Nodes are named from 1, as in the files; ``community`` and ``ecg`` count from 0."""
    g = read_graph(paths["edges"], nodes=paths["nodes"], node_header=False)
    g.vs["community"] = [label - 1 for label in g.vs["column_2"]]
    del g.vs["column_2"]
    positions = [int(name) - 1 for name in g.vs["name"]]
    if "ecg" in paths:
        g.vs["ecg"] = np.loadtxt(paths["ecg"], dtype=int)[positions].tolist()
    if "vectors" in paths:
        rows = pd.read_csv(paths["vectors"], sep=r"\s+", header=None, skiprows=1, index_col=0)
        g.vs["row"] = np.argsort(rows.index)[positions].tolist()
        g.vs["vector"] = list(map(tuple, rows.to_numpy()[g.vs["row"]].tolist()))
    return g


def karate_ecg(paths: Paths) -> ig.Graph:
    """The karate club, with the authors' four-part clustering in ``ecg``."""
    g = karate(paths)
    g.vs["ecg"] = np.loadtxt(paths["ecg"], dtype=int).tolist()
    return g


def stand_in(n: int, communities: int, noise: float, *, ecg: bool = True) -> dict[str, str]:
    """A connected heavy-tailed graph with planted groups, which also serve as its clustering."""
    groups = np.arange(n) * communities // n
    path = np.c_[np.arange(n - 1), np.arange(1, n)]
    edges = np.unique(np.r_[social_edges(groups, min_degree=5, noise=noise), path], axis=0) + 1
    columns = {
        "edges": {"u": edges[:, 0], "v": edges[:, 1]},
        "nodes": {"node": np.arange(n) + 1, "community": groups + 1},
    } | ({"ecg": {"cluster": groups}} if ecg else {})
    return {role: table(part, separator="\t", header=False) for role, part in columns.items()}


def karate_stand_in() -> dict[str, str]:
    """A greedy clustering in place of the authors'."""
    clusters = karate({}).community_fastgreedy().as_clustering(4).membership
    return {"ecg": table({"cluster": clusters}, header=False)}


DATASETS = {
    "abcd-100": Dataset("ABCD (100 nodes)", "abcd-100", parse, partial(stand_in, 100, 3, 0.2)),
    "abcd-1000": Dataset("ABCD (1,000 nodes)", "abcd-1000", parse, partial(stand_in, 300, 6, 0.4)),
    "abcd-1000-xi2": Dataset(
        "ABCD (1,000 nodes, ξ = 0.2)",
        "abcd-1000-xi2",
        parse,
        partial(stand_in, 300, 6, 0.2, ecg=False),
    ),
    "abcd-1000-embedding": Dataset("ABCD (1,000 nodes)", "abcd-1000-embedding", parse),
    "karate-ecg": Dataset("Karate club", "karate-ecg", karate_ecg, karate_stand_in),
}
