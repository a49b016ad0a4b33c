import sys
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.metrics import adjusted_mutual_info_score

import mnc
from mnc.embeddings import _umap, project

CLOUD = np.random.default_rng(1).normal(size=(60, 5))


def umap(points, seed=1, **options):
    return project(points, method="umap", seed=seed, **options).to_numpy()


def test_the_neighbour_graph_is_the_papers():
    far, k, one_way = cdist(CLOUD, CLOUD), 8, np.zeros((60, 60))
    for i, row in enumerate(far):
        near = np.argsort(row)[1:k]
        excess = row[near] - row[near[0]]
        scale = brentq(lambda s, excess=excess: np.exp(-excess / s).sum() - np.log2(k), 1e-6, 100)
        one_way[i, near] = np.exp(-excess / scale)
    either = 1 - (1 - one_way) * (1 - one_way.T)
    assert np.allclose(_umap.neighbour_graph(CLOUD, k).toarray(), either, atol=1e-4)


def test_the_forces_are_the_slopes_of_the_cross_entropy():
    a, b = 1.577, 0.895  # umap-learn's values for min_dist = 0.1
    d = np.linspace(0.5, 8, 20_000)
    closeness = 1 / (1 + a * d ** (2 * b))
    entry = np.searchsorted(_umap.tabulated_squares(), d**2)
    for force, likelihood in zip(_umap._forces(0.1), [closeness, 1 - closeness], strict=True):
        assert np.allclose(force[entry] * d, np.gradient(np.log(likelihood), d), rtol=0.03)


def test_digits_keep_their_neighbours_and_classes_far_better_than_by_pca():
    x, digit = load_digits(return_X_y=True)

    def scores(xy):
        found = KMeans(10, n_init=3, random_state=0).fit_predict(xy)
        return trustworthiness(x, xy), adjusted_mutual_info_score(digit, found)

    assert np.greater(scores(umap(x)), [0.98, 0.85]).all()
    assert np.less(scores(PCA(2).fit_transform(x)), [0.85, 0.6]).all()


def test_the_seed_fixes_the_result_and_units_do_not_matter():
    assert np.array_equal(umap(CLOUD), umap(CLOUD * 2.0**600))
    assert not np.allclose(umap(CLOUD), umap(CLOUD, seed=2))


def test_cosine_ignores_lengths():
    lengths = 2.0 ** np.random.default_rng(2).integers(-5, 5, size=(60, 1))
    x = CLOUD / np.abs(CLOUD).max(axis=1, keepdims=True)
    assert np.array_equal(umap(x, metric="cosine"), umap(x * lengths, metric="cosine"))
    assert not np.allclose(umap(x), umap(x * lengths))


def test_min_dist_spreads_the_points():
    tight, loose = (umap(CLOUD, min_dist=least) for least in (0, 0.8))
    gaps = [np.median(KDTree(xy).query(xy, [2])[0]) for xy in (tight, loose)]
    assert gaps[1] > 2 * gaps[0]


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize(
    "points", [np.zeros((5, 3)), np.eye(6), np.repeat(np.eye(4), 40, axis=0), CLOUD[:, [0, 0, 0]]]
)
@pytest.mark.parametrize("n_neighbors", [2, 15, 1000])
def test_coinciding_and_flat_points_get_finite_places(points, metric, n_neighbors):
    assert np.isfinite(umap(points, metric=metric, n_neighbors=n_neighbors, n_epochs=20)).all()


@pytest.mark.parametrize("option", [{"n_neighbors": 1}, {"min_dist": 2}, {"n_epochs": -1}])
def test_a_senseless_option_is_refused_by_name(option):
    with pytest.raises(mnc.InputError, match=next(iter(option))):
        umap(CLOUD, **option)


@pytest.mark.parametrize(
    ("rows", "options"),
    [(60, {"densmap": True}), (60, {"metric": "manhattan"}), (_umap.MAX_POINTS + 1, {})],
)
def test_other_options_and_large_inputs_go_to_umap_learn(monkeypatch, rows, options):
    asked = {}
    peer = SimpleNamespace(UMAP=lambda **given: asked.update(given) or PCA(given["n_components"]))
    monkeypatch.setitem(sys.modules, "umap", peer)  # The real one compiles for a minute.
    assert umap(np.resize(CLOUD, (rows, 5)), **options).shape == (rows, 2)
    assert asked.items() > options.items()
