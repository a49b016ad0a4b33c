"""Runs an experiment over a grid of parameters."""

import contextlib
import dataclasses
import functools
import itertools
import math
import numbers
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from time import perf_counter
from typing import Any

import joblib
import numpy as np
import pandas as pd

from mnc.core.arguments import integer
from mnc.core.checkpoints import Checkpoint, Outcome, held_checkpoint
from mnc.core.errors import InputError
from mnc.core.fingerprints import fingerprint
from mnc.core.fingerprints_format1 import format1_fingerprint
from mnc.core.notices import collect_notices, notice, plural, progress
from mnc.core.seeds import Seed, distinct_seeds, integer_seed, seeded

MAX_RUNS = 10_000_000
# Starting workers takes about two seconds, which a shorter sweep would never win back.
WORTH_WORKERS_SECONDS = 5.0

Point = dict[str, Any]
Run = tuple[int, Point, int]  # its row, its parameters and its seed


def sweep(
    function: Callable[..., Any],
    grid: Mapping[str, Any] | Iterable[Mapping[str, Any]],
    *,
    repeats: int = 1,
    seed: Seed = None,
    jobs: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    allow_changes: bool = False,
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
        and a long one uses every core. Inside ``with joblib.parallel_config(backend="dask"):``
        the runs go to your Dask cluster.
    checkpoint
        A file that keeps each run as it finishes. The same call, made again, does only the rest.
    allow_changes
        Resume even though the function, or something that it reads, has changed or cannot be
        compared. You vouch that the finished runs still hold.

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
    chosen = _points(grid, repeats)
    points = [point for point in chosen for _ in range(repeats)]
    with contextlib.nullcontext() if checkpoint is None else held_checkpoint(checkpoint) as saved:
        if saved and seed is None:
            seed = saved.header.get("seed", integer_seed(None))
        seeds = distinct_seeds(seed, len(points))
        if saved:
            _begin_or_resume(saved, function, [chosen, np.array(seeds)], seed, allow_changes)
        outcomes = dict(saved.finished) if saved else {}
        runs = [(i, point, seeds[i]) for i, point in enumerate(points) if i not in outcomes]
        for run, outcome in progress(_outcomes(function, runs, jobs), "sweep", total=len(runs)):
            outcomes[run] = outcome
            if saved:
                saved.add(run, outcome)
    in_order = [outcomes[run] for run in range(len(points))]
    for text in dict.fromkeys(text for _, texts in in_order for text in texts):
        notice(text)
    return pd.DataFrame(
        [{**point, **values} for point, (values, _) in zip(points, in_order, strict=True)]
    )


def _begin_or_resume(
    saved: Checkpoint, function: Callable[..., Any], plan: Any, seed: Seed, allow_changes: bool
) -> None:
    if saved.finished:
        _require_the_same(saved, function, plan, allow_changes)
        notice(f"Took {plural(len(saved.finished), 'finished run')} from {saved.path.name}.")
    # After allow_changes too, or the old function would later pass for the maker of the new runs.
    saved.describe(
        runs=fingerprint(plan).digest,
        function=fingerprint(function).digest,
        seed=int(seed) if isinstance(seed, numbers.Integral) else None,
    )


def _require_the_same(
    saved: Checkpoint, function: Callable[..., Any], plan: Any, allow_changes: bool
) -> None:
    is_old = saved.header["mnc_sweep"] == 1
    runs, code = map(format1_fingerprint if is_old else fingerprint, (plan, function))
    if saved.header.get("runs") != runs.digest:
        raise InputError(
            f"{saved.path} holds a sweep with another grid, repeats or seed. Use the same ones to "
            "resume it, or give this sweep a checkpoint of its own. If the runs change an object "
            "in the grid, as fitting does, make that object anew."
        )
    if allow_changes:
        return
    if saved.header.get("function") != code.digest:
        raise InputError(
            f"The function, something that it reads or Python's version has changed since "
            f"{saved.path} was begun. Choose another checkpoint or, if the change cannot affect "
            "the finished runs, pass allow_changes=True."
        )
    if unseen := ", ".join(sorted({*runs.unseen, *code.unseen})):
        why = "an earlier mnc kept no record of" if is_old else "mnc cannot look inside"
        raise InputError(
            f"{saved.path} may hold another experiment's runs, since {why} {unseen}. If nothing "
            "has changed, pass allow_changes=True to keep them. If not, choose another checkpoint."
        )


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
    function: Callable[..., Any], runs: list[Run], jobs: int | None
) -> Iterator[tuple[int, Outcome]]:
    backend, configured_jobs = joblib.parallel.get_active_backend()
    if jobs is None:  # Follow joblib.parallel_config. A cluster's default is all of its workers.
        jobs = configured_jobs or (-1 if backend.default_n_jobs == -1 else None)
    done, start = 0, perf_counter()
    # With no word from anyone, work here until the pace shows that workers would pay.
    while jobs is None and done < len(runs):
        yield _run(function, runs[done])
        done += 1
        elapsed = perf_counter() - start
        if elapsed > 0.5 and elapsed / done * (len(runs) - done) > WORTH_WORKERS_SECONDS:
            jobs = -1
    if done < len(runs):
        parallel = joblib.Parallel(n_jobs=jobs, return_as="generator_unordered")
        # Dask would scatter a large argument to one worker, and lose it if that worker died.
        task = joblib.delayed(functools.partial(_run, function))
        yield from parallel(task(run) for run in runs[done:])


def _run(function: Callable[..., Any], run: Run) -> tuple[int, Outcome]:
    number, point, seed = run
    try:
        with collect_notices() as texts, seeded(seed):
            values = _named(function(**point, seed=seed))
    except Exception as error:
        error.add_note(f"Raised in the sweep's run with {point} and seed={seed}.")
        raise
    for name in values.keys() & point.keys():
        if (value := values.pop(name)) is not point[name] and value != point[name]:
            raise InputError(f"{name!r} is both a parameter and a result. Rename the result.")
    return number, (values, texts)


def _named(result: Any) -> dict[str, Any]:
    if isinstance(result, Mapping | pd.Series):
        return dict(result.items())
    if dataclasses.is_dataclass(result):
        return {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
    return result._asdict() if hasattr(result, "_asdict") else {"value": result}
