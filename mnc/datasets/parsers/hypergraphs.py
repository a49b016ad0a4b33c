"""The hypergraphs of chapter 7."""

import json
from collections import Counter
from functools import partial

import numpy as np

from mnc.core.hypergraph import Hypergraph
from mnc.datasets._catalogue import Dataset, Paths
from mnc.io import read_hypergraph

MIN_SCENES = 5
# The characters whom the lesson looks up by name.
CAST = ["Daenerys Targaryen", "Jon Snow", "Bowen Marsh", "Ros"]


def toy(_paths: Paths) -> Hypergraph:
    """The seven nodes of Figure 7.3, with ``x`` and ``y`` that keep its hyperedges apart."""
    h = Hypergraph(["AB", "AC", "ABC", "ADEF", "DF", "EF", "B", "BG"])
    h.vs["x"], h.vs["y"] = [0, -1.3, -1.3, 1.2, 1.2, 2.4, -2.7], [0, -0.8, 0.9, 1, -1, 0, -0.2]
    return h


def labelled(paths: Paths) -> Hypergraph:
    """Nodes are named from 1, as in the files; ``community`` counts from 0."""
    labels = [int(label) - 1 for label in paths["labels"].read_text(encoding="utf-8").split()]
    edges = read_hypergraph(paths["edges"]).edges
    h = Hypergraph(edges, nodes=[str(v + 1) for v in range(len(labels))])
    h.vs["community"] = labels
    return h


def scenes(paths: Paths) -> Hypergraph:
    """A hyperedge is a group of characters, and its weight their seconds on screen together."""
    seconds: Counter[frozenset[str]] = Counter()
    for episode in json.loads(paths["episodes"].read_bytes())["episodes"]:
        for scene in episode["scenes"]:
            cast = frozenset(character["name"] for character in scene["characters"])
            seconds[cast] += _seconds(scene["sceneEnd"]) - _seconds(scene["sceneStart"])
    h = Hypergraph(list(seconds), list(seconds.values()))
    while True:
        h = h.select(h.sizes > 1).merged()
        known = h.degree() >= MIN_SCENES
        if known.all():
            return h
        h = h.select(nodes=known)


def _seconds(clock: str) -> int:
    hours, minutes, seconds = map(int, clock.split(":"))
    return 3600 * hours + 60 * minutes + seconds


def _groups(n: int, m: int, sizes: range, noise: float) -> list[np.ndarray]:
    """Draw hyperedges, most of them inside one of three communities: node v is in v % 3."""
    rng = np.random.default_rng(0)
    odds = (np.arange(n) + 3.0) ** -0.6
    choices = [odds * (np.arange(n) % 3 == k) for k in range(3)] + [odds]
    kinds = rng.choice(4, size=m, p=[(1 - noise) / 3] * 3 + [noise])
    return [
        rng.choice(n, rng.choice(sizes), replace=False, p=choices[k] / choices[k].sum())
        for k in kinds
    ]


def labelled_stand_in(n: int, m: int, noise: float) -> dict[str, str]:
    """Small hyperedges in planted communities."""
    lines = (",".join(map(str, edge + 1)) for edge in _groups(n, m, range(2, 5), noise))
    return {"edges": "\n".join(lines), "labels": "\n".join(str(v % 3 + 1) for v in range(n))}


def scenes_stand_in() -> dict[str, str]:
    """One long episode."""
    names = [*CAST, *(f"Character {v}" for v in range(len(CAST), 60))]
    shots = [
        {
            "sceneStart": "0:00:00",
            "sceneEnd": f"0:{i % 4}:{1 + i % 59}",
            "characters": [{"name": names[v]} for v in edge],
        }
        for i, edge in enumerate(_groups(len(names), 300, range(2, 6), 0.15))
    ]
    return {"episodes": json.dumps({"episodes": [{"scenes": shots}]})}


DATASETS = {
    "toy-hypergraph": Dataset("Toy hypergraph", "toy-hypergraph", toy),
    "got": Dataset("Game of Thrones", "got", scenes, scenes_stand_in),
    **{
        name: Dataset(title, name, labelled, partial(labelled_stand_in, n, m, noise))
        for name, (title, n, m, noise) in {
            "h-abcd-100": ("h-ABCD (100 nodes)", 100, 200, 0.2),
            "h-abcd-300": ("h-ABCD (300 nodes)", 90, 300, 0.5),
            "contacts-primary": ("Primary school", 120, 1500, 0.4),
            "contacts-high-school": ("High school", 150, 1000, 0.1),
        }.items()
    },
}
