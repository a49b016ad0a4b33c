import itertools
import math

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, spatial, stats

import mnc
from mnc.core.notices import collect_notices
from mnc.embeddings import divergence, divergence_table, edge_probabilities, geometric_chung_lu


def planted(n=40, *, directed=False, weighted=False, seed=0, inside=0.4, between=0.08, dim=3):
    rng = np.random.default_rng(seed)
    with mnc.seeded(seed):
        chances = np.where(np.eye(4), inside, between).tolist()
        g = ig.Graph.SBM(chances, [n // 4] * 4, directed=directed)
    g.es["weight" if weighted else "unused"] = rng.uniform(1, 5, g.ecount())
    groups = np.arange(n) // (n // 4)
    return g, 2 * rng.normal(size=(4, dim))[groups] + rng.normal(size=(n, dim)), groups


def book_model(a, points, alpha, loops=False):
    """The formulas of section 6.5, solved by a general root finder."""
    d = spatial.distance.pdist(points)
    low = 0 if loops else d.min()
    k = spatial.distance.squareform((1 - (d - low) / (d.max() - low)) ** alpha)
    k += loops * np.eye(len(a))

    def table(u):
        return np.exp(u[: len(a), None] + u[len(a) :]) * k

    def excess(u):
        return np.r_[table(u).sum(1) - a.sum(1), table(u).sum(0) - a.sum(0)]

    return table(optimize.least_squares(excess, np.zeros(2 * len(a)), gtol=1e-12).x)


def book_scores(a, p, groups, directed, added=0):
    seen, expected = {}, {}
    pairs = itertools.product if directed else itertools.combinations_with_replacement
    pairs = list(pairs(range(len(a)), repeat=2) if directed else pairs(range(len(a)), 2))
    for i, j in pairs:
        key = groups[i], groups[j]
        seen[key] = seen.get(key, added) + a[i, j]
        expected[key] = expected.get(key, added) + p[i, j]
    distance = spatial.distance.jensenshannon(list(seen.values()), list(expected.values()))
    others = np.array([p[i, j] for i, j in pairs if i != j and not a[i, j]])
    wins = sum(a[e] * (p[e] > others).mean() for e in pairs) / sum(a[e] for e in pairs)
    return distance**2, 1 - wins


@pytest.mark.parametrize("variant", ["book", "reference"])
@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize("directed", [False, True])
def test_scores_follow_the_formulas(directed, weight, variant):
    g, points, groups = planted(directed=directed, weighted=True)
    a, loops = np.array(g.get_adjacency(attribute=weight).data, float), variant == "reference"
    result = divergence(g, points, groups, weight=weight, variant=variant)
    for alpha in (0.25, result.global_alpha, result.local_alpha):
        p = book_model(a, points, alpha, loops)
        expected = book_scores(a, p, groups, directed, added=int(loops))
        assert result.by_alpha.loc[alpha].tolist() == pytest.approx(expected, rel=1e-3)
        if not loops:
            ours = edge_probabilities(g, points, alpha=alpha, weight=weight)
            assert ours.to_numpy() == pytest.approx(p, rel=1e-4, abs=1e-9)


def test_separate_divergences_are_averaged():
    g, points, groups = planted()
    a, member = np.array(g.get_adjacency().data), np.eye(4)[groups]
    seen, expected = (member.T @ m @ member for m in (a, book_model(a, points, 1)))
    inside, between = (
        spatial.distance.jensenshannon(seen[cells], expected[cells]) ** 2
        for cells in (np.diag_indices(4), np.triu_indices(4, 1))
    )
    scores = divergence(g, points, groups, internal_weight=0.3).by_alpha["global_score"]
    assert scores[1.0] == pytest.approx(0.3 * inside + 0.7 * between, rel=1e-3)


def test_scores_ignore_rotation_shift_scale_and_row_order():
    g, points, groups = planted()
    g.vs["name"] = [f"v{7 * v % 40}" for v in range(40)]
    moved = 1e-4 * points @ stats.ortho_group.rvs(3, random_state=1) + 5
    moved = pd.DataFrame(moved, index=g.vs["name"]).sort_index()
    before, after = divergence(g, points, groups), divergence(g, moved, groups)
    pd.testing.assert_frame_equal(before.by_alpha, after.by_alpha, rtol=1e-4)
    assert 0 < before.global_score < math.log(2)


def test_noise_scores_badly_unless_loops_are_allowed():
    g, points, groups = planted(400, inside=0.08, between=0.01, dim=8)
    both = {"planted": points, "noise": np.random.default_rng(1).normal(size=(400, 8))}
    book = divergence_table(g, both, groups, seed=1)
    reference = divergence_table(g, both, groups, variant="reference", seed=1)
    assert book.loc["planted", ["global_ratio", "local_ratio"]].tolist() == [1, 1]
    assert book.loc["noise", "global_ratio"] > 5
    assert reference.loc["noise", "global_score"] < book.loc["noise", "global_score"] / 5


@pytest.mark.parametrize("variant", ["book", "reference"])
@pytest.mark.parametrize("directed", [False, True])
def test_a_landmark_per_node_is_exact(directed, variant):
    g, points, groups = planted(directed=directed, weighted=True)
    exact, full = (divergence(g, points, groups, variant=variant, landmarks=k) for k in (None, 40))
    assert (exact.landmarks, full.landmarks) == (None, 40)
    pd.testing.assert_frame_equal(exact.by_alpha, full.by_alpha, rtol=1e-4)


def test_landmarks_and_sampled_non_edges_stay_close_to_the_exact_scores():
    g, points, groups = planted(600, inside=0.06, between=0.005, dim=8)
    noise = np.random.default_rng(1).normal(size=points.shape)
    blurred = {level: points + level * noise for level in (3, 6, 30)}
    exact, rough = (divergence_table(g, blurred, groups, landmarks=k, seed=1) for k in (None, 98))
    assert rough["global_score"].is_monotonic_increasing
    assert rough["local_score"].tolist() == pytest.approx(exact["local_score"].tolist(), abs=0.01)
    a = np.array(g.get_adjacency().data, float)
    p = edge_probabilities(g, blurred[3], alpha=exact.loc[3, "local_alpha"]).to_numpy()
    upper = np.triu_indices(600, 1)
    wins = stats.mannwhitneyu(p[upper][a[upper] > 0], p[upper][a[upper] == 0]).statistic
    auc = wins / g.ecount() / (len(upper[0]) - g.ecount())
    assert exact.loc[3, "local_score"] == pytest.approx(1 - auc, abs=0.006)  # 3 standard errors


def test_isolated_nodes_are_left_out_with_a_notice(capsys):
    g, points, groups = planted()
    padded = divergence(g + 1, np.r_[points, [[99, 99, 99]]], [*groups, 7])
    assert padded == divergence(g, points, groups)
    assert "1 isolated node" in capsys.readouterr().err


@pytest.mark.parametrize("directed", [False, True])
def test_drawn_graphs_have_the_degrees_and_shorter_edges_as_alpha_grows(directed):
    g, points, _ = planted(80, directed=directed, inside=0.2)
    draws = [geometric_chung_lu(g, points, alpha=1, seed=seed) for seed in range(60)]
    degrees = np.array(g.outdegree())
    errors = np.mean([h.outdegree() for h in draws], axis=0) - degrees
    assert (np.abs(errors) < 4 * np.sqrt(degrees / 60)).all()

    def length(alpha):
        edges = geometric_chung_lu(g, points, alpha=alpha, seed=1).get_edgelist()
        return np.mean([math.dist(points[u], points[v]) for u, v in edges])

    assert length(0) > length(2) > length(8)


def test_outliers_that_depend_on_each_other_are_fitted():
    g, points, _ = planted()
    points[[0, 39]] += 40
    p = edge_probabilities(g, points, alpha=10)
    assert p.sum(axis=1).tolist() == pytest.approx(g.degree(), rel=1e-5)


@pytest.mark.parametrize(
    ("graph", "points", "cause"),
    [
        (nx.path_graph(4), [[1], [0], [3], [2]], "cannot match"),
        (nx.path_graph(4), np.ones((4, 2)), "one point"),
        (nx.path_graph(4), np.ones((3, 2)), "each of the 4 nodes"),
        (nx.path_graph(4), [[0], [1], [2], [np.nan]], "finite"),
        (nx.path_graph(4), pd.DataFrame(np.eye(4), index=list("0123")), "no value for node 0"),
        (nx.empty_graph(4), np.eye(4), "with an edge"),
    ],
)
def test_what_cannot_be_scored_is_refused(graph, points, cause):
    with pytest.raises(mnc.InputError, match=cause):
        divergence(graph, points, [0, 0, 1, 1])


def test_too_many_points_are_refused_at_once():
    ring = ig.Graph.Ring(9000)
    with pytest.raises(mnc.InputError, match="fewer landmarks"):
        divergence(ring, np.arange(9000), np.arange(9000) // 900, landmarks=None)
    assert divergence(ring, np.arange(9000), np.arange(9000) // 900).landmarks == 379


def test_an_embedding_with_no_score_does_not_spoil_the_table():
    g = mnc.datasets.load("karate")
    collapsed, drawn = np.zeros((34, 2)), mnc.plot.layout(g)
    with collect_notices() as notices:
        table = mnc.embeddings.divergence_table(g, {"a": collapsed, "b": drawn}, "community")
    assert table.loc["a"].isna().all()
    assert table.loc["b", "local_ratio"] == 1
    assert "such as 'a'" in notices[0]
    with pytest.raises(mnc.InputError, match="one point"):
        mnc.embeddings.divergence_table(g, {"a": collapsed}, "community")
    with pytest.raises(mnc.InputError, match="each of the 34"):
        mnc.embeddings.divergence_table(g, {"a": collapsed[1:], "b": drawn}, "community")
