import os

import joblib
import numpy as np
import pandas as pd
import pytest

import mnc

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow


@pytest.fixture
def cluster():
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, processes=True, **options) as workers,
        distributed.Client(workers),
    ):
        yield


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(cluster, tmp_path):
    here, killed = os.getpid(), tmp_path / "killed"

    def run(n, weights, seed):  # local, so that workers get it by value
        import signal

        import igraph as ig

        if n == 40 and os.getpid() != here and not killed.exists():
            killed.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        noise = np.random.default_rng(seed).choice(weights)
        return {
            "edges": ig.Graph.Erdos_Renyi(n, p=0.3).ecount(),
            "noise": noise,
            "pid": os.getpid(),
        }

    plan = {"grid": {"n": range(10, 70, 10), "weights": [np.arange(5000)]}, "repeats": 5, "seed": 3}
    with joblib.parallel_config(backend="dask"):
        remote = mnc.sweep(run, **plan, checkpoint=tmp_path / "runs.jsonl")
    local = mnc.sweep(run, **plan, jobs=1)
    pd.testing.assert_frame_equal(remote.drop(columns="pid"), local.drop(columns="pid"))
    assert int(killed.read_text()) != here
    assert here not in set(remote["pid"])
    pd.testing.assert_frame_equal(
        remote, mnc.sweep(run, **plan, checkpoint=tmp_path / "runs.jsonl")
    )

    with joblib.parallel_config(backend="dask"), pytest.raises(ZeroDivisionError, match="'k': 0"):
        mnc.sweep(lambda k, seed: 1 / k, {"k": [1, 0]})
