import itertools

import networkx as nx
import numpy as np
import pytest


@pytest.fixture(params=itertools.product([False, True], range(3)), ids=str)
def scattered(request):
    """A disconnected graph whose names are not positions. Its small whole weights make ties."""
    directed, seed = request.param
    rng = np.random.default_rng(seed)
    G = nx.gnm_random_graph(14, 34 if directed else 22, seed=seed, directed=directed)
    G.add_edge(14, 15)
    G.add_node(16)
    for edge in G.edges:
        G.edges[edge]["w"] = int(rng.integers(1, 4))
    return nx.relabel_nodes(G, lambda v: f"v{7 * v % 17}")
