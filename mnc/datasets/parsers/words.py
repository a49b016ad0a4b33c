"""Which words people think of when they hear another."""

import itertools

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arrays import from_edges
from mnc.datasets._catalogue import Dataset, Paths
from mnc.datasets.parsers._generated import table

MIN_STRENGTH = 0.025
LOOKED_UP = ["MATH", "MONEY", "BRIGHT", "COLD", "PLAY", "BAT", "SPRING", "ORANGE", "ROCK"]


def parse(paths: Paths) -> ig.Graph:
    """Undirected; ``weight`` adds the shares of people who answered each word with the other."""
    # TRUE and NULL are words like any other.
    rows = pd.read_csv(paths["edges"], sep=r"\s+", header=None, dtype=str, na_filter=False)
    words, ends = np.unique(rows[[0, 1]].to_numpy(dtype=str), return_inverse=True)
    g = from_edges(len(words), ends.reshape(-1, 2))
    g.vs["name"], g.es["weight"] = words.tolist(), rows[2].astype(float).tolist()
    g.simplify(combine_edges="sum")
    g.es["weight"] = np.round(g.es["weight"], 9).tolist()
    return g.subgraph_edges(g.es.select(weight_ge=MIN_STRENGTH))


def stand_in() -> dict[str, str]:
    """Small cliques of made-up words, a few around each word that the lesson looks up."""
    rng = np.random.default_rng(0)
    others = [f"WORD{i}" for i in range(400)]
    groups = [[word, *rng.choice(others, size)] for word in LOOKED_UP for size in (3, 4, 5)]
    groups += [rng.choice(others, size) for size in rng.integers(2, 5, 200)]
    cues, responses = np.transpose([p for g in groups for p in itertools.combinations(g, 2)])
    strengths = (MIN_STRENGTH + rng.exponential(0.08, len(cues))).round(3)
    columns = {"cue": cues, "response": responses, "strength": strengths}
    return {"edges": table(columns, separator=" ", header=False)}


DATASETS = {"words": Dataset("Word associations", "words", parse, stand_in)}
