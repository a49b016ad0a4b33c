import itertools

import igraph as ig
import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment

import mnc
from mnc.communities import match, modularity, partition_count

BARBELL = ig.Graph.Formula("a-b-c-a, c-d, d-e-f-d")


def test_every_form_of_a_partition_gives_the_same_result():
    g = BARBELL.copy()
    g.vs["side"] = list("LLLRRR")
    shuffled = g.permute_vertices([3, 0, 4, 1, 5, 2])
    forms = [
        "side",
        [7, 7, 7, -1, -1, -1],
        np.array([0.5, 0.5, 0.5, 2, 2, 2]),
        dict(zip("fadbec", "RLRLRL", strict=True)),
        pd.Series([1, 0, 1, 0, 1, 0], index=list("fadbec")),
        pd.Series(pd.Categorical(list("LLLRRR"), categories=list("XRL")), index=list("abcdef")),
        ["x", "x", "x", 1, 1, 1],
        [set("def"), frozenset("abc")],
        ig.VertexClustering.FromAttribute(shuffled, "side"),
    ]
    assert [modularity(g, form) for form in forms] == pytest.approx([5 / 14] * len(forms))


@pytest.mark.parametrize(
    ("partition", "words"),
    [
        ([0, 1], "one value for each of the 6"),
        ([0, 0, 0, 1, None, 1], "no label for node 'e'"),
        ([set("abcd"), set("def")], "'d' in two parts"),
        ([set("abc"), set("de")], "no value for node 'f'"),
        ([[v] for v in "abcdef"], "make each one a set"),
        (np.zeros((6, 2)), "one label to each node"),
        ("club", "names no node attribute"),
    ],
)
def test_a_bad_partition_is_refused_with_the_cause(partition, words):
    with pytest.raises(mnc.InputError, match=words):
        modularity(BARBELL, partition)


@pytest.mark.parametrize("seed", range(8))
def test_match_keeps_the_parts_and_agrees_as_far_as_brute_force(seed):
    rng = np.random.default_rng(seed)
    found, reference = rng.integers(rng.integers(1, 6), size=25), rng.integers(-1, 3, size=25)
    result = match(ig.Graph(25), found, reference).to_numpy()
    assert ((result[:, None] == result) == (found[:, None] == found)).all()
    renamings = itertools.permutations(range(-1, 4))
    assert (result == reference).sum() == max(
        (np.array(names)[found] == reference).sum() for names in renamings
    )


def test_partition_count_against_enumeration():
    for n in range(6):
        labellings = itertools.product(range(n), repeat=n)
        assert partition_count(n) == len({tuple(map(p.index, p)) for p in labellings})
    assert partition_count(20) == 51_724_158_235_372


@pytest.mark.parametrize("seed", range(40))
def test_match_keeps_as_many_nodes_as_the_hungarian_method(seed):
    rng = np.random.default_rng(seed)
    reference = rng.integers(rng.integers(1, 12), size=40)
    parts = np.where(rng.random(40) < rng.random(), reference, rng.integers(15, size=40))
    numbers = mnc.communities.match(ig.Graph(40), parts, reference)
    shared = pd.crosstab(parts, reference).to_numpy()
    assert (numbers == reference).sum() == shared[linear_sum_assignment(-shared)].sum()
    assert pd.factorize(numbers)[0].tolist() == pd.factorize(parts)[0].tolist()


def test_match_takes_a_hundred_thousand_parts():
    nodes = np.arange(100_000)
    numbers = mnc.communities.match(ig.Graph(len(nodes)), nodes, nodes // 4)
    assert numbers.is_unique
    assert (numbers == nodes // 4).sum() == 25_000
