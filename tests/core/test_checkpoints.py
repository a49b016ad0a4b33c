import os
import runpy
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import igraph as ig
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

import mnc
from mnc.core.notices import collect_notices, notice

FORMAT_1 = Path(__file__).parent / "format1"
OLD_SWEEPS = runpy.run_path(str(FORMAT_1 / "experiments.py"))["SWEEPS"]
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
    for content, words in [("a,b\n1,2", "not a sweep"), ('{"mnc_sweep": 3}', "newer mnc")]:
        sweep.file.write_text(content)
        with pytest.raises(mnc.InputError, match=words):
            sweep()
        assert sweep.file.read_text() == content
    for place, words in [
        (tmp_path, "is a folder"),
        (tmp_path / "absent/runs.jsonl", "Cannot write"),
        (True, "file's name"),
    ]:
        with pytest.raises(mnc.InputError, match=words):
            sweep(checkpoint=place)
    with pytest.raises(mnc.InputError, match="'g' holds a Graph"):
        sweep(function=lambda n, seed: {"g": ig.Graph(n)}, checkpoint=tmp_path / "other")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (np.mean, np.median),
        (Path("a.csv"), Path("b.csv")),
        (sparse.eye_array(2), 2 * sparse.eye_array(2)),
        (Ridge(alpha=1), Ridge(alpha=2)),
    ],
)
def test_old_values_never_come_back_under_new_labels(sweep, first, second):
    def label(n, seed):
        return 0

    def reading(thing):
        return lambda n, seed: str(thing)

    for _ in range(2):
        sweep(function=label, grid={"n": [first]})
    with pytest.raises(mnc.InputError, match="another grid"):
        sweep(function=label, grid={"n": [second]}, allow_changes=True)
    sweep.file.unlink()
    sweep(function=reading(first))
    with pytest.raises(mnc.InputError, match="has changed"):
        sweep(function=reading(second))


def test_what_cannot_be_compared_needs_the_users_word(sweep):
    options = {"function": lambda n, seed: next(n), "repeats": 1}
    sweep(grid=[{"n": (x for x in [1])}], **options)
    with pytest.raises(mnc.InputError, match=r"inside a generator.*allow_changes=True"):
        sweep(grid=[{"n": (x for x in [2])}], **options)
    assert sweep(grid=[{"n": (x for x in [2])}], allow_changes=True, **options)["value"][0] == 1


def test_after_a_change_the_file_belongs_to_the_new_function(sweep):
    with pytest.raises(KeyboardInterrupt):
        sweep(stop_at=3)
    mixed = sweep(function=lambda n, seed: -1, allow_changes=True)
    pd.testing.assert_frame_equal(mixed, sweep(function=lambda n, seed: -1))
    with pytest.raises(mnc.InputError, match="has changed"):
        sweep()


def test_a_second_sweep_is_kept_out_of_a_file_in_use(sweep, tmp_path):
    (tmp_path / "link").symlink_to(sweep.file)

    def intruding(n, seed):
        for name in (sweep.file, tmp_path / "link"):
            with pytest.raises(mnc.InputError, match="Another sweep is using"):
                sweep(function=lambda n, seed: -1, checkpoint=name)
        return n

    assert sweep(function=intruding)["value"].tolist() == [10, 10, 20, 20, 30, 30]
    assert "-1" not in sweep.file.read_text()


def test_no_run_is_added_to_a_file_that_another_has_replaced(sweep, tmp_path):
    sweep(checkpoint=tmp_path / "other")
    with pytest.raises(mnc.InputError, match="replaced while"):
        sweep(function=lambda n, seed: str(shutil.copy(tmp_path / "other", sweep.file)))
    assert sweep.file.read_bytes() == (tmp_path / "other").read_bytes()


@pytest.mark.parametrize("name", OLD_SWEEPS)
def test_a_released_checkpoint_opens_with_its_runs(sweep, name):
    function, grid = OLD_SWEEPS[name]
    old = shutil.copy(FORMAT_1 / f"{name}.jsonl", sweep.file).read_bytes()
    with pytest.raises(mnc.InputError, match="another grid"):
        sweep(function=function, grid=grid, seed=2, allow_changes=True)
    # Format 1 could not tell np.mean from np.median, and another Python has other bytecode.
    must_ask = name == "functions" or sys.version_info[:2] != (3, 11)
    if must_ask:
        with pytest.raises(mnc.InputError, match="allow_changes=True"):
            sweep(function=function, grid=grid)
    assert sweep.file.read_bytes() == old
    with collect_notices() as said:
        resumed = sweep(function=function, grid=grid, allow_changes=must_ask)
    assert said == ["Took 4 finished runs from runs.jsonl."]
    assert sweep.file.read_bytes().splitlines()[1:5] == old.splitlines()[1:]
    for again in (sweep.file, None):
        whole = sweep(function=function, grid=grid, checkpoint=again)
        pd.testing.assert_frame_equal(resumed, whole, check_exact=True)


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
