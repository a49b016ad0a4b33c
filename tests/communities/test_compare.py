import igraph as ig
import numpy as np
import pytest
from sklearn import metrics

import mnc
from mnc.communities import compare
from mnc.communities.comparison import ami

ORACLES = {
    "mi": metrics.mutual_info_score,
    "nmi": metrics.normalized_mutual_info_score,
    "ami": metrics.adjusted_mutual_info_score,
    "ri": metrics.rand_score,
    "ari": metrics.adjusted_rand_score,
}


@pytest.mark.parametrize(
    ("n", "first", "second"), [(9, 2, 3), (60, 1, 4), (60, 1, 1), (200, 70, 9), (20_000, 3, 12)]
)
def test_five_measures_match_scikit_learn(n, first, second):
    rng = np.random.default_rng(n)
    a = (first * rng.random(n) ** 3).astype(int)
    b = np.where(rng.random(n) < 0.5, a % second, rng.integers(second, size=n))
    expected = {name: oracle(a, b) for name, oracle in ORACLES.items()}
    assert compare(ig.Graph(n), a, b)[:5].to_dict() == pytest.approx(expected, abs=1e-9)


def test_graph_aware_measures_are_accuracy_and_cohens_kappa_on_edges():
    g, rng = ig.Graph.Famous("Zachary"), np.random.default_rng(0)
    a, b = rng.integers(3, size=(2, 34))
    inside = [[p[u] == p[v] for u, v in g.get_edgelist()] for p in (a, b)]
    g.add_edge(0, 0)
    result = compare(g, a, b)
    assert result["gri"] == pytest.approx(metrics.accuracy_score(*inside))
    assert result["agri"] == pytest.approx(metrics.cohen_kappa_score(*inside))


@pytest.mark.parametrize("labels", [[0] * 5, list(range(5)), [0, 0, 1, 1, 2]])
def test_equal_partitions_score_one(labels):
    result = compare(ig.Graph.Ring(5), labels, [str(9 - label) for label in labels])
    assert result.drop("mi").tolist() == [1] * 6


def test_undefined_values_are_nan():
    assert compare(ig.Graph(), [], []).isna().all()
    result = compare(ig.Graph(3), [0, 0, 1], [0, 1, 1])
    assert result.index[result.isna()].tolist() == ["gri", "agri"]


def test_the_error_says_which_partition_is_bad():
    with pytest.raises(mnc.InputError, match="second partition"):
        compare(ig.Graph(3), [0, 0, 1], [0])


@pytest.mark.parametrize(
    ("a", "b"),
    [([0, 0, 3, 3], [0, 3, 0, 3]), ([2, 2, 2, 2], [0, 0, 1, 1]), ([-1, -1, 5], [7, 7, 0])],
)
def test_ami_takes_labels_with_gaps(a, b):
    assert ami(np.array(a), np.array(b)) == pytest.approx(ORACLES["ami"](a, b))
