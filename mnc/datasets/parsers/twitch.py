"""Friendships between Twitch streamers, one graph per language."""

from functools import partial

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import from_edges
from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import social_edges, table

LANGUAGES = {
    "de": "German",
    "engb": "English",
    "es": "Spanish",
    "fr": "French",
    "ptbr": "Portuguese",
    "ru": "Russian",
    "zhtw": "Chinese",
}


def parse(language: str, paths: Paths) -> ig.Graph:
    """Nodes are positions, with ``days``, ``views``, and ``mature`` and ``partner`` as 0 or 1."""
    # The edges refer to new_id, which the French table lists twice for two streamers.
    nodes = pd.read_csv(paths[f"{language}-nodes"]).drop_duplicates("new_id").sort_values("new_id")
    g = from_edges(len(nodes), pd.read_csv(paths[f"{language}-edges"]).to_numpy())
    for attribute in ("days", "views", "mature", "partner"):
        g.vs[attribute] = nodes[attribute].astype(int).tolist()
    return g


def stand_in(language: str) -> dict[str, str]:
    """A heavy-tailed graph, in which ``mature`` marks two groups and the hubs are partners."""
    ids = np.arange(600 + 20 * list(LANGUAGES).index(language))
    mature = ids % 2 == 0
    edges = social_edges(mature, min_degree=4, noise=0.6)
    degrees = np.bincount(edges.ravel(), minlength=len(ids))
    nodes = {"id": ids, "days": 300 + ids, "mature": mature, "views": 100 * degrees**2 + ids}
    return {
        f"{language}-edges": table({"from": edges[:, 0], "to": edges[:, 1]}),
        f"{language}-nodes": table({**nodes, "partner": degrees > 25, "new_id": ids}),
    }


DATASETS = {
    f"twitch-{code}": Dataset(
        f"Twitch ({language})", "twitch", partial(parse, code), partial(stand_in, code)
    )
    for code, language in LANGUAGES.items()
}
