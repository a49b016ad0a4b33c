"""With no noise, no edge runs between communities, and the degrees are still exact."""

import pytest

from mnc import models
from mnc.core.notices import collect_notices


def between(g):
    overlapping = "communities" in g.vs.attributes()
    parts = (
        [set(c) for c in g.vs["communities"]] if overlapping else [{c} for c in g.vs["community"]]
    )
    return sum(not parts[u] & parts[v] for u, v in g.get_edgelist())


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("model", "noise", "options"),
    [
        (models.abcd, "xi", {}),
        (models.abcd, "mu", {"local": True}),
        (models.lfr, "mu", {}),
        (models.overlapping_abcd, "xi", {"eta": 1}),
        (models.overlapping_abcd, "xi", {"eta": 3}),
    ],
)
def test_communities_are_separate(model, noise, options, seed):
    with collect_notices() as notices:
        g = model(1000, **{noise: 0}, **options, seed=seed)
    assert (between(g), g.is_simple(), notices) == (0, True, [])
    assert g.degree() == model(1000, **{noise: 0.2}, **options, seed=seed).degree()


def test_an_edge_that_parity_forces_is_reported():
    with collect_notices() as notices:
        g = models.abcd(degrees=[3] * 402, sizes=[201, 201], xi=0, seed=1)
    assert between(g) == 1
    assert "(1) run between communities" in notices[0]


@pytest.mark.parametrize("seed", range(4))
def test_strict_hyperedges_stay_in_their_community(seed):
    h = models.h_abcd(600, xi=0, purity="strict", q={2: 0.3, 3: 0.3, 5: 0.4}, seed=seed)
    community = dict(zip(h.nodes, h.vs["community"], strict=True))
    assert {len({community[v] for v in edge}) for edge in h.edges} == {1}
