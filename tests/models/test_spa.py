import math

import numpy as np
import pytest

import mnc


def arcs_by_definition(g, a1, a2, dimension, norm):
    """Yield (arc, whether it is present) for every landing inside a sphere of influence."""
    points = np.transpose([g.vs[name] for name in "xyzw"[:dimension]])
    present, in_degrees = set(g.get_edgelist()), np.zeros(len(points))
    for t in range(1, len(points)):
        gaps = np.abs(points[:t] - points[t])
        gaps = np.minimum(gaps, 1 - gaps)
        if norm == "maximum":
            volumes = (2 * gaps.max(axis=1)) ** dimension
        else:
            unit = [2, math.pi, 4 * math.pi / 3, math.pi**2 / 2][dimension - 1]
            volumes = unit * np.linalg.norm(gaps, axis=1) ** dimension
        for u in np.flatnonzero(volumes < np.minimum(1, (a1 * in_degrees[:t] + a2) / t)):
            in_degrees[u] += (t, u) in present
            yield (t, u), (t, u) in present


@pytest.mark.parametrize("norm", ["euclidean", "maximum"])
@pytest.mark.parametrize("dimension", [1, 2, 3, 4])
def test_with_p_1_the_arcs_are_those_of_the_definition(dimension, norm):
    g = mnc.models.spa(700, p=1, a1=0.8, a2=1.5, dimension=dimension, norm=norm, seed=dimension)
    assert g.get_edgelist() == [arc for arc, _ in arcs_by_definition(g, 0.8, 1.5, dimension, norm)]


@pytest.mark.parametrize(("p", "a1"), [(0.3, 3), (2 / 3, 1), (0.5, 0)])
def test_a_share_p_of_the_landings_in_a_sphere_become_arcs(p, a1):
    g = mnc.models.spa(1500, p=p, a1=a1, a2=3, seed=1)
    coins = np.array([linked for _, linked in arcs_by_definition(g, a1, 3, 2, "euclidean")])
    assert coins.sum() == g.ecount()
    assert abs(coins.mean() - p) < 4 * math.sqrt(p * (1 - p) / len(coins))
    assert abs(np.corrcoef(coins[1:], coins[:-1])[0, 1]) < 4 / math.sqrt(len(coins))


def test_a_large_graph_nears_the_limits_and_starts_as_the_small_one():
    large, small = (mnc.models.spa(n, p=0.5, a1=0.8, a2=2, seed=1) for n in (50_000, 300))
    assert large.get_edgelist()[: small.ecount()] == small.get_edgelist()
    assert large.is_simple()
    assert large.ecount() / 50_000 == pytest.approx(0.5 * 2 / (1 - 0.4), rel=0.03)
    # Aiello et al.: a share 1 / (1 + pA₂) of the nodes has in-degree 0.
    assert large.indegree().count(0) / 50_000 == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("n", "p"), [(0, 0.5), (1, 0.5), (100, 0)])
def test_graphs_with_no_arcs(n, p):
    g = mnc.models.spa(n, p=p, a1=1, a2=1)
    assert (g.vcount(), g.ecount(), g.is_directed()) == (n, 0, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"a1": 1.25}, "below 1.25"),
        ({"a2": 0}, "a2"),
        ({"p": 2}, "p must"),
        ({"dimension": 5}, "dimension"),
        ({"norm": "l1"}, "norm"),
        ({"n": 10**7, "a2": 100}, "limit"),
    ],
)
def test_impossible_parameters_are_refused(options, words):
    with pytest.raises(mnc.InputError, match=words):
        mnc.models.spa(**{"n": 100, "p": 0.8, "a1": 1, "a2": 2, **options})
