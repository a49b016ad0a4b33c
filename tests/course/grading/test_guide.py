"""The examples and the plan in docs/teaching.md."""

import math
import re
import string
from pathlib import Path

import pytest

import mnc
from mnc.core.settings import bundled
from mnc.course._checking import checks

GUIDE = (bundled("docs") / "teaching.md").read_text(encoding="utf-8")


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
