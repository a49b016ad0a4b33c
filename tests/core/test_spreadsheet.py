import itertools

import pytest

from mnc.core.spreadsheet import as_text, from_text


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1+2", "@ann", " =A1", "\t1", "\r1", "＝1", "-"])
def test_a_formula_is_guarded(cell):
    assert as_text(cell) == "'" + cell


@pytest.mark.parametrize("cell", ["", "Ann", "a=b", "-2.5", "007", "'s-Hertogenbosch"])
def test_other_text_is_left_alone(cell):
    assert as_text(cell) == cell == from_text(cell)


def test_every_short_cell_comes_back():
    for length in range(5):
        for cell in map("".join, itertools.product("'=- 1a\n", repeat=length)):
            assert from_text(as_text(cell)) == cell
