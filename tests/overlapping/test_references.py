"""Means that the authors saved for Figure 8.2, which prints none."""

import numpy as np
import pytest

from mnc.book.ch08 import three_methods


@pytest.mark.parametrize(
    ("xi", "eta", "saved"), [(0.1, 1.5, [0.482, 0.274, 0.442]), (0.3, 1.5, [0.399, 0.091, 0.261])]
)
def test_three_methods_on_overlapping_abcd(xi, eta, saved):
    runs = [list(three_methods(xi, eta, seed).values()) for seed in range(8)]
    assert np.mean(runs, axis=0) == pytest.approx(saved, abs=0.06)
