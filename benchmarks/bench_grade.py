"""`mnc grade` on a class of 30, a third of them broken, and beside nbclient on one notebook.

nbclient is what nbgrader and `jupyter execute` run a notebook with. It gives no marks.
"""

import copy
import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from timing import row

from mnc.core.settings import bundled
from mnc.course.editions import student_edition

TIMEOUT = 10
SOLVED = nbformat.read(bundled("notebooks") / "problems/11-road-networks.ipynb", 4)
# The class was set problems 11.1 and 11.2, which have three checked parts.
del SOLVED.cells[next(i for i, c in enumerate(SOLVED.cells) if "## Problem 11.3" in c.source) :]
ACCIDENTS = {
    "syntax": "x = (",
    "input": "input()",
    "exit": "exit()",
    "crash": "import os; os._exit(1)",
    "loop": "while True: pass",
    "printing": "while True: print('✓ Correct.')",
    "memory": "hog = []\nwhile True: hog.append(b'x' * 10**7)",
}


def fill(folder):
    """Write the class, and return the marks that each student has earned."""
    notebooks = {f"student {i}": SOLVED for i in range(20)} | {"blank": student_edition(SOLVED)}
    for name, source in ACCIDENTS.items():
        notebooks[name] = copy.deepcopy(SOLVED)
        notebooks[name].cells.insert(len(SOLVED.cells) // 2, nbformat.v4.new_code_cell(source))
    for name, notebook in notebooks.items():
        nbformat.write(notebook, folder / f"{name}.ipynb")
    (folder / "empty.ipynb").touch()
    (folder / "cut.ipynb").write_text(nbformat.writes(SOLVED)[:1000], encoding="utf-8")
    return dict.fromkeys(notebooks, 3) | {"blank": 0, "empty": 0, "cut": 0}


def timed(job):
    """Return the wall time, and the CPU time with that of the kernels."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    job()
    return time.perf_counter() - wall, sum(os.times()[:4]) - cpu


with tempfile.TemporaryDirectory() as name:
    folder, sheet = Path(name) / "class", Path(name) / "marks.csv"
    folder.mkdir()
    earned = fill(folder)
    peer = NotebookClient(copy.deepcopy(SOLVED), resources={"metadata": {"path": name}})
    _, peer_cpu = min(timed(peer.execute) for _ in range(2))
    command = [sys.executable, "-m", "mnc", "grade", folder, "-o", sheet, "--memory=1"]
    wall, cpu = timed(lambda: subprocess.run([*command, f"--timeout={TIMEOUT}"], check=True))
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        given = {r["student"]: int(r["marks"]) for r in csv.DictReader(file)}
    assert given == earned

print(f"30 submissions, with a limit of {TIMEOUT} s a cell: {wall:.0f} s, and {cpu:.0f} s of CPU")
row(
    "CPU per notebook that runs, broken ones included",
    "nbclient",
    peer_cpu,
    cpu / 28,
    target=0.91,
)
