import csv
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mnc.cli import main


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write():
    """Save a notebook of these cells. Text that starts with "md:" is Markdown."""

    def cell(given):
        if not isinstance(given, str):
            return given
        return new_markdown_cell(given[3:]) if given.startswith("md:") else new_code_cell(given)

    def write(name, *cells, **metadata):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=list(map(cell, cells)), metadata=metadata), path)
        return path

    return write


@pytest.fixture
def run():
    def run(*arguments, succeeds=True):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert (result.exit_code == 0) == succeeds, result.output
        return result.output

    return run


@pytest.fixture
def sheet():
    def sheet(name="marks.csv"):
        with open(name, encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    return sheet
