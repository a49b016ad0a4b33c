"""A mean that the authors saved for Figure 5.17, which prints none.

Their Leiden is no reference for ours, which scores higher: about 0.3 for their 0.24 at ξ = 0.7.
"""

import numpy as np
import pytest

from mnc import models
from mnc.communities import compare, detect


def test_ecg_where_the_communities_fade():
    mean, sd = 0.527, 0.074
    shape = {"min_degree": 10, "max_degree": 50, "min_size": 50, "max_size": 100}
    graphs = (models.abcd(1000, **shape, xi=0.7, seed=seed) for seed in range(10))
    scores = [compare(g, "community", detect(g, "ecg", seed=1))["ami"] for g in graphs]
    # Three standard errors of the difference between our mean of 10 and theirs of 30.
    assert np.mean(scores) == pytest.approx(mean, abs=3 * sd * np.sqrt(1 / 10 + 1 / 30))
