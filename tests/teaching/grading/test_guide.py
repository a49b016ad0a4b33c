"""The examples and the plan in the docs for instructors."""

import math
import re
import string
from pathlib import Path
from unittest import mock

import nbformat
import pytest

import mnc
from mnc.core.settings import bundled
from mnc.course import seeds
from mnc.course.checking import checks

PAGES = ("teaching.md", "homework.md", "explorers.md")
GUIDE = "".join((bundled("docs") / page).read_text("utf-8") + "## End\n" for page in PAGES)


def documented(heading):
    """Return the cells that a section shows."""
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)\n```|^## ", GUIDE.partition(f"\n## {heading}\n")[2])
    blocks = blocks[: blocks.index(("", ""))]
    return ["md:" * (language == "markdown") + source for language, source in blocks]


@pytest.mark.slow
def test_the_documented_key_from_handout_to_marks(write, run, sheet):
    write("week3.ipynb", *documented("A problem of your own"))
    assert "Problem 2: out of 3, marked by you" in run("handout", "week3.ipynb")
    text = Path("week3-student.ipynb").read_text(encoding="utf-8")
    for secret in ("list_triangles", "Zachary", "Ring", "friend in common", "BEGIN"):
        assert secret not in text
    Path("class").mkdir()
    for name, body in [("ann", "return len(g.cliques(3, 3))"), ("bo", "return 1"), ("cy", "...")]:
        mine = text.replace("...  # your code here", body)
        if name == "ann":
            mine = mine.replace("*Your answer here.*", "Friends meet.")
        Path(f"class/{name}.ipynb").write_text(mine, encoding="utf-8")
    run("grade", "class", "--key", "week3.ipynb")
    ann, bo, cy = sheet().values()
    assert [row["marks"] for row in (ann, bo, cy)] == ["2", "0", "0"]
    assert (ann["answer 2"], ann["problem 2 (of 3)"], bo["answer 2"]) == ("Friends meet.", "", "")
    assert "Problem 1: Wrong. A long cycle has no triangle." in bo["feedback"]
    assert "Problem 1: No answer." in cy["feedback"]
    assert "exists" in run("handout", "week3.ipynb", succeeds=False)


def test_the_documented_explorer_follows_its_slider():
    (source,) = documented("An explorer of your own")
    names = {}
    exec(source.replace("mnc.explore.Explorer(", "explorer = mnc.explore.Explorer("), names)
    names["explorer"].controls["mean_degree"].value = 2
    assert names["explorer"].error is None
    assert names["explorer"].result.isolated == pytest.approx(math.exp(-2), abs=0.05)


def test_the_documented_demo_has_working_buttons():
    names = {}
    exec(*documented("Lectures"), names)
    screen = names["demo"].show(0)
    screen.buttons["Above 1"].click()
    assert screen.explorer.result.mean_degree == 2


def test_the_plan_names_explorers_and_problems_that_exist():
    weeks = [line.split("|") for line in GUIDE.splitlines() if re.match(r"\| \d+ \|", line)]
    assert [int(week[1]) for week in weeks] == list(range(1, 13))
    problems = {name.rstrip(string.ascii_lowercase) for name in checks()}
    for week in weeks:
        assert set(re.findall(r"`([a-z_]+)`", week[4])) <= set(mnc.explore.catalogue())
        assert set(re.findall(r"\d+\.\d+", week[5])) <= problems


@pytest.mark.slow
def test_the_documented_seeded_key_from_roster_to_marks(write, run, sheet):
    write("week4.ipynb", *documented("A graph for each student"))
    Path("class.csv").write_text("Ann Lee\nŁukasz Żak\n", encoding="utf-8")
    run("handout", "week4.ipynb", "--roster", "class.csv", "-o", "week4")
    notebook, names = nbformat.read("week4/Ann Lee.ipynb", 4), {}
    with mock.patch.dict(seeds._seeds):
        exec("\n".join(c.source for c in notebook.cells if c.cell_type == "code"), names)
    answer = f"mean_distance = {names['g'].average_path_length()}"
    text = nbformat.writes(notebook).replace("# your code here", answer)
    Path("class").mkdir()
    Path("class/leeann_11_901_Ann Lee.ipynb").write_text(text, encoding="utf-8")
    Path("class/Łukasz Żak.ipynb").write_text(text, encoding="utf-8")
    Path("class.csv").write_text('Student,ID\nCy,13\n"Żak, Łukasz",12\n"Lee, Ann",11', "utf-8")
    assert "--roster" in run("grade", "class", "--key", "week4.ipynb", succeeds=False)
    said = run("grade", "class", "--key", "week4.ipynb", "--roster", "class.csv")
    assert "Marking 2 submissions" in said
    assert {name: (row["marks"], row["notes"]) for name, row in sheet().items()} == {
        "Cy": ("0", "Nothing was handed in."),
        "Łukasz Żak": ("0", "This notebook was handed out to Ann Lee."),
        "Ann Lee": ("2", ""),
    }
