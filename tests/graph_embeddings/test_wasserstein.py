import numpy as np
import pandas as pd
import pytest
from scipy import optimize, spatial, special

import mnc
from mnc.graph_embeddings import approximate_wasserstein, linear_transport
from mnc.graph_embeddings._kernels.transport import exact_plan


def images(bag, points, **options):
    vector = linear_transport([bag], references=points, **options).to_numpy()
    return vector.reshape(points.shape) * np.sqrt(len(points)) + points


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize(("n", "r"), [(1, 1), (1, 4), (3, 8), (8, 8), (13, 5), (30, 8), (17, 16)])
def test_exact_plans_cost_as_little_as_an_assignment_of_units(n, r, ties):
    for seed in range(10):
        costs = np.random.default_rng(seed).normal(size=(n, r))
        costs = costs.round() if ties else costs
        plan, units = exact_plan(costs), costs.repeat(r, axis=0).repeat(n, axis=1)
        assert plan.min() >= 0
        assert plan.sum(axis=0) == pytest.approx(np.ones(r))
        assert plan.sum(axis=1) == pytest.approx(np.full(n, r / n))
        least = units[optimize.linear_sum_assignment(units)].sum() / n
        assert (plan * costs).sum() == pytest.approx(least, abs=1e-9)


@pytest.mark.parametrize("noise", [1e-12, 1e-11])
def test_nodes_that_differ_only_by_rounding_get_an_exact_plan(noise):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        costs = rng.normal(size=(6, 8)).repeat(8, axis=0) + noise * rng.normal(size=(48, 8))
        units = costs.repeat(6, axis=1)
        least = units[optimize.linear_sum_assignment(units)].sum() / 6
        assert (exact_plan(costs) * costs).sum() == pytest.approx(least, abs=1e-9)


def test_with_as_many_points_as_nodes_the_length_is_the_wasserstein_distance():
    bag, points = np.random.default_rng(0).normal(size=(2, 8, 3))
    costs = spatial.distance.cdist(bag, points, "sqeuclidean")
    distance = np.sqrt(costs[optimize.linear_sum_assignment(costs)].mean())
    assert np.linalg.norm(linear_transport([bag], references=points)) == pytest.approx(distance)


@pytest.mark.parametrize(("smoothing", "outlier"), [(0.5, 0), (0.1, 0), (0.01, 1000)])
def test_sinkhorn_matches_the_textbook_iteration(smoothing, outlier):
    rng = np.random.default_rng(1)
    bag, points = rng.normal(size=(20, 3)), rng.normal(size=(3, 3))
    bag[0] += outlier
    costs = spatial.distance.cdist(bag, points, "sqeuclidean")
    spread = (costs - costs.mean(axis=0) - costs.mean(axis=1)[:, None]).std()
    log_plan = -costs / (smoothing * spread)
    for _ in range(1500):
        log_plan = special.log_softmax(special.log_softmax(log_plan, axis=1), axis=0)
    expected = np.exp(log_plan).T @ bag
    assert images(bag, points, smoothing=smoothing) == pytest.approx(expected, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("smoothing", [0, 0.1])
def test_order_is_irrelevant_and_a_shift_is_its_own_distance(smoothing):
    rng = np.random.default_rng(2)
    bag = rng.normal(size=(23, 2))
    bags = [bag, rng.permutation(bag), bag + np.array([3, 4])]
    for dim in (None, 2):
        vectors = linear_transport(bags, smoothing=smoothing, dim=dim, seed=1)
        assert spatial.distance.pdist(vectors) == pytest.approx([0, 5, 5], abs=1e-6)
    found = images(bag, rng.normal(size=(6, 2)), smoothing=smoothing)
    assert found.mean(axis=0) == pytest.approx(bag.mean(axis=0), abs=1e-5)


def test_the_approximation_is_the_root_of_the_means_gram_matrix():
    rng = np.random.default_rng(3)
    bags = {name: rng.normal(size=(size, 3)) for size, name in enumerate("zyxwvu", 2)}
    frame = pd.concat({name: pd.DataFrame(bag) for name, bag in bags.items()})
    frame["repeat"] = frame[0]
    vectors = approximate_wasserstein(frame.sample(frac=1, random_state=0)).loc[list(bags)]
    means = frame.groupby(level=0, sort=False).mean().to_numpy()
    gram = vectors.to_numpy() @ vectors.to_numpy().T
    assert vectors.shape == (6, 3)
    assert gram @ gram == pytest.approx(means @ means.T)


@pytest.mark.parametrize("method", [approximate_wasserstein, linear_transport])
@pytest.mark.parametrize("bags", [[], 3, [[[1]], [[1, 2]]], [[[np.nan]]], [np.eye(2)[:0]]])
def test_what_are_no_bags_is_refused(method, bags):
    with pytest.raises(mnc.InputError, match="node_features"):
        method(bags)


def test_a_huge_bag_is_sent_to_sinkhorn():
    bags = [np.random.default_rng(0).normal(size=(20_000, 2))]
    with pytest.raises(mnc.InputError, match="smoothing"):
        linear_transport(bags, seed=1)
    assert linear_transport(bags, smoothing=0.1, seed=1).shape == (1, 16)
