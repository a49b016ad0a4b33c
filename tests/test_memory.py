"""Peak memory is measured for the job alone, and explorers give theirs back."""

import gc
import runpy
import sys
import weakref
from pathlib import Path

import ipywidgets
import pytest

import mnc

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs the resource module")
WHOLE_GITHUB = """
import mnc
g = mnc.datasets.load("github")
mnc.embeddings.hope(g, dim=8, measure="adamic_adar")
mnc.embeddings.node2vec(g, walks=1, walk_length=20, seed=1)
x = mnc.embeddings.laplacian_eigenmaps(g, dim=2)
mnc.embeddings.divergence(g, x, "ml", seed=1)
"""


def peak_bytes(code):
    names = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks/peak_memory.py"))
    return names["measure_python"](code).peak_bytes


def test_a_peak_is_the_jobs_and_not_the_callers():
    ballast = b"x" * 300_000_000
    assert 100_000_000 < peak_bytes("b'x' * 100_000_000") < len(ballast) / 2


def test_nothing_but_its_open_widgets_keeps_an_explorer_alive():
    explorer = weakref.ref(mnc.explore.giant_component())
    ipywidgets.Widget.close_all()  # as conftest.py does after every test
    gc.collect()
    assert explorer() is None


@pytest.mark.slow
def test_the_whole_github_graph_needs_no_table_of_all_pairs(real):
    real("github")
    assert peak_bytes(WHOLE_GITHUB) < 2 * 10**9
