import igraph as ig
import numpy as np
import pandas as pd
import pytest
from autograd.misc.optimizers import adam
from autograd.test_util import check_grads
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.metrics import roc_auc_score

import mnc
from mnc.embeddings import GraphNetwork
from mnc.embeddings._descent import Adam, times
from mnc.embeddings._neural import sample_neighbours

KARATE = mnc.datasets.load("karate")
A = KARATE.get_adjacency_sparse().toarray()
LAYERS = pytest.mark.parametrize("layer", ["gcn", "sage"])


def test_the_sparse_product_has_the_right_gradient():
    matrix = sparse.csr_array(np.arange(12.0).reshape(3, 4))
    check_grads(lambda x: times(matrix, x) ** 2, modes=["rev"], order=1)(np.ones((4, 2)))


def test_adam_resumes_and_matches_autograd():
    ours = Adam([[np.array([3.0, -1.0])]])
    for steps in (15, 25):
        ours.descend(lambda weights: (weights[0][0] ** 4).sum(), steps)
    theirs = adam(lambda x, _: 4 * x**3, np.array([3.0, -1.0]), num_iters=40, step_size=0.01)
    assert ours.weights[0][0] == pytest.approx(theirs)


@LAYERS
def test_the_layers_are_the_books_formulas(layer):
    features = np.random.default_rng(1).uniform(size=(34, 3))
    network = GraphNetwork(KARATE, layer=layer, features=features, seed=1).train(5)
    (w1, b1), (w2, b2), _ = network._adam.weights
    x = features / features.max(axis=0)
    if layer == "gcn":
        mix = (A + np.eye(34)) / np.sqrt(np.outer(A.sum(axis=1) + 1, A.sum(axis=1) + 1))
        expected = mix @ np.maximum(mix @ x @ w1 + b1, 0) @ w2 + b2
    else:
        mix = A / A.sum(axis=1)[:, None]
        hidden = np.maximum(np.c_[x, mix @ x] @ w1 + b1, 0)
        hidden /= np.linalg.norm(hidden, axis=1)[:, None]
        expected = np.c_[hidden, mix @ hidden] @ w2 + b2
    assert np.allclose(network.embed(), expected)


def test_neighbours_are_sampled_evenly():
    rng, a = np.random.default_rng(1), sparse.csr_array(A)
    samples = np.array([sample_neighbours(a, 5, rng).toarray() for _ in range(600)])
    assert (samples.sum(axis=2) == np.minimum(A.sum(axis=1), 5)).all()
    assert np.allclose(
        samples.mean(axis=0), A * np.minimum(5 / A.sum(axis=1), 1)[:, None], atol=0.09
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_structural_gcn_finds_the_central_members(seed):
    roles = KMeans(3, n_init=10, random_state=0).fit_predict(mnc.embeddings.gcn(KARATE, seed=seed))
    assert np.flatnonzero(roles == roles[0]).tolist() == [0, 1, 2, 32, 33]


@LAYERS
def test_hidden_factions_are_recovered(layer):
    truth = pd.Series(KARATE.vs["community"])
    known = [None if v % 3 == 1 else faction for v, faction in truth.items()]
    network = GraphNetwork(KARATE, layer=layer, features="adjacency", labels=known, seed=1)
    predicted = network.train(50).predict()
    assert predicted.dtype == truth.dtype
    assert (predicted.to_numpy() == truth)[1::3].mean() >= 0.8


@LAYERS
def test_a_trained_network_embeds_a_graph_that_it_never_saw(layer):
    network = GraphNetwork(KARATE, layer=layer, seed=1).train(20)
    larger = ig.Graph.Full(30) + ig.Graph(KARATE.get_edgelist())
    assert np.allclose(network.embed(larger)[30:], network.embed())


def test_features_are_matched_by_name():
    features = pd.DataFrame(np.random.default_rng(1).normal(size=(34, 2)), columns=["age", "belt"])
    network = GraphNetwork(KARATE, features=features, seed=1)
    assert np.allclose(network.embed(KARATE, features=features.iloc[::-1, ::-1]), network.embed())
    with pytest.raises(mnc.InputError, match="kind of features"):
        network.embed(KARATE)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": "adjacency"}, "needs labels"),
        ({"labels": {0: "a", 1: "a"}}, "two classes"),
        ({"labels": {0: "a", 99: "b"}}, "no node 99"),
        ({"labels": "club"}, "no node attribute"),
        ({"features": np.ones((3, 2))}, "34 nodes"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(mnc.InputError, match=message):
        GraphNetwork(KARATE, **options)


def test_sdne_keeps_first_and_second_order_proximity():
    x = mnc.embeddings.sdne(KARATE, dim=4, seed=1)
    assert roc_auc_score(A[np.triu_indices(34, 1)], -pdist(x)) > 0.75
    assert pdist(x.loc[[14, 15, 18, 20, 22]]).max() < 1e-9
