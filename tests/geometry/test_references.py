"""Points of the paper's Figure 2, from a separate computation on the same files."""

import pytest

from mnc import geometry

COLUMNS = ["nodes", "edges", "triangles", "clustering", "weighted_triangles", "baseline"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cond-mat-1999", [16726, 47594, 68040, 0.620363, 158.647003, 0.095001]),
        ("caida-2007-09", [8020, 18203, 21278, 0.271041, 0.589485, 0.079003]),
        ("gnutella-08", [6301, 20777, 2383, 0.010868, 0.312354, 0.101765]),
    ],
)
def test_one_snapshot_of_each_series(real, name, expected):
    found = geometry.triangle_statistics(real(name))
    assert list(found[COLUMNS]) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "share", "expected"),
    [
        ("bitcoin-otc", 0.4, [2637, 8260, 6748, 0.139742, 0.771650, 0.098916]),
        ("bitcoin-alpha", 1.0, [3783, 14124, 22153, 0.176629, 0.944763, 0.108273]),
        ("college-messages", 0.2, [792, 3468, 1722, 0.091301, 0.234821, 0.115844]),
    ],
)
def test_snapshots_cut_by_time(real, name, share, expected):
    found = geometry.snapshots(real(name), time="time").loc[share]
    assert list(found[COLUMNS]) == pytest.approx(expected, abs=1e-6)
