import igraph as ig
import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.manifold import spectral_embedding

import mnc
from mnc.embeddings import candidates, hope, laplacian_eigenmaps, lle, proximity
from mnc.embeddings._proximity import MEASURES

# One size for the dense solver, and one for the sparse.
SIZES = pytest.mark.parametrize("n", [40, 330])


def weighted(n, directed=False):
    with mnc.seeded(n):
        g = ig.Graph.Erdos_Renyi(n, m=3 * n, directed=directed)
    g = (g + ig.Graph.Ring(n, directed=directed).get_edgelist()).simplify()
    g.es["w"] = np.random.default_rng(n).uniform(1, 4, g.ecount()).tolist()
    return g, g.get_adjacency_sparse("w").toarray()


@SIZES
def test_eigenmaps_match_scikit_learn(n):
    g, a = weighted(n)
    x = laplacian_eigenmaps(g, dim=4, weight="w").to_numpy()
    assert np.allclose(pdist(x), pdist(spectral_embedding(a, n_components=4, random_state=1)))
    plain = laplacian_eigenmaps(g, dim=4, weight="w", rescale=False, seed=5)
    assert np.allclose(plain, x * np.sqrt(a.sum(axis=1))[:, None], atol=1e-6)


@SIZES
@pytest.mark.parametrize("directed", [False, True])
def test_lle_meets_its_constraints_at_the_least_cost(n, directed):
    g, a = weighted(n, directed)
    x, residual = lle(g, dim=3, weight="w").to_numpy(), np.eye(n) - a / a.sum(axis=1)[:, None]
    assert np.allclose(x.sum(axis=0), 0)
    assert np.allclose(x.T @ x, n * np.eye(3))
    least = np.linalg.eigvalsh(residual.T @ residual)[1:4].sum()
    assert np.square(residual @ x).sum() == pytest.approx(n * least)


@SIZES
@pytest.mark.parametrize("measure", [m for m in MEASURES if m != "adamic_adar"])
def test_hope_reaches_the_eckart_young_bound(n, measure):
    g, _ = weighted(n, directed=True)
    s = proximity(g, measure, weight="w").to_numpy()
    source, target = np.hsplit(hope(g, dim=10, measure=measure, weight="w").to_numpy(), 2)
    dropped = np.linalg.svd(s, compute_uv=False)[5:]
    assert np.square(s - source @ target.T).sum() == pytest.approx(np.square(dropped).sum())


def test_hope_reproduces_the_authors_saved_embedding(real):
    g = real("abcd-1000-embedding")
    assert np.allclose(pdist(hope(g, dim=48)), pdist(g.vs["vector"]), atol=1e-6)


def test_repeated_eigenvalues_are_all_found():
    # A long cycle has each eigenvalue twice, and the first pair draws a circle.
    for method in (laplacian_eigenmaps, lle):
        radii = np.hypot(*method(ig.Graph.Ring(400), dim=2).to_numpy().T)
        assert radii.std() < 1e-4 * radii.mean()


def test_a_torus_gives_all_four_copies_of_its_eigenvalue():
    g = ig.Graph.Lattice([20, 20])
    x, laplacian = laplacian_eigenmaps(g, dim=4).to_numpy(), np.array(g.laplacian())
    assert np.allclose(x.T @ laplacian @ x, np.eye(4) * (1 - np.cos(np.pi / 10)) / 2)


@pytest.mark.parametrize("dim", [2, 6])
def test_hope_takes_a_matrix_of_low_rank(dim):
    x = hope(ig.Graph.Star(400), dim=dim, measure="first_order")
    assert np.square(x).sum().tolist() == pytest.approx([399**0.5] * 2 + [0] * (dim - 2), abs=1e-5)


@pytest.mark.parametrize("method", [laplacian_eigenmaps, lle])
def test_a_graph_in_pieces_is_refused(method):
    with pytest.raises(mnc.InputError, match=r"connected.*2 components"):
        method(ig.Graph.Full(4) + ig.Graph.Full(4))


def test_impossible_requests_are_refused():
    with pytest.raises(mnc.InputError, match="dim=3 or less"):
        laplacian_eigenmaps(ig.Graph.Full(4), dim=4)
    with pytest.raises(mnc.InputError, match="even"):
        hope(ig.Graph.Ring(9, directed=True), dim=3)
    with pytest.raises(mnc.InputError, match="fill in"):
        lle(ig.Graph.Star(20_000))


def test_candidates_equal_the_single_calls_and_pass_over_lem_if_it_cannot_run(capsys):
    g, _ = weighted(40)
    found = candidates(g, dims=[2, 5], walk_length=5, seed=1)
    assert np.allclose(found["HOPE AA", 2], hope(g, dim=2, measure="adamic_adar"))
    assert np.allclose(found["LEM", 2], laplacian_eigenmaps(g, rescale=False))
    assert len(candidates(g + g, dims=[2], walk_length=5, seed=1)) == 7
    assert "LEM is left out" in capsys.readouterr().err


def test_eigenmaps_of_a_long_path_are_cosines():
    n = 20_000
    x = mnc.embeddings.laplacian_eigenmaps(ig.Graph.Ring(n, circular=False), dim=3).to_numpy()
    cosines = np.cos(np.pi * np.outer(np.arange(n), [1, 2, 3]) / (n - 1)) / np.sqrt(n - 1)
    assert np.allclose(x * np.sign(x[0]), cosines, atol=1e-7)
