"""Times every public function, explorer, notebook and command, and marks what grows too fast.

Words on the command line choose the rows whose names hold one of them.
"""

import argparse
import os
import runpy
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

os.environ.update(MNC_QUIET="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MPLBACKEND="agg")
os.environ["LOKY_MAX_CPU_COUNT"] = "1"  # A worker's time would not be counted.

import calls
import measure
from inputs import SHAPES, Inputs

from mnc.course.warming import warm

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PROBLEMS = sorted((ROOT / "notebooks" / "problems").glob("*.ipynb"))
MNC = [sys.executable, "-m", "mnc"]
# Ten times the input may cost this much more: n log n, and caches that it no longer fits.
MAX_GROWTH = 25


def report(label, shape, small, large=None):
    def cell(cost):
        return cost.remark or f"{cost.seconds:.3f} s, {cost.megabytes:.0f} MB"

    growth = ""
    if large and not (small.remark or large.remark):
        slower = large.seconds / max(small.seconds, 0.01)
        larger = large.megabytes / max(small.megabytes, 10)
        growth = f"{slower:.0f}×, {larger:.0f}×" + " STEEP" * (max(slower, larger) > MAX_GROWTH)
    print(f"| {label} | {shape} | {cell(small)} | {cell(large) if large else ''} | {growth} |")


def own_graph_jobs():
    section = runpy.run_path(str(ROOT / "tests" / "test_own_graph.py"))["section"]

    def prepare(path, inputs):
        imports, name, analysis = section(path)
        names = {"display": repr}
        exec(imports, names)
        names[name] = inputs.graphs if path.name.startswith("09") else inputs.graph
        return lambda: exec(analysis, names)

    for path in NOTEBOOKS[1:]:
        yield f"own-graph {path.stem}", partial(prepare, path)


def submissions(folder, count):
    (folder := folder / f"class of {count}").mkdir(exist_ok=True)
    for student in range(count):
        shutil.copy(PROBLEMS[0], folder / f"student {student}.ipynb")
    return folder


def command_jobs(folder, series):
    """Yield a label, a shape, and the command at one size or two."""
    for words in ("--help", "lab --copy-only", "fetch", "warm", "demo", "build", "check-book"):
        yield f"command {words}", "", [[*MNC, *words.split()]]
    yield "command grade", "", [[*MNC, "grade", submissions(folder, count)] for count in (3, 30)]
    for shape in SHAPES:
        sizes = series[shape][1:]
        reports = [[*MNC, "report", i.path, "-o", i.new_file(".html")] for i in sizes]
        yield "command report", shape, reports
    for path in NOTEBOOKS + PROBLEMS:
        copy = shutil.copy(path, folder / f"{path.parent.name}-{path.name}")
        label = f"notebook {path.relative_to(ROOT / 'notebooks')}"
        yield label, "", [[sys.executable, "-m", "jupyter", "execute", copy]]


def main(folder):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--nodes", type=int, default=2000, help="the smaller size")
    parser.add_argument("--limit", type=float, default=30, help="CPU seconds for one call")
    options = parser.parse_args()

    def chosen(label):
        return any(word in label for word in options.words or [""])

    sizes = (200, options.nodes, 10 * options.nodes)  # The first only loads code.
    series = {shape: [Inputs(shape, n, folder) for n in sizes] for shape in SHAPES}
    list(warm())
    print(
        f"| Call | Input | {sizes[1]:,} nodes | {sizes[2]:,} nodes | Growth |\n" + "|---" * 5 + "|"
    )
    for label, prepare in [*calls.jobs(), *own_graph_jobs()]:
        for shape in SHAPES if chosen(label) else ():
            report(label, shape, *measure.calls(prepare, series[shape], options.limit)[1:])
    del os.environ["LOKY_MAX_CPU_COUNT"]
    for label, shape, commands in command_jobs(folder, series):
        if chosen(label):
            report(label, shape, *(measure.command(words, folder) for words in commands))


sys.stdout.reconfigure(line_buffering=True)
with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
