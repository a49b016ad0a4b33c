import os

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_output

import mnc
from mnc.cli import main
from mnc.course import checking
from mnc.course.workspace import hand_out

NAME = "01-graph-theory"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A course with solutions, in which one part is right, one wrong and one begun."""
    folder = tmp_path_factory.mktemp("student") / "course"
    hand_out(folder, solutions=True)
    path = folder / "problems" / f"{NAME}.ipynb"
    notebook = nbformat.read(path, 4)
    # The words are those that every release has saved.
    saved = {"1.1": "✓ Correct.", "1.3a": "✗ Not yet. Count again.", "1.7": "Not finished."}
    for cell in notebook.cells:
        for part, words in saved.items():
            if f'check("{part}"' in cell.source:
                text = {"text/plain": f"Problem {part}: {words}"}
                cell.outputs = [new_output("execute_result", text, execution_count=1)]
    nbformat.write(notebook, path)
    return folder


def lines(*arguments):
    result = CliRunner().invoke(main, ["progress", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return {line.split()[0]: line for line in result.stdout.splitlines()}


def test_the_command_counts_the_students_work_and_not_the_solutions(course, monkeypatch):
    found = lines(course)
    parts = sum(part.startswith("1.") for part in checking.checks())
    assert f" 1 of {parts} parts done; not right yet: 1.3a, 1.7" in found[NAME]
    assert " 0 of " in found["02-random-graphs"]
    monkeypatch.chdir(course / "problems")
    assert lines() == found


def test_work_that_was_renamed_for_an_update_still_counts(course, tmp_path):
    hand_out(tmp_path)
    mine = tmp_path / "problems" / "mine.ipynb"
    mine.write_bytes((course / "problems" / f"{NAME}.ipynb").read_bytes())
    os.utime(mine, (0, 0))
    (tmp_path / "problems" / "broken.ipynb").write_text("{")
    (tmp_path / "problems" / "odd.ipynb").write_text(
        '{"cells": [{"cell_type": "code", "outputs": [1]}]}'
    )
    assert lines(tmp_path) == lines(course)


def test_the_kernels_verdicts_come_before_the_saved_ones(course, monkeypatch):
    monkeypatch.chdir(course / "problems")
    checking.latest_statuses.clear()
    mnc.course.check("1.3a", None)
    parts = mnc.course.progress(NAME).parts
    assert [parts[p] for p in ("1.1", "1.3a", "1.3b")] == ["correct", "incomplete", "not attempted"]


def test_a_wrong_folder_or_name_is_explained(tmp_path):
    assert (
        "no folder called problems" in CliRunner().invoke(main, ["progress", str(tmp_path)]).output
    )
    with pytest.raises(mnc.InputError, match="Did you mean '01-graph-theory'"):
        mnc.course.progress("01-graph-theory.ipynb")
