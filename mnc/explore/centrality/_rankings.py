"""What the explorers that rank nodes share."""

from typing import Any

import igraph as ig

from mnc import centrality
from mnc.explore.kit.controls import toggle


def measures(g: ig.Graph) -> list[str]:
    """Leave out the measures that would repeat another on this graph."""
    twins = [] if g.is_directed() else ["in_degree", "out_degree", "hub", "authority"]
    twins += [] if g.is_weighted() else ["weighted_coreness"]
    return [measure for measure in centrality.MEASURES if measure not in twins]


def weight_control(g: ig.Graph, *, on: bool) -> dict[str, Any]:
    """Offer the weights, if any. They start on for a user's graph, and off for the lesson's."""
    return {"weighted": toggle("weights as strengths", on)} if g.is_weighted() else {}
