"""Both ways to start a kernel."""

import threading

import pytest

from mnc.course.cells import Cell
from mnc.teaching.grading import Limits, kernel
from mnc.teaching.grading.key import read_key
from mnc.teaching.grading.marking import mark

TESTS = "### BEGIN HIDDEN TESTS\nassert clean\n### END HIDDEN TESTS"
LOOK_THEN_SPOIL = """import gc, os, tempfile, igraph
own_folder = os.path.samefile(tempfile.gettempdir(), "../temp")
clean = gc.isenabled() and own_folder and igraph.Graph and "LEFT" not in os.environ
igraph.Graph, os.environ["LEFT"] = None, "1"
"""


@pytest.mark.slow
@pytest.mark.parametrize("forks", sorted({False, kernel.FORKS}))
def test_a_notebook_leaves_nothing_for_the_next(write, monkeypatch, forks):
    monkeypatch.setattr(kernel, "FORKS", forks)
    key = read_key(write("key.ipynb", "clean = ...", TESTS))
    for _ in range(2):
        marked = mark([Cell("code", LOOK_THEN_SPOIL)], key, Limits(60, 4), threading.Event())
        assert (marked.outcomes["1"].status, marked.notes) == ("correct", [])
