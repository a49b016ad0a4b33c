from collections import Counter
from itertools import pairwise

import igraph as ig
import pytest
from scipy.stats import chisquare

import mnc

KARATE = ig.Graph.Famous("Zachary")


def steps_after(walks, last, node):
    triples = (zip(walk, walk[1:], walk[2:], strict=False) for walk in walks)
    return Counter(x for walk in triples for t, v, x in walk if (t, v) == (last, node))


def assert_in_proportion(counts, odds):
    assert set(counts) <= set(odds)
    scale = counts.total() / sum(odds.values())
    odds = {x: share for x, share in odds.items() if share * scale > 1e-3}
    assert counts.total() > 500
    assert (
        chisquare([counts[x] for x in odds], [v * scale for v in odds.values()], sum_check=False)[1]
        > 1e-3
    )


def test_steps_on_karate_have_the_odds_worked_out_by_hand():
    walks = mnc.embeddings.random_walks(
        KARATE, p=0.5, q=2, start=1, walks=20_000, walk_length=3, seed=1
    )
    odds = dict(
        zip([0, 1, 3, 7, 8, 9, 13, 27, 28, 32], [2, 4, 2, 2, 1, 1, 2, 1, 1, 1], strict=True)
    )
    assert_in_proportion(steps_after(walks, 1, 2), odds)


@pytest.mark.parametrize(
    ("p", "q"), [(1, 1), (4, 0.25), (0.2, 1), (1e9, 1e9), (1e9, 30), (3, 1e-9)]
)
def test_weighted_steps_follow_the_formula_even_when_proposals_are_all_rejected(p, q):
    g = KARATE.copy()
    g.es["w"] = [1 + i % 5 for i in range(g.ecount())]
    walks = mnc.embeddings.random_walks(
        g, p=p, q=q, start=1, walks=20_000, walk_length=3, weight="w", seed=2
    )
    weight = g.get_adjacency(attribute="w")
    assert_in_proportion(
        Counter(walk[1] for walk in walks), {x: weight[1][x] for x in g.neighbors(1)}
    )
    bias = {x: 1 / p if x == 1 else 1 if g.are_adjacent(1, x) else 1 / q for x in g.neighbors(2)}
    assert_in_proportion(steps_after(walks, 1, 2), {x: weight[2][x] * bias[x] for x in bias})


def test_walks_follow_arcs_and_stop_at_a_dead_end():
    g = ig.Graph.Formula("a -> b -> c -> a, c -> d, e")
    walks = mnc.embeddings.random_walks(g, q=0.5, walks=30, walk_length=6, seed=1)
    assert Counter(walk[0] for walk in walks) == dict.fromkeys("abcde", 30)
    assert all(g.are_adjacent(u, v) for walk in walks for u, v in pairwise(walk))
    assert all(len(walk) == 6 or walk[-1] in "de" for walk in walks)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"p": 0}, "p must be"), ({"walks": 10**8}, "limit"), ({"start": 99}, "no node 99")],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(mnc.InputError, match=message):
        mnc.embeddings.random_walks(KARATE, **options)
