"""Runs in which one growing graph serves every value of a parameter."""

from collections.abc import Callable
from typing import Any

import joblib
import numpy as np
import pandas as pd

from mnc.core import arguments
from mnc.core.errors import InputError
from mnc.core.notices import progress
from mnc.core.seeds import Seed, distinct_seeds, generator

MAX_RUNS = 1_000_000
# Handing a thread less work than this takes as long as doing it.
NODES_PER_BATCH = 100_000


def coupled_runs(
    run: Callable[[np.ndarray, np.random.Generator], np.ndarray],
    n: int,
    parameter: str,
    values: Any,
    runs: int,
    seed: Seed,
) -> pd.DataFrame:
    """Tabulate `run`, which follows one growing graph through the sorted values of a parameter."""
    values = arguments.non_negative(parameter, np.atleast_1d(values))
    if len(values) == 0:
        raise InputError(f"{parameter} is empty. Give at least one value.")
    seeds = distinct_seeds(seed, arguments.integer("runs", runs, at_least=1, at_most=MAX_RUNS))
    ascending, position = np.unique(values, return_inverse=True)
    # Kernels release the interpreter's lock, so threads use every core at no cost to start.
    batch = max(1, min(NODES_PER_BATCH // n, len(seeds) // 16))
    parallel = joblib.Parallel(-1, backend="threading", return_as="generator", batch_size=batch)
    rows = parallel(joblib.delayed(run)(ascending, generator(one)) for one in seeds)
    table = np.array(list(progress(rows, "runs", total=len(seeds))))[:, position]
    return pd.DataFrame(table, columns=pd.Index(values, name=parameter)).rename_axis("run")
