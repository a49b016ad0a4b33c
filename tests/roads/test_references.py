"""The traffic behind Figures 11.5 and 11.6, computed apart from mnc."""

import pytest

from mnc import roads


@pytest.mark.parametrize(
    ("length", "expected"),
    [
        (None, [148224.78, 453410.54, 699567.26, 93573988]),
        ("length", [207057.6, 377018.08, 562434, 119817017]),
    ],
)
def test_quantiles_and_total_in_reno(real, length, expected):
    load = roads.traffic(real("reno"), length=length).nodes
    assert [*load.quantile([0.9, 0.99, 1]), load.sum()] == pytest.approx(expected, abs=0.01)
