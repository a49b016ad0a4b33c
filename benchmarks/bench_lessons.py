"""Run All on each lesson, in a fresh kernel as a student has it, and the slowest cells.

Name notebooks on the command line to time only those. Run `mnc fetch` and `mnc warm` first.
"""

import contextlib
import itertools
import os
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import nbformat
import psutil
from nbclient import NotebookClient

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
NOT_A_STUDENTS = {"MNC_QUIET", "MNC_FULL", "MPLBACKEND", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"}
SLOWEST = 20


def clocks():
    """Return the wall time, and the CPU time of the kernels and their workers so far."""
    me = psutil.Process()
    cpu = sum(me.cpu_times()[2:4])
    for process in me.children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            cpu += sum(process.cpu_times()[:4])
    return perf_counter(), cpu


def run_all(path, folder):
    """Return (wall, CPU, what) for the kernel's start and for each cell."""
    notebook, marks = nbformat.read(path, 4), [(*clocks(), "")]

    def executed(cell, cell_index, **_reply):
        marks.append((*clocks(), f"cell {cell_index}: `{cell.source.splitlines()[0][:60]}`"))

    NotebookClient(
        notebook,
        kernel_name="python3",
        store_widget_state=False,
        resources={"metadata": {"path": folder}},
        on_notebook_start=lambda notebook: marks.append((*clocks(), "the kernel's start")),
        on_cell_executed=executed,
    ).execute(env={name: os.environ[name] for name in os.environ.keys() - NOT_A_STUDENTS})
    return [(b[0] - a[0], b[1] - a[1], b[2]) for a, b in itertools.pairwise(marks)]


def row(steps, what):
    wall, cpu = (sum(step[column] for step in steps) for column in (0, 1))
    print(f"| {what} | {wall:.1f} s | {cpu:.1f} s |", flush=True)


everything = []
print("| Lesson | Wall | CPU |\n|---|---:|---:|")
for lesson in map(Path, sys.argv[1:] or LESSONS):
    with tempfile.TemporaryDirectory() as scratch:
        steps = run_all(lesson, scratch)
    row(steps, lesson.stem)
    everything += [(wall, cpu, f"{lesson.stem}, {what}") for wall, cpu, what in steps]
row(everything, "All")
print("\n| Slowest cells | Wall | CPU |\n|---|---:|---:|")
for step in sorted(everything, reverse=True)[:SLOWEST]:
    row([step], step[2])
