"""The groups that an explorer colours by or scores against, on any graph."""

import igraph as ig
import numpy as np
import pandas as pd

from mnc import communities


def own_groups(g: ig.Graph) -> np.ndarray | None:
    """Number the values of the attribute ``community``, if every node has one."""
    if "community" not in g.vs.attributes():
        return None
    groups = pd.factorize(pd.Series(g.vs["community"]))[0]
    return groups if (groups >= 0).all() else None


def groups_of(g: ig.Graph) -> tuple[np.ndarray, str]:
    """Return the graph's own communities or else Leiden's, and code that names them ``groups``."""
    if (groups := own_groups(g)) is not None:
        return groups, 'groups = pd.Series(g.vs["community"]).factorize()[0]'
    code = "groups = mnc.communities.detect(g, seed=1).to_numpy()"
    return communities.detect(g, seed=1).to_numpy(), code


def component_sizes(g: ig.Graph) -> np.ndarray:
    """Return the size of each node's component."""
    membership = np.array(g.connected_components("weak").membership)
    return np.bincount(membership)[membership]
