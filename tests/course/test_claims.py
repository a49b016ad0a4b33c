import math

import pytest

import mnc
from mnc.course import approx


def test_approx_prints_its_number_after_the_sign():
    assert f"{approx(0.5, 0, 1):.0%} {approx(3, 3, 3)}" == "≈ 50% ≈ 3"
    assert str(approx(3, 0, 5)) == "≈ 3"


@pytest.mark.parametrize("value", [-0.1, 1.1, math.nan])
def test_approx_asserts_its_range_of_the_lessons_data_alone(value):
    karate = mnc.datasets.load("karate")
    for options in [{}, {"about": karate}, {"about": karate, "named": "Karate club"}]:
        with pytest.raises(AssertionError, match="from 0 to 1"):
            approx(value, 0, 1, **options)
    approx(value, 0, 1, about=karate, named="Another graph")
    approx(value, 0, 1, about={"stand_in": True})
