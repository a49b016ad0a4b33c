import random

import igraph as ig
import numpy as np
import pandas as pd
import pytest

import mnc
from mnc.core import sweeps
from mnc.core.notices import collect_notices, notice


def experiment():
    def run(n, p, seed):  # local, so that workers get it by value
        import igraph as ig
        import numpy as np

        edges = ig.Graph.Erdos_Renyi(n, p=p).ecount()
        return {"edges": edges, "noise": np.random.default_rng(seed).random()}

    return run


def test_results_are_the_same_for_any_number_of_workers(monkeypatch):
    def run(jobs):
        return mnc.sweep(
            experiment(), {"n": [30, 60], "p": [0.1, 0.5]}, repeats=3, seed=7, jobs=jobs
        )

    state, alone = random.getstate(), run(1)
    assert random.getstate() == state
    assert list(alone.columns) == ["n", "p", "edges", "noise"]
    assert alone["noise"].nunique() == 12
    pd.testing.assert_frame_equal(alone, run(2))
    pd.testing.assert_frame_equal(alone, run(None))
    # A slow clock makes the default hand over to workers midway.
    monkeypatch.setattr(sweeps, "perf_counter", iter(range(1000)).__next__)
    pd.testing.assert_frame_equal(alone, run(None))


def test_grids_and_results_take_several_forms():
    points = [{"n": 3}, {"n": 4}]
    for grid in (points, pd.DataFrame(points), {"n": np.array([3, 4])}):
        assert mnc.sweep(lambda n, seed: 2 * n, grid)["value"].tolist() == [6, 8]
    assert mnc.sweep(lambda name, seed: len(name), {"name": "abc"})["value"].tolist() == [3]
    table = mnc.sweep(lambda n, seed: mnc.structure.summary(ig.Graph.Ring(n)), {"n": [6]})
    assert table["diameter"].tolist() == [3]


def test_a_notice_is_given_once():
    with collect_notices() as said:
        mnc.sweep(lambda seed: notice("careful"), {}, repeats=5)
    assert said == ["careful"]


def test_a_failure_names_its_run():
    with pytest.raises(ZeroDivisionError, match="'k': 0"):
        mnc.sweep(lambda k, seed: 1 / k, {"k": [1, 0]})


@pytest.mark.parametrize(
    ("grid", "options", "words"),
    [
        ({"n": []}, {}, "some values"),
        ([1, 2], {}, "some values"),
        ({"seed": [1]}, {}, "repeats="),
        ({"n": [1]}, {"repeats": 0}, "at least 1"),
        ({"n": [1]}, {"jobs": 0}, "at least 1"),
        ({"n": [1]}, {"seed": -1}, "seed must be"),
        ({"n": [1]}, {"repeats": 10**9}, "at most"),
        (dict.fromkeys("abcd", range(1000)), {}, "at most"),
        ({"value": [1]}, {}, "Rename"),
    ],
)
def test_bad_sweeps_are_refused(grid, options, words):
    with pytest.raises(mnc.InputError, match=words):
        mnc.sweep(lambda **_: 5, grid, **options)
