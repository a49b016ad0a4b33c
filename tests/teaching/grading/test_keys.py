"""Keys and their student editions."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import mnc
from mnc.core.settings import bundled
from mnc.course.checking import checks
from mnc.course.editions import student_edition
from mnc.teaching.grading.key import read_key
from mnc.teaching.grading.marking import key_files

SOLVED = "x = ...\n### BEGIN SOLUTION\nx = 42\n### END SOLUTION"


def hidden(code):
    return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


@pytest.mark.parametrize(
    "cell",
    [
        new_code_cell("# begin solution\nSECRET\n#end  solution"),
        new_code_cell("### BEGIN SOLUTION (hard)\r\nSECRET\r\n### END SOLUTION\r\n"),
        new_code_cell("### BEGIN HIDDEN TEST\nSECRET\n### END HIDDEN TEST"),
        new_code_cell("SECRET", metadata={"tags": ["Solution"]}),
        new_code_cell("SECRET", metadata={"nbgrader": {"solution": True}}),
        new_markdown_cell(
            "SECRET\n=== BEGIN MARK SCHEME ===\n=== END MARK SCHEME ===",
            metadata={"nbgrader": {"solution": True}},
        ),
        new_code_cell("x", outputs=[new_output("stream", text="SECRET")]),
        new_markdown_cell("=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="),
        new_markdown_cell(
            "### BEGIN SOLUTION\n![](attachment:a.png)\n### END SOLUTION",
            attachments={"a.png": {"image/png": "SECRET"}},
        ),
    ],
)
def test_the_student_edition_leaks_nothing(cell):
    notebook = new_notebook(cells=[cell], metadata={"widgets": {"state": "SECRET"}})
    assert "SECRET" not in nbformat.writes(student_edition(notebook))


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["x = 1"], "nothing to mark"),
        (["### BEGIN SOLUTON\nx = 1\n### END SOLUTON"], "misspelt"),
        ([SOLVED, "### BEGIN HIDDEN TESTS\nassert x"], "unmatched"),
        (["### BEGIN SOLUTION\nx = 1\n### END HIDDEN TESTS"], "unmatched"),
        ([SOLVED, "md:" + hidden("assert x")], "not a test cell"),
        ([hidden("assert x") + "\n" + SOLVED], "last in the cell"),
        ([SOLVED, hidden("assert x ==")], "not valid Python"),
        ([SOLVED, hidden("### HASHED AUTOTEST x")], "AUTOTEST"),
        (["md:<!-- BEGIN MARK SCHEME -->"], "misspelt"),
        ([new_code_cell("assert 1", metadata={"nbgrader": {"grade": True}})], "points are None"),
        (["md:# Q1 (5 points)\n## (a) (2 points)", hidden("x")], "its parts have 2"),
        ([SOLVED, 'check("A1", x)'], "only the course's problems"),
        ([SOLVED, 'check("2.1", x)', 'check("2.1", x)'], "2 parts named 2.1"),
        (["md:# Problem 1 (2 points)", SOLVED], "has points, but nothing"),
        ([SOLVED.replace("x = 42", "x = y = 42"), hidden("assert x == y")], "`y`, which students"),
    ],
)
def test_a_faulty_key_is_refused_unrun(write, cells, words):
    with pytest.raises(mnc.InputError, match=words):
        read_key(write("key.ipynb", *cells))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "cells", "words"),
    [
        (["grade", "class", "--key"], [SOLVED, hidden("assert x == 41")], "fails its own checks"),
        (["handout"], ["x = 42", hidden("assert x == 42")], "passes problem 1 unaided"),
    ],
)
def test_an_unsound_key_is_refused(write, run, command, cells, words):
    write("class/ann.ipynb", "x = 42")
    assert words in run(*command, write("key.ipynb", *cells), succeeds=False)
    assert sorted(path.name for path in Path().iterdir()) == ["class", "key.ipynb"]


def test_parts_take_names_and_points_from_headings_or_from_nbgrader(write):
    test = hidden("assert x")
    graded = new_code_cell("assert x", metadata={"nbgrader": {"grade": True, "points": 4}})
    cells = ["md:# Exercise sheet (9 points)", "%matplotlib inline", f"%%time\n\n{SOLVED}\n{test}"]
    cells += ["md:## Question 2: Two (3 marks)", test, test, "md:## Task B", graded]
    key = read_key(write("key.ipynb", *cells, "md:## Problem 4 (2 points)", 'check("2.1", x)'))
    points = {part.name: part.points for part in key.parts}
    assert points == {"1": 1, "2a": 1.5, "2b": 1.5, "B": 4, "2.1": 2}
    assert key.parts[0].code == "assert x"


@pytest.mark.parametrize(
    ("headings", "points"),
    [
        (
            ["## Problem 1 – 5 points", "## Q3 (6 points)", "**Problem 4 (4 points)**"],
            {"1": 5, "3": 6, "4": 4},
        ),
        (["## Problem 2\n### (a) (2 points)", "### (b) [0,5 marks]"], {"2a": 2, "2b": 0.5}),
        (["# Task 1: 7 pts\n\n(a) Do it. (2 points)", "### (b)"], {"1a": 2, "1b": 5}),
        (["## Q1\n\na) One (1 point)\nb) Two (3 points)", ""], {"1a": 1, "1b": 3}),
        (
            ["## Problem 1 (5 points)\n### Problem 1a (2 points)", "### Part b (3 points)"],
            {"1a": 2, "1b": 3},
        ),
        (
            ["# Week 3 (5 points)\n## Triangles (2 points)", "## 2. Paths (3 points)"],
            {"1": 2, "2": 3},
        ),
        (["**Problem 1.** (2 points) Count.", "<h2>Exercise 2 (Points: 3)</h2>"], {"1": 2, "2": 3}),
        (["## Problem 1: 100 points in the plane", "**Problem 1** was easy."], {"1a": 1, "1b": 1}),
    ],
)
def test_headings_as_people_write_them(write, headings, points):
    cells = [cell for heading in headings for cell in (f"md:{heading}", hidden("assert x"))]
    assert {p.name: p.points for p in read_key(write("key.ipynb", SOLVED, *cells)).parts} == points


def test_points_that_do_not_count_are_remarked_and_no_cell_is_left_empty(write):
    key = read_key(write("key.ipynb", "md:Find x. (3 points)", SOLVED, hidden("assert x")))
    assert "'Find x. (3 points)' are not counted" in key.remarks[0]
    assert key.handout[-1].source.startswith("# Hidden tests will check")


def test_the_files_that_a_key_names_go_with_it_and_the_key_never_does(write):
    code = 'import os, helper\nfiles = "club.csv", "data", "key.ipynb", ".", "../other.csv"'
    path = write("week/key.ipynb", code, hidden("assert files"))
    Path("week/data").mkdir()
    for name in ("club.csv", "helper.py", "data/a.txt", "marks.csv", "../other.csv"):
        Path("week", name).touch()
    assert key_files(read_key(path)) == [Path("club.csv"), Path("data/a.txt"), Path("helper.py")]


def test_every_check_of_the_course_is_a_part():
    keys = map(read_key, bundled("notebooks").glob("problems/*.ipynb"))
    parts = {part.name: part.open for key in keys for part in key.parts}
    assert parts == {name: judge is None for name, judge in checks().items()}
