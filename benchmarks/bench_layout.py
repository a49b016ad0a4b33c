"""`mnc.plot.layout` against igraph's DrL on planted communities, and alone at a million edges."""

import numpy as np
from scipy import spatial
from timing import row, seconds

import mnc

SHAPE = {"gamma": 2.5, "beta": 1.5, "xi": 0.2, "max_degree": 100, "seed": 11}


def alike(g, xy):
    """Return the share of each node's ten nearest points that are in its community."""
    groups, xy = np.array(g.vs["community"]), np.array(xy)
    return (groups[spatial.KDTree(xy).query(xy, 11)[1][:, 1:]] == groups[:, None]).mean()


g = mnc.models.abcd(20_000, min_degree=5, min_size=100, max_size=2000, **SHAPE)
our_time, ours = seconds(lambda: mnc.plot.layout(g), repeats=2)
with mnc.seeded(0):
    peer_time, peers = seconds(lambda: g.layout_drl().coords)
row("layout, ABCD with 20,000 nodes", "igraph DrL", peer_time, our_time, target=10)
print(f"Nearest points in the community: mnc {alike(g, ours):.1%}, DrL {alike(g, peers):.1%}")

g = mnc.models.abcd(100_000, min_degree=10, min_size=200, max_size=5000, **SHAPE)
our_time, ours = seconds(lambda: mnc.plot.layout(g), repeats=1)
print(f"100,000 nodes and {g.ecount():,} edges: {our_time:.3g} s, {alike(g, ours):.1%}")
