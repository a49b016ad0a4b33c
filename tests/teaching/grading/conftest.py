import csv
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mnc.cli import main
from mnc.course import seeds
from mnc.teaching.grading import commands, marking
from mnc.teaching.grading.examiner import Examiner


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
def no_kernel(monkeypatch):
    """Run harmless notebooks in this process, with the real examiner."""

    class Here:
        alive, seconds = False, 0

        def __init__(self, *_):
            self.names = {}

        def start(self, setup):
            log, imports, _, seed = eval(setup.partition("Examiner(*")[2].rpartition(")")[0])
            sys.mnc_examiner = examiner = object.__new__(Examiner)
            examiner._log, examiner._imports, examiner._protected = log, imports, {}
            examiner._shell, self.alive = SimpleNamespace(user_ns=self.names), True
            seeds.fix_for_marking(seed)

        def run(self, code, _seconds):
            try:
                exec(code, self.names)
            except Exception as error:
                return f"raised {type(error).__name__}."
            return ""

        def stop(self):
            pass

    monkeypatch.setattr(marking, "Kernel", Here)
    monkeypatch.setattr(commands, "_safe_jobs", lambda _: 1)
    monkeypatch.setattr(seeds, "_seeds", {})
    monkeypatch.setattr(sys, "mnc_examiner", None, raising=False)
