import igraph as ig
import numpy as np
import pytest
from scipy import spatial

import mnc
from mnc.core.arrays import edge_array
from mnc.plot import _force_kernels


def share_of_near_points_alike(xy, groups):
    nearest = spatial.KDTree(xy).query(xy, 11)[1][:, 1:]
    return (np.array(groups)[nearest] == np.array(groups)[:, None]).mean()


def lengths(g, xy):
    return np.hypot(*np.diff(np.asarray(xy)[edge_array(g)], axis=1)[:, 0].T)


@pytest.mark.parametrize("n", [3000, 20_000])
def test_planted_communities_come_apart(n):
    sizes = {"min_degree": 5, "max_degree": 50, "min_size": 60, "max_size": 600}
    g = mnc.models.abcd(n, gamma=2.5, beta=1.5, xi=0.25, seed=7, **sizes)
    assert share_of_near_points_alike(mnc.plot.layout(g), g.vs["community"]) > 0.9


def test_a_random_graph_gets_no_islands():
    with mnc.seeded(1):
        g = ig.Graph.Erdos_Renyi(3000, m=15_000).connected_components().giant()
    xy = mnc.plot.layout(g).to_numpy()
    places = np.median(xy, axis=0) + xy.std() * np.random.default_rng(0).uniform(-1, 1, (500, 2))
    assert np.median(spatial.KDTree(xy).query(places)[0]) < 0.1 * xy.std()


def test_a_road_map_is_not_folded():
    places = np.random.default_rng(2).random((4000, 2)) * [2, 1]
    sides = spatial.Delaunay(places).simplices[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
    g = ig.Graph(4000, sides.tolist()).simplify()
    g.delete_edges(np.flatnonzero(lengths(g, places) > 0.035))
    kept = max(g.connected_components(), key=len)
    assert len(kept) > 3500
    assert spatial.procrustes(places[kept], mnc.plot.layout(g.subgraph(kept)))[2] < 0.1


@pytest.mark.parametrize("n", [60, 400, 2000])
def test_weights_pull_groups_together_that_the_edges_alone_do_not_show(n):
    with mnc.seeded(3):
        g = ig.Graph.K_Regular(n, 24)
    groups = np.arange(n) % 3
    g.es["weight"] = np.where(np.equal(*groups[edge_array(g).T]), 200, 1).tolist()
    assert share_of_near_points_alike(mnc.plot.layout(g), groups) > 0.85
    assert share_of_near_points_alike(mnc.plot.layout(g, weight=None), groups) < 0.45


def test_only_the_ratios_of_weights_matter_and_zero_is_no_edge():
    g = ig.Graph.Famous("Zachary")
    plain = mnc.plot.layout(g)
    g.es["weight"] = 1e-9
    g.add_edges([(16, 29), (3, 3)], {"weight": [0, 5]})
    assert mnc.plot.layout(g).equals(plain)
    g.es[0]["weight"] = -1
    with pytest.raises(mnc.InputError, match="weight=None"):
        mnc.plot.layout(g)


def test_wild_weights_leave_a_large_picture_spread_out():
    g = ig.Graph.Tree(2000, 3)
    g.es["weight"] = (10.0 ** np.random.default_rng(0).uniform(-30, 30, 1999)).tolist()
    xy = mnc.plot.layout(g, seed=1)
    assert xy.equals(mnc.plot.layout(g, seed=1))
    assert (xy.quantile(0.75) - xy.quantile(0.25)).min() > 0.1 * np.ptp(xy, axis=0).max()


def test_the_tree_gives_nearly_the_sum_over_all_pairs():
    rng = np.random.default_rng(0)
    xy, mass = rng.random((700, 2)) * 26, rng.uniform(0.5, 3, 700)
    xy = xy[np.argsort(_force_kernels.z_order((xy * 2500).astype(np.int64)))]
    offsets = xy[:, None] - xy
    squares = np.square(offsets).sum(axis=2, keepdims=True) + _force_kernels.SOFTENING**2
    exact = (mass[:, None] * offsets / squares).sum(axis=1)
    error = _force_kernels.repulsion(xy, mass)[:, :2] - exact
    assert np.linalg.norm(error) < 0.03 * np.linalg.norm(exact)
