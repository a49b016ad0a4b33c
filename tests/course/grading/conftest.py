import csv
import re
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mnc.cli import main

TEACHING = Path(__file__).parents[3] / "docs/teaching.md"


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


@pytest.fixture
def documented():
    """Return the cells that a section of docs/teaching.md shows."""

    def documented(heading):
        text = TEACHING.read_text(encoding="utf-8").partition(f"\n## {heading}\n")[2]
        blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)\n```|^## ", text)
        blocks = blocks[: blocks.index(("", ""))]
        return ["md:" * (language == "markdown") + source for language, source in blocks]

    return documented
