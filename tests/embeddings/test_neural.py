import autograd
import autograd.numpy as anp
import igraph as ig
import numpy as np
import pandas as pd
import pytest
from autograd.misc.optimizers import adam
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.metrics import roc_auc_score

import mnc
from mnc.embeddings import GraphNetwork, neural_networks
from mnc.embeddings._descent import Adam, new_layers
from mnc.embeddings._sdne import WEIGHT_PENALTY, loss_and_slopes
from mnc.embeddings.neural_networks import sample_neighbours

KARATE = mnc.datasets.load("karate")
A = KARATE.get_adjacency_sparse().toarray()
LAYERS = pytest.mark.parametrize("layer", ["gcn", "sage"])


def assert_slopes(ours, loss, weights):
    value, slopes = autograd.value_and_grad(loss)(weights)
    assert ours[0] == pytest.approx(value)
    for found, expected in zip(ours[1], slopes, strict=True):
        assert found[0] == pytest.approx(expected[0])
        assert found[1] == pytest.approx(expected[1])


def test_sdne_has_the_books_loss_and_its_slopes():
    rng, rows = np.random.default_rng(1), np.arange(33, 0, -2)
    a = A * rng.random((34, 34))
    pull = 0.2 * sparse.csgraph.laplacian(a + a.T)
    weights = [[w, b + 0.1] for w, b in new_layers([(34, 5), (5, 2), (2, 5), (5, 34)], rng)]

    def loss(weights):
        (w1, b1), (w2, b2), (w3, b3), (w4, b4) = weights
        x = anp.tanh(anp.tanh(a @ w1 + b1) @ w2 + b2)
        rebuilt = 1 / (1 + anp.exp(-anp.tanh(x @ w3 + b3) @ w4 - b4))
        errors = ((rebuilt - a) * np.where(A, 5, 1))[rows]
        penalty = WEIGHT_PENALTY * sum(anp.sum(w**2) for w, _ in weights)
        return 2 * anp.sum(errors**2) + anp.trace(x.T @ pull @ x) + penalty

    ours = loss_and_slopes(weights, sparse.csr_array(a), sparse.csr_array(pull), 5, rows)
    assert_slopes(ours, loss, weights)


@LAYERS
@pytest.mark.parametrize("task", ["rebuild", "classify", "classify rows of A"])
def test_the_slopes_are_those_that_autograd_finds(layer, task, monkeypatch):
    sample = sample_neighbours(sparse.csr_array(A), 3, np.random.default_rng(1))
    monkeypatch.setattr(neural_networks, "sample_neighbours", lambda *_: sample)
    x = A if "A" in task else np.random.default_rng(1).dirichlet([1] * 34, 3).T
    x, labels = x / x.max(axis=0), None if task == "rebuild" else {0: 0, 5: 1, 9: 2, 33: 1}
    features = "adjacency" if "A" in task else x
    network = GraphNetwork(KARATE, layer=layer, features=features, labels=labels, seed=1).train(3)
    mix = network._means(sample if layer == "sage" else sparse.csr_array(A)).toarray()

    def gathered(values):
        return anp.hstack([values, mix @ values]) if layer == "sage" else mix @ values

    def loss(weights):
        (w1, b1), (w2, b2), (w3, b3) = weights
        hidden = anp.maximum(gathered(x) @ w1 + b1, 0)
        if layer == "sage":
            hidden = hidden / anp.sqrt(anp.sum(hidden**2, axis=1, keepdims=True) + 1e-12)
        output = (gathered(hidden) @ w2 + b2) @ w3 + b3
        if labels is None:
            return anp.mean((output - x) ** 2)
        chances = anp.exp(output) / anp.sum(anp.exp(output), axis=1, keepdims=True)
        return -anp.mean(anp.log(chances[list(labels), list(labels.values())]))

    assert_slopes(network._loss_and_slopes(network._adam.weights), loss, network._adam.weights)


def test_adam_resumes_and_matches_autograd():
    ours = Adam([[np.array([3.0, -1.0])]])
    for steps in (15, 25):
        ours.descend(autograd.value_and_grad(lambda weights: (weights[0][0] ** 4).sum()), steps)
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
