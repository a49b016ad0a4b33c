"""What users made with mnc as of a9f587e still works.

`stored.json` maps paths to files that the code of that commit wrote: part of a course folder, a
key with its handout, submissions and marks, graphs, and a site and a report whose pages are a line
each. `checks.txt` has every call of `check` in its problem notebooks. Never write either again.
Its sweep checkpoints are in tests/core/format1.
"""

import ast
import csv
import json
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner

import mnc
from mnc.cli import main
from mnc.core.settings import bundled
from mnc.course.cells import read_cells
from mnc.course.checking import checks
from mnc.course.solved import course_progress
from mnc.reporting import _output
from mnc.teaching.grading import Limits
from mnc.teaching.grading.key import read_key
from mnc.teaching.grading.marking import mark
from mnc.teaching.site._folder import publish

HERE = Path(__file__).parent
STORED = json.loads((HERE / "stored.json").read_bytes())
ANSWERED = "problems/09-graph-embeddings.ipynb"


@pytest.fixture(autouse=True)
def _among_the_stored_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in STORED.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def is_unchanged(name):
    return Path(name).read_bytes() == STORED[name].encode()


def test_a_course_is_updated_and_its_answers_are_kept_and_counted():
    assert f"A newer {ANSWERED} exists" in run("lab", "course", "--copy-only")
    assert is_unchanged(f"course/{ANSWERED}")
    untouched = "demos/11-road-networks.ipynb"
    assert not is_unchanged(f"course/{untouched}")
    assert read_cells(Path("course", untouched)) == read_cells(bundled("notebooks") / untouched)
    assert course_progress(Path("course"))["09-graph-embeddings"].having("correct") == ["9.1a"]


def test_every_problem_still_takes_the_answers_that_its_notebook_passes():
    calls = [line.value.args for line in ast.parse((HERE / "checks.txt").read_text()).body]
    assert len(calls) == 147
    for part, *answers in calls:
        judge = checks()[part.value]
        if judge and not any(isinstance(answer, ast.Starred) for answer in answers):
            assert judge.__code__.co_argcount == len(answers), part.value


@pytest.mark.slow
def test_a_problem_notebook_is_marked_against_todays():
    cells, key = read_cells(Path("course", ANSWERED)), read_key(bundled("notebooks") / ANSWERED)
    outcomes = mark(cells, key, Limits(120, 4), threading.Event()).outcomes
    attempted = {name: o.status for name, o in outcomes.items() if o.status != "not attempted"}
    assert attempted == {"9.1a": "correct"}


@pytest.mark.slow
def test_a_key_gives_the_same_handout_and_the_same_marks():
    run("handout", "week3.ipynb", "-o", "again.ipynb")
    assert read_cells(Path("again.ipynb")) == read_cells(Path("week3-student.ipynb"))
    run("grade", "submissions", "--key", "week3.ipynb", "--jobs", "1")
    assert is_unchanged("marks.csv")
    old, new = (
        list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines(keepends=True)))
        for name in ("marks.csv", "marks-2.csv")
    )
    assert [row["marks"] for row in old] == ["2", "0"]
    assert [{column: row[column] for column in old[0]} for row in new] == old


def test_a_site_is_built_over_and_loses_its_solutions_but_no_edit():
    page = Path("site/index.html")
    page.write_text("mine")
    with pytest.raises(mnc.InputError, match=r"edited since: index\.html\."):
        publish(Path("site"), {"index.html": b"new"})
    page.write_text(STORED["site/index.html"])
    publish(Path("site"), {"index.html": b"new"})
    assert page.read_text() == "new"
    assert not Path("site/solutions").exists()


def test_a_report_is_replaced_unless_it_was_edited():
    Path("edited.html").write_bytes(STORED["report.html"].replace("A report", "Mine").encode())
    with pytest.raises(mnc.InputError, match="left alone"):
        _output.write("new", "edited.html")
    assert _output.write("new", "report.html").read_text().startswith("new")


@pytest.mark.parametrize("name", ["mine.csv", "mine.graphml"])
def test_a_graph_comes_back_whole(name):
    g = mnc.read_graph(name)
    assert ("".join(g.vs["name"]), "".join(g.vs["k"])) == ("abcdef", "xxxyyy")
    assert g.get_edgelist() == [(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)]
    assert (g.is_directed(), g.es["weight"]) == (False, [1, 2, 3, 4, 5, 6, 7])


@pytest.mark.parametrize("name", ["h.hif", "h.csv"])
def test_a_hypergraph_comes_back_whole(name):
    assert list(mnc.read_hypergraph(name).edges) == [{"a", "b", "c"}, {"c", "d"}]
