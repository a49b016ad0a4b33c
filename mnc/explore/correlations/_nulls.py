"""What the explorers that compare with a null model share."""

import numpy as np

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.explore.kit.subject import Subject


def subject_with_hubs(graph: "GraphLike | None", default: str) -> Subject:
    subject = Subject(graph, default, simple=True)
    if subject.graph.maxdegree() < 2:
        raise InputError("No node of this graph has two edges. Pass a graph with some hubs.")
    return subject


def log_spaced(low: int, high: int) -> list[int]:
    """Return up to 30 whole numbers that are evenly spaced on a logarithmic axis."""
    return np.unique(np.geomspace(low, high, 30).round().astype(int)).tolist()
