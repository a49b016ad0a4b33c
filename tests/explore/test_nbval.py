"""nbval, with this project's settings, notices an explorer that goes wrong."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import igraph as ig
import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter
from nbformat.v4 import new_code_cell, new_notebook, new_output

import mnc
from mnc.course.stills import keep_stills

ROOT = Path(__file__).parents[2]
SETUP = """
from unittest.mock import patch
import mnc
from mnc.explore.kit import explorer as _explorer
from mnc.plot.artists.graph import GraphDrawing

def reading(value):
    make = _explorer.Explorer.__init__
    def mutant(self, *arguments, readout, **options):
        make(self, *arguments, readout=lambda r: dict.fromkeys(readout(r), value), **options)
    return patch.object(_explorer.Explorer, "__init__", mutant)
"""
TRAINED = """mnc.explore.Explorer(
    "Training", controls={{}}, compute=dict, setup=lambda figure: lambda result: None, code=str,
    readout=lambda result: {{"loss": {}, "epochs": {}}}, varies={{"loss": 0.05}},
)"""


def test_nbval_passes_what_is_right_and_fails_each_mutation(tmp_path):
    lesson = nbformat.read(next(ROOT.glob("notebooks/02-*.ipynb")), 4)
    giant = "mnc.explore.giant_component()"
    assert any(giant in cell.source for cell in lesson.cells)
    trained = TRAINED.format(0.5, 10)
    mutant = "with {}:\n    shown = " + giant + "\nshown"
    cases = [  # What was saved, what runs now, and the verdict.
        (giant, giant, "PASSED"),
        (giant, mutant.format("patch.object(GraphDrawing, 'show')"), "FAILED"),
        (giant, mutant.format("reading(999)"), "FAILED"),
        (trained, TRAINED.format(0.54, 10), "PASSED"),
        (trained, TRAINED.format(0.56, 10), "FAILED"),
        (trained, TRAINED.format(0.5, 11), "FAILED"),
    ]
    cells = [new_code_cell(SETUP, execution_count=1)]
    for count, (saved, source, _verdict) in enumerate(cases, start=2):
        data, _metadata = DisplayFormatter().format(eval(saved, {"mnc": mnc}))
        output = new_output("execute_result", data, execution_count=count)
        cells.append(new_code_cell(source, execution_count=count, outputs=[output]))
    keep_stills(notebook := new_notebook(cells=cells))
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "-v", "--nbval", "--nbval-current-env"]
    command += ["--nbval-sanitize-with", ROOT / "tests/nbval.cfg", "lesson.ipynb"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    verdicts = re.findall(r"Cell \d+ (PASSED|FAILED)", done.stdout)
    assert verdicts == ["PASSED", *(case[2] for case in cases)], done.stdout
    assert done.stdout.count("Cell outputs differ") >= verdicts.count("FAILED")
    assert "Cell execution caused an exception" not in done.stdout


@pytest.mark.parametrize(
    "name",
    ["embedding_methods", "link_prediction", "gcn_training", "geometric_alpha", "molecule_map"],
)
def test_each_allowance_names_a_read_out(name):
    graph = mnc.datasets.load("karate")
    if name == "molecule_map":
        graph = [make(n) for n in range(8, 14) for make in (ig.Graph.Ring, ig.Graph.Star)]
        for member in graph:
            member["label"] = member.vcount() % 2
    explorer = getattr(mnc.explore, name)(graph)
    assert repr(explorer).count(" (±") == len(explorer._varies) > 0
