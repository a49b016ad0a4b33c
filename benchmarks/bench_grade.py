"""`mnc grade` against `nbgrader autograde`, on the same key and submissions.

Pass the size of the class (default: 20). Both must give the same marks. mnc's time includes its
test of the key; nbgrader's leaves out `generate_assignment`.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from timing import row

# nbgrader looks for the `alembic` command.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
STUDENTS = int(sys.argv[1]) if len(sys.argv) > 1 else 20
SETUP = """import igraph as ig
import matplotlib.pyplot as plt

import mnc

with mnc.seeded(1):
    g = ig.Graph.Barabasi(2000, 3)"""
# A solution, and its tests. Those of the last give a partial score.
PROBLEMS = [
    ("len(g.list_triangles())", "assert f0(ig.Graph.Full(5)) == 10"),
    ("g.average_path_length()", "assert abs(f1(g) - g.average_path_length()) < 1e-9"),
    ("max(g.coreness())", "assert f2(g) == 3"),
    ("g.maxdegree()", "sum(f3(ig.Graph.Star(n)) == n - 1 for n in (2, 9))"),
]


def cell(source, name, **kind):
    flags = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    metadata = {"nbgrader": flags | {"grade_id": name} | kind}
    return nbformat.v4.new_code_cell(source, metadata=metadata)


def write_key(path):
    cells = [cell(SETUP, "setup", locked=True)]
    cells += [nbformat.v4.new_code_cell("plt.hist(g.degree(), log=True);")]
    for i, (solution, tests) in enumerate(PROBLEMS):
        body = f"    ### BEGIN SOLUTION\n    return {solution}\n    ### END SOLUTION"
        hidden = f"### BEGIN HIDDEN TESTS\n{tests}\n### END HIDDEN TESTS"
        cells += [
            nbformat.v4.new_markdown_cell(f"## Problem {i + 1}"),
            cell(f"def f{i}(g):\n{body}", f"answer{i}", solution=True),
            cell(hidden, f"test{i}", grade=True, points=2),
        ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path.parent.mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def hand_in(home):
    """Each student answers one problem with 1, or none. Every third edits the read-only cell."""
    for student in range(STUDENTS):
        text = (home / "release/hw/hw.ipynb").read_text("utf-8")
        for i, (solution, _) in enumerate(PROBLEMS):
            answer = 1 if i == student % 5 else solution
            text = text.replace("raise NotImplementedError()", f"return {answer}", 1)
        path = home / f"submitted/s{student}/hw/hw.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(text if student % 3 else text.replace("2000, 3", "20, 1"), "utf-8")


def seconds(home, *command):
    """Run a command. Return its CPU time with that of its kernels, and the time on the clock."""
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *command], cwd=home, check=True, stdout=subprocess.DEVNULL
    )
    return sum(os.times()[:4]) - cpu, time.perf_counter() - wall


with tempfile.TemporaryDirectory() as name:
    home = Path(name)
    write_key(home / "source/hw/hw.ipynb")
    seconds(home, "nbgrader", "generate_assignment", "hw")
    hand_in(home)
    theirs = seconds(home, "nbgrader", "autograde", "hw")
    ours = seconds(home, "mnc", "grade", "submitted", "--key", "source/hw/hw.ipynb")
    with (home / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {line["student"]: float(line["marks"]) for line in csv.DictReader(file)}
    with Gradebook(f"sqlite:///{home / 'gradebook.db'}") as book:
        assert marks == {s.student_id: s.score for s in book.assignment_submissions("hw")}

for kind, peer_time, our_time in zip(("CPU time", "on the clock"), theirs, ours, strict=True):
    row(f"{STUDENTS} submissions, {kind}", "nbgrader autograde", peer_time, our_time, target=2)
