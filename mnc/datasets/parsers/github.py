"""GitHub developers, and the subgraphs of its two kinds."""

from functools import lru_cache, partial
from pathlib import Path

import igraph as ig
import numpy as np

from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import social_edges, table
from mnc.io import read_graph


def parse(paths: Paths) -> ig.Graph:
    """Nodes are named by id; ``ml`` is 1 for machine-learning developers and 0 for web ones."""
    return _whole(paths["edges"], paths["nodes"]).copy()


@lru_cache(maxsize=1)
def _whole(edges: Path, nodes: Path) -> ig.Graph:
    g = read_graph(edges, nodes=nodes)
    g.vs["ml"] = g.vs["ml_target"]
    del g.vs["ml_target"], g.vs["label"]  # The labels are real people's logins.
    return g


def parse_kind(ml: int, paths: Paths) -> ig.Graph:
    """The subgraph induced by one kind of developer, isolated nodes included."""
    g = parse(paths)
    return g.induced_subgraph(g.vs.select(ml=ml))


def stand_in() -> dict[str, str]:
    """A heavy-tailed graph with two groups."""
    ids = np.arange(2000)
    ml = (ids % 4 == 0).astype(int)
    edges = social_edges(ml, min_degree=3, noise=0.4)
    return {
        "edges": table({"id_1": edges[:, 0], "id_2": edges[:, 1]}),
        "nodes": table({"id": ids, "name": [f"generated-{i}" for i in ids], "ml_target": ml}),
    }


DATASETS = {
    "github": Dataset("GitHub", "github", parse, stand_in),
    "github-ml": Dataset("GitHub (ml)", "github", partial(parse_kind, 1), stand_in),
    "github-web": Dataset("GitHub (web)", "github", partial(parse_kind, 0), stand_in),
}
