import functools
import os
import signal
import subprocess
import sys
import textwrap

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest

import mnc
from mnc.core.fingerprints import fingerprint
from mnc.core.notices import collect_notices, notice

GRID = {"n": [10, 20, 30]}


def varied(n, seed):
    """Log each call, and stop where the environment says."""
    os.environ["CALLS"] += "."
    if len(os.environ["CALLS"]) == int(os.environ["STOP_AT"]):
        raise KeyboardInterrupt
    rng = np.random.default_rng(seed)
    notice(f"n is {n}")
    return {
        "edges": ig.Graph.Erdos_Renyi(n, p=0.5).ecount(),
        "single": rng.random(dtype=np.float32),
        "double": rng.random(),
        "curve": rng.integers(9, size=(2, 2), dtype=np.int16),
        "odd": [None, float("inf"), (True, "é\n"), 2**70],
        "missing": float("nan"),
        3: "a name that is a number",
    }


@pytest.fixture
def sweep(tmp_path, monkeypatch):
    def run(stop_at=0, function=varied, grid=GRID, **options):
        monkeypatch.setenv("CALLS", "")
        monkeypatch.setenv("STOP_AT", str(stop_at))
        settings = {"repeats": 2, "seed": 1, "jobs": 1, "checkpoint": run.file, **options}
        return mnc.sweep(function, grid, **settings)

    run.file = tmp_path / "runs.jsonl"
    return run


def test_a_resumed_sweep_does_only_the_rest_and_equals_a_whole_one(sweep):
    with pytest.raises(KeyboardInterrupt):
        sweep(stop_at=5)
    with collect_notices() as said:
        resumed = sweep()
    assert len(os.environ["CALLS"]) == 2
    assert said == ["Took 4 finished runs from runs.jsonl.", "n is 10", "n is 20", "n is 30"]
    pd.testing.assert_frame_equal(resumed, sweep(checkpoint=None), check_exact=True)
    assert resumed["curve"][0].dtype == np.int16


def test_an_unseeded_sweep_resumes_with_its_own_seeds(sweep):
    first = sweep(seed=None)
    pd.testing.assert_frame_equal(first, sweep(seed=None))
    sweep.file.write_bytes(sweep.file.read_bytes()[:-20])  # as a crash leaves it
    for calls in (1, 0):
        pd.testing.assert_frame_equal(first, sweep(seed=None))
        assert len(os.environ["CALLS"]) == calls


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 2}, "another grid, repeats or seed"),
        ({"repeats": 3}, "another grid"),
        ({"grid": {"n": [10, 20, 31]}}, "another grid"),
        ({"grid": {"n": [10, 20, 31]}, "allow_changes": True}, "another grid"),
        ({"function": lambda n, seed: n}, "allow_changes=True"),
    ],
)
def test_runs_of_another_experiment_are_never_mixed_in(sweep, change, words):
    sweep()
    before = sweep.file.read_bytes()
    with pytest.raises(mnc.InputError, match=words):
        sweep(**change)
    assert sweep.file.read_bytes() == before


def test_a_repaired_function_can_carry_on(sweep):
    with pytest.raises(ZeroDivisionError):
        sweep(function=lambda n, seed: 20 // (30 - n))
    table = sweep(function=lambda n, seed: -1, allow_changes=True)
    assert table["value"].tolist() == [1, 1, 2, 2, -1, -1]


def test_bad_checkpoints_are_refused_and_left_alone(sweep, tmp_path):
    for content, words in [("a,b\n1,2", "not a sweep"), ('{"mnc_sweep": 2}', "newer mnc")]:
        sweep.file.write_text(content)
        with pytest.raises(mnc.InputError, match=words):
            sweep()
        assert sweep.file.read_text() == content
    for place, words in [(tmp_path, "Cannot write"), (True, "file's name")]:
        with pytest.raises(mnc.InputError, match=words):
            sweep(checkpoint=place)
    with pytest.raises(mnc.InputError, match="'g' holds a Graph"):
        sweep(function=lambda n, seed: {"g": ig.Graph(n)}, checkpoint=tmp_path / "other")


def test_format_1_stays_readable(sweep):
    sweep.file.write_text(
        '{"mnc_sweep": 1, "runs": "d9b249c362a57821", "function": "", "seed": 1}\n'
        '{"run": 1, "values": [["value", {"numpy": 7, "dtype": "<i8", "shape": []}]], '
        '"notices": []}'
    )
    table = sweep(function=lambda n, seed: 0, allow_changes=True)
    assert table["value"].tolist() == [0, 7, 0, 0, 0, 0]


def test_a_fingerprint_follows_what_a_function_reads():
    def digest(source="def f(seed): return [helper(x) for x in data]", **variables):
        names = {"data": [1, 2], "SCALE": 2, **variables}
        exec(f"def helper(x): return x * SCALE\n{source}", names)
        return fingerprint(names["f"])

    assert digest() == digest(unused=5, x=1)
    assert digest() == digest("def f(seed):\n    # why\n    return [helper(x) for x in data]")
    weighted = ig.Graph.Ring(4)
    weighted.es["weight"] = 2
    data = [[[1], 2], np.zeros(3), np.ones(3), pd.Series([1]), pd.Series([2]), {1}, {1: 2}]
    data += [ig.Graph.Ring(4), ig.Graph.Star(4), weighted, nx.path_graph(3), nx.cycle_graph(3)]
    data += [mnc.Hypergraph([[1, 2]]), mnc.Hypergraph([[1, 2]], weights=[3])]
    data += [functools.partial(varied, 1), functools.partial(varied, 2)]
    others = [digest(SCALE=3), digest("def f(seed): return f(seed)"), digest()]
    others += [digest(data=value) for value in data]
    assert len(set(others)) == len(others)


@pytest.mark.slow
def test_a_killed_process_resumes_in_a_new_one(tmp_path):
    script = textwrap.dedent("""
        import os, signal, sys
        import mnc
        LETTERS = {"a", "b", "c"}
        def run(k, seed):
            if k == int(os.environ["DIE_AT"]):
                os.kill(os.getpid(), signal.SIGTERM)
            print(k, end=" ", flush=True)
            return k * len(LETTERS)
        print(mnc.sweep(run, {"k": range(5)}, jobs=1, checkpoint="runs.jsonl")["value"].sum())
    """)

    def start(die_at):
        environment = {**os.environ, "DIE_AT": die_at, "PYTHONHASHSEED": die_at}
        command = [sys.executable, "-c", script]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert start("3").returncode == -signal.SIGTERM
    assert start("9").stdout.split() == ["3", "4", "30"]
