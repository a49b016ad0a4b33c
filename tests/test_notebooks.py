"""The form of the committed notebooks, and the student edition of the problems."""

import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import mnc
from mnc.course.checking import checks
from mnc.course.editions import student_edition
from mnc.course.stills import WIDGET_VIEW

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
PROBLEMS = sorted(NOTEBOOKS.glob("problems/*.ipynb"))
ITEMS = json.loads((Path(__file__).parent / "figures_and_tables.json").read_text())
BOOK_PROBLEMS = {"01": 7, "02": 9, "03": 6, "04": 8, "05": 8, "06": 5, "07": 8}


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(NOTEBOOKS).as_posix())


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def verdicts(notebook):
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    texts = "\n".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    return dict(re.findall(r"(?m)^Problem (\S+): (.*)", texts))


def chapter(path):
    return path.name.partition("-")[0]


def checked_parts(path):
    return {number for number in checks() if number.split(".")[0] == chapter(path).lstrip("0")}


@each(LESSONS + PROBLEMS)
def test_committed_form(path):
    notebook, text = nbformat.read(path, 4), path.read_text(encoding="utf-8")
    nbformat.validate(notebook)
    assert path.stat().st_size < 2_200_000
    assert WIDGET_VIEW not in text
    assert not re.search(r"nbval-(ignore|skip)|NBVAL_", text), "print varying digits with approx"
    # nbval silently skips the comparison of a cell that has no count.
    counts = [cell.execution_count for cell in code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1))
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert mnc.datasets.STAND_IN_NOTICE not in str(outputs)
    assert not [output for output in outputs if output.get("name") == "stderr"]
    for link in re.findall(r"\]\(([^):#]+\.ipynb)", text):
        assert (path.parent / link).exists(), link


@each(LESSONS + PROBLEMS)
def test_only_approx_prints_digits_that_nbval_ignores(path):
    """So each of them has its range asserted."""
    assert not [cell.source for cell in code_cells(nbformat.read(path, 4)) if "≈" in cell.source]


def test_no_check_prints_unasserted_digits():
    for path in Path(mnc.course.problems.__file__).parent.glob("*.py"):
        assert not re.search(r"≈ ?\{", path.read_text(encoding="utf-8")), path.name


@each([path for path in LESSONS if chapter(path) in ITEMS])
def test_every_figure_and_table_is_computed_and_prints_its_numbers(path):
    found = set()
    for cell in code_cells(nbformat.read(path, 4)):
        for tag in cell.metadata.get("tags", []):
            if tag.startswith(("figure-", "table-")):
                found.add(tag)
                shown = [output.get("data", {}) for output in cell.outputs]
                assert any("image/png" not in data for data in shown), f"{tag} prints nothing"
                assert tag.startswith("table") or any("image/png" in data for data in shown), tag
    assert found == set(ITEMS[chapter(path)])


def test_every_explorer_is_in_a_lesson():
    text = "".join(path.read_text(encoding="utf-8") for path in LESSONS)
    assert set(mnc.explore.catalogue()) <= set(re.findall(r"mnc\.explore\.(\w+)\(", text))


@each(PROBLEMS)
def test_every_check_accepts_its_worked_solution(path):
    """nbval shows that a fresh run gives these same outputs."""
    notebook = nbformat.read(path, 4)
    found = verdicts(notebook)
    assert set(found) == checked_parts(path)
    assert all(text.startswith(("✓", "An open")) for text in found.values()), found
    headings = re.findall(
        r"(?m)^#+ Problem \w+\.(\d+)", "\n".join(c.source for c in notebook.cells)
    )
    assert len(set(headings)) >= BOOK_PROBLEMS.get(chapter(path), 2)


@pytest.mark.slow
@each(PROBLEMS)
def test_the_student_edition_runs_and_gives_nothing_away(path, tmp_path):
    edition = student_edition(nbformat.read(path, 4))
    assert "SOLUTION" not in nbformat.writes(edition)
    assert "Worked solution" not in nbformat.writes(edition)
    NotebookClient(edition, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert verdicts(edition) == dict.fromkeys(checked_parts(path), "Not attempted.")
