"""Runs an experiment over a grid of parameters."""

import dataclasses
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from time import perf_counter
from typing import Any

import joblib
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.errors import InputError
from mnc.core.notices import collect_notices, notice, progress
from mnc.core.seeds import Seed, distinct_seeds, seeded

MAX_RUNS = 10_000_000
# Starting workers takes about two seconds, which a shorter sweep would never win back.
WORTH_WORKERS_SECONDS = 5.0

Point = dict[str, Any]
Outcome = tuple[dict[str, Any], list[str]]


def sweep(
    function: Callable[..., Any],
    grid: Mapping[str, Any] | Iterable[Mapping[str, Any]],
    *,
    repeats: int = 1,
    seed: Seed = None,
    jobs: int | None = None,
) -> pd.DataFrame:
    """Repeat an experiment at every point of a grid, as in section 2.3.

    Each run calls ``function(**point, seed=...)`` with an int seed of its own. igraph's
    generator is seeded with it too, so the results are the same for any number of workers.

    Parameters
    ----------
    function
        Returns a number, or named values (a dict, Series, named tuple or dataclass).
    grid
        Maps each parameter to its values; every combination is run. A list of dicts, or a
        DataFrame, gives the points one by one.
    repeats
        Runs per point.
    seed
        An int or a NumPy Generator.
    jobs
        Worker processes; -1 is one per core. By default a short sweep stays in this process
        and a long one uses every core.

    Returns
    -------
    pandas.DataFrame
        A row per run: the grid's columns, then the function's (``value`` for a lone number).

    Examples
    --------
    >>> def components(n, m, seed):
    ...     return {"components": len(ig.Graph.Erdos_Renyi(n, m=m).connected_components())}
    >>> mnc.sweep(components, {"n": [5], "m": [0, 10]}, repeats=2, seed=1)
       n   m  components
    0  5   0           5
    1  5   0           5
    2  5  10           1
    3  5  10           1
    """
    if not callable(function):
        raise InputError(
            "sweep takes the function itself: write sweep(f, ...), not sweep(f(), ...)."
        )
    repeats = integer("repeats", repeats, at_least=1)
    if jobs not in (None, -1):
        jobs = integer("jobs", jobs, at_least=1)
    points = [point for point in _points(grid, repeats) for _ in range(repeats)]
    runs = list(zip(points, distinct_seeds(seed, len(points)), strict=True))
    outcomes = list(progress(_outcomes(function, runs, jobs), "sweep", total=len(runs)))
    for text in dict.fromkeys(text for _, texts in outcomes for text in texts):
        notice(text)
    return pd.DataFrame([row for row, _ in outcomes])


def _points(grid: Any, repeats: int) -> list[Point]:
    if isinstance(grid, Mapping):
        axes = [list(v) if pd.api.types.is_list_like(v) else [v] for v in grid.values()]
        count = math.prod(map(len, axes))
        points = (dict(zip(grid, values, strict=True)) for values in itertools.product(*axes))
    else:
        rows = grid.to_dict("records") if isinstance(grid, pd.DataFrame) else grid
        listed = list(rows) if isinstance(rows, Iterable) else []
        count = len(listed) if all(isinstance(point, Mapping) for point in listed) else 0
        points = (dict(point) for point in listed)
    if count == 0:
        raise InputError("grid must give each parameter some values, as in {'n': [100, 1000]}.")
    if count * repeats > MAX_RUNS:
        raise InputError(f"A sweep has at most {MAX_RUNS:,} runs. Use fewer points or repeats.")
    chosen = list(points)
    if any("seed" in point for point in chosen):
        raise InputError("sweep draws each run's seed. Leave it out of the grid and use repeats=.")
    return chosen


def _outcomes(
    function: Callable[..., Any], runs: list[tuple[Point, int]], jobs: int | None
) -> Iterator[Outcome]:
    done, start = 0, perf_counter()
    while jobs is None and done < len(runs):
        yield _run(function, *runs[done])
        done += 1
        elapsed = perf_counter() - start
        if elapsed > 0.5 and elapsed / done * (len(runs) - done) > WORTH_WORKERS_SECONDS:
            jobs = -1
    if done < len(runs):
        parallel = joblib.Parallel(n_jobs=jobs, return_as="generator")
        yield from parallel(joblib.delayed(_run)(function, *run) for run in runs[done:])


def _run(function: Callable[..., Any], point: Point, seed: int) -> Outcome:
    try:
        with collect_notices() as texts, seeded(seed):
            values = _named(function(**point, seed=seed))
    except Exception as error:
        error.add_note(f"Raised in the sweep's run with {point} and seed={seed}.")
        raise
    for name in values.keys() & point.keys():
        if values[name] is not point[name] and values[name] != point[name]:
            raise InputError(f"{name!r} is both a parameter and a result. Rename the result.")
    return {**point, **values}, texts


def _named(result: Any) -> dict[str, Any]:
    if isinstance(result, Mapping | pd.Series):
        return dict(result.items())
    if dataclasses.is_dataclass(result):
        return {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
    return result._asdict() if hasattr(result, "_asdict") else {"value": result}
