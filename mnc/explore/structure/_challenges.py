"""The playground's challenges. They count edges and ignore weights."""

from collections.abc import Callable
from typing import NamedTuple

import igraph as ig
import numpy as np

from mnc.core.notices import plural

# Smaller or disconnected graphs would meet several challenges by default.
FEWEST_NODES = 6


class Challenge(NamedTuple):
    """A task, and a function that says what a connected graph still lacks, or returns ""."""

    task: str
    lacks: Callable[[ig.Graph], str]

    def shortfall(self, g: ig.Graph) -> str:
        """Say why the graph does not meet the challenge, or return "" if it does."""
        if g.vcount() < FEWEST_NODES:
            return f"it takes at least {FEWEST_NODES} nodes"
        return self.lacks(g) if g.is_connected() else "the graph must be connected"


def _leader(scores: list[float]) -> int | None:
    """Return the one node with the top score, or None if several share it."""
    top = np.flatnonzero(np.isclose(scores, max(scores), rtol=1e-9, atol=0))
    return int(top[0]) if len(top) == 1 else None


def _cubic(g: ig.Graph) -> str:
    wrong = sum(degree != 3 for degree in g.degree())
    return f"another degree at {plural(wrong, 'node')}" * (wrong > 0)


def _close_without_triangles(g: ig.Graph) -> str:
    if triangles := len(g.list_triangles()):
        return plural(triangles, "triangle")
    if g.diameter() > 2:
        return f"the diameter is {g.diameter()}"
    return "it is bipartite" * g.is_bipartite()


def _clustering_gap(g: ig.Graph) -> str:
    if not (overall := g.transitivity_undirected()):
        return "it takes a triangle"
    ratio = g.transitivity_avglocal_undirected() / overall
    return f"it is {np.floor(100 * ratio + 1e-9) / 100:.2f} times as high" * (ratio < 2 - 1e-11)


def _broker(g: ig.Graph) -> str:
    if (v := _leader(g.betweenness())) is None:
        return "several nodes share the top betweenness"
    degree, lowest = g.degree(v), min(g.degree())
    return f"{g.vs[v]['name']} leads with degree {degree}, not {lowest}" * (degree > lowest)


def _three_leaders(g: ig.Graph) -> str:
    scores = {"degree": g.degree(), "closeness": g.closeness(), "betweenness": g.betweenness()}
    led: dict[int, str] = {}
    for measure, values in scores.items():
        if (v := _leader(values)) is None:
            return f"several nodes share the top {measure}"
        if v in led:
            return f"{g.vs[v]['name']} leads by {led[v]} and {measure}"
        led[v] = measure
    return ""


def _hollow_hub(g: ig.Graph) -> str:
    if (v := _leader(g.degree())) is None:
        return "several nodes share the top degree"
    own, most = g.coreness()[v], max(g.coreness())
    if own > 1:
        return f"the hub {g.vs[v]['name']} has coreness {own}"
    return "there is no 3-core" * (most < 3)


CHALLENGES = {
    "all degrees 3": Challenge("Give every node degree 3", _cubic),
    "no triangles": Challenge(
        "Diameter 2, no triangle, and yet not bipartite", _close_without_triangles
    ),
    "clustering gap": Challenge("Make average clustering twice the global", _clustering_gap),
    "quiet broker": Challenge("Give one node top betweenness and lowest degree", _broker),
    "three leaders": Challenge("Three leaders: degree, closeness, betweenness", _three_leaders),
    "hollow hub": Challenge("Give the top hub coreness 1, and keep a 3-core", _hollow_hub),
}
