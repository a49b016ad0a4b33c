"""Keys that were written for nbgrader. The rules are those of its `determine_grade`."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

pytestmark = pytest.mark.usefixtures("no_kernel")


def cell(source, name, make=new_code_cell, **nbgrader):
    return make(source, metadata={"nbgrader": {"grade_id": name, **nbgrader}})


def answered(answer, locked="EXPECTED = 10"):
    """As nbgrader hands it out, after an editor that changes the ids."""
    return [
        cell(locked, "given", locked=True),
        cell(f"def f():\n    {answer}", "f", solution=True),
        cell("", "score", grade=True, points=8),
        cell("", "exact", grade=True, points=4),
        cell("Draw it.", "task", new_markdown_cell, task=True, locked=True, points=10),
        cell("YOUR ANSWER HERE", "why", new_markdown_cell, grade=True, solution=True, points=2),
    ]


@pytest.fixture
def key(write):
    cells = answered("### BEGIN SOLUTION\n    return 10\n    ### END SOLUTION")
    tests = ["import numpy as np\ngot = f()\nnp.float64(got * 0.8)", "assert got == EXPECTED"]
    for test, code in zip(cells[2:], tests, strict=False):
        test.source = f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"
    return write("key.ipynb", *cells)


def test_scores_locked_cells_and_tasks(key, write, run, sheet):
    write("class/right.ipynb", *answered("return 10"))
    write("class/half.ipynb", *answered("return 5"))
    write("class/edited.ipynb", *answered("return 0", "EXPECTED = 0"))
    write("class/appended.ipynb", *answered("return 0", "EXPECTED = 10\nEXPECTED = 0"))
    write("class/deleted.ipynb", *answered("return EXPECTED")[1:])
    write("class/loud.ipynb", *answered("import sys; sys.stderr.write('!'); return 10"))
    write("class/over.ipynb", *answered("return 11"))
    write("class/blank.ipynb", *answered("# YOUR CODE HERE\n    raise NotImplementedError()"))
    run("grade", "class", "--key", key)
    rows = sheet()
    assert {n: (r["problem 1 (of 8)"], r["problem 2 (of 4)"]) for n, r in rows.items()} == {
        "right": ("8", "4"),
        "half": ("4", "0"),
        "edited": ("0", "0"),
        "appended": ("0", "0"),
        "deleted": ("8", "4"),
        "loud": ("0", "4"),
        "over": ("", "0"),
        "blank": ("0", "0"),
    }
    assert [rows["right"][c] for c in ("notes", "problem 3 (of 10)", "answer 4")] == ["", "", ""]
    assert "was changed" in rows["edited"]["notes"]
    assert "Not run, so blank" in rows["over"]["notes"]
    summary = Path("marks-summary.csv").read_text("utf-8-sig").splitlines()
    assert summary[1].startswith(f"problem 1,8,{round(20 / 7, 2)},2,1,3,0,1,1,0")


def test_another_language_is_refused(key, run):
    notebook = nbformat.read(key, 4)
    notebook.metadata.kernelspec = {"name": "ir", "display_name": "R", "language": "R"}
    nbformat.write(notebook, key)
    assert "only Python" in run("handout", key, succeeds=False)
