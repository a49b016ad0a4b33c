"""The growth curves of Figure 10.7, measured with plain igraph loops."""

import numpy as np
import pytest

from mnc import models, robustness

ADDED = [25, 50, 75, 100, 150, 200, 300, 400]


@pytest.mark.parametrize(
    ("q", "expected"),
    [
        (0, [0.032, 0.088, 0.238, 0.442, 0.675, 0.789, 0.896, 0.942]),
        (1, [0.076, 0.205, 0.321, 0.413, 0.548, 0.639, 0.752, 0.82]),
    ],
)
def test_growth_of_the_simplicial_model_of_the_school(real, q, expected):
    h, rng = real("contacts-primary"), np.random.default_rng(1)
    drawn = (models.simplicial_chung_lu(h, q=q, connected=True, seed=rng) for _ in range(60))
    curves = [robustness.growth(x, edges=400, runs=10, seed=rng)[ADDED] for x in drawn]
    assert np.mean(curves, axis=0) == pytest.approx(expected, abs=0.03)
