"""Right answers to chapter 13 that are not the worked ones."""

import collections
import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from mnc.course import check


def shares_of_the_nodes_in_triangles(g):
    shares = collections.Counter()
    for corners in g.list_triangles():
        shares.update(dict.fromkeys(corners, 1 / math.prod(g.degree(corners)) / 3))
    return shares


@pytest.mark.parametrize(
    ("part", "answer"),
    [
        ("13.1a", shares_of_the_nodes_in_triangles),
        ("13.1a", lambda g: pd.Series(shares_of_the_nodes_in_triangles(g))),
        ("13.2a", lambda k, c: Fraction(math.comb(k, 3), k * (k - 1 + c) ** 3)),
        ("13.3a", lambda w, null: np.mean(np.append(null, w) >= w - 1e-12)),
    ],
)
def test_accepted(part, answer):
    assert check(part, answer)
