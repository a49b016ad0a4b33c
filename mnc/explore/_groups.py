"""The groups that an explorer colours by or scores against, on any graph."""

import igraph as ig
import numpy as np
import pandas as pd

from mnc import communities
from mnc.explore._subject import Subject


def own_groups(g: ig.Graph) -> np.ndarray | None:
    """Number the values of the attribute ``community``, if every node has one."""
    if "community" not in g.vs.attributes():
        return None
    groups = pd.factorize(pd.Series(g.vs["community"]))[0]
    return groups if (groups >= 0).all() else None


def groups_of(g: ig.Graph) -> tuple[np.ndarray, str]:
    """Return the graph's own communities or else Leiden's, and the code for them."""
    if (groups := own_groups(g)) is not None:
        return groups, '"community"'
    return communities.detect(g, seed=1).to_numpy(), "mnc.communities.detect(g, seed=1)"


def part_code(subject: Subject) -> str:
    """Return the lines that make ``g`` the part of the graph in the picture."""
    cut = subject.part is not subject.graph
    return subject.code + f"\ng = g.induced_subgraph({subject.drawn.tolist()})" * cut
