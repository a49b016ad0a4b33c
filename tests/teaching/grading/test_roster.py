"""Rosters, seeds, whose each file is, and what each student gets back."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import mnc
from mnc.teaching.grading.roster import Person, read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (77)
    Points Possible,,,,,10
"Lee, Ann",11,S1,alee,A,
"Żak, Łukasz",12,S2,lzak,A,
"Student, Test",99,,f00,A,
"""
KEY = [
    "import mnc\n\nseed = mnc.course.student_seed()",
    "md:## Problem 1",
    "n = seed + 1\nx = ...\n### BEGIN SOLUTION\nx = 2 * n\n### END SOLUTION",
    "### BEGIN HIDDEN TESTS\nimport numpy\n"
    "numpy.testing.assert_equal(x, 2 * n, 'SECRET')\n### END HIDDEN TESTS",
    "md:## Problem 2\n### BEGIN SOLUTION\nSo.\n### END SOLUTION",
]


def roster(text, encoding="utf-8"):
    Path("class.csv").write_text(text, encoding)
    return read_roster(Path("class.csv"))


def hand_in(name, handout, *changes):
    notebook = nbformat.read(f"out/{handout}.ipynb", 4)
    for cell in notebook.cells:
        for old, new in [("# your code here", "x = 2 * n"), *changes]:
            cell.source = cell.source.replace(old, new)
    Path("class", name).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, Path("class", name))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CANVAS, "utf-8"),
        (
            "First name,Last name,ID number,Email address\nAnn,Lee,,a@x.org\nŁukasz,Żak,,l@x.org",
            "utf-8-sig",
        ),
        (
            '"Last Name"\t"First Name"\t"Username"\n"Lee"\t"Ann"\t"alee"\n"Żak"\t"Łukasz"\t"lzak"',
            "utf-16",
        ),
        ("Graphs 101;\n;\nSURNAME;name\r\nLee;Ann\r\n\r\nŻak;Łukasz\r\n", "utf-8"),
        ("Ann  Lee \n\nŁukasz Żak", "utf-8"),
        ("Lee, Ann\nŻak, Łukasz", "utf-8"),
        ("Name\nLee, Ann\nŻak, Łukasz", "utf-8"),
        ("11,Ann Lee\n12,Łukasz Żak\n11,Ann Lee", "utf-8"),
    ],
)
def test_every_kind_of_roster_gives_the_same_students_and_seeds(text, encoding):
    people = [(person.label, person.seed) for person in roster(text, encoding)]
    assert people == [("Ann Lee", 199119785), ("Łukasz Żak", 1778042158)]


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        ("Name\n", "utf-8", "no student"),
        ("Zoë", "cp1252", "UTF-8"),
        ("Bo\nBo", "utf-8", "title ID"),
    ],
)
def test_a_roster_that_leaves_doubt_is_refused(text, encoding, words):
    with pytest.raises(mnc.InputError, match=words):
        roster(text, encoding)


def test_a_seed_cannot_be_changed_and_feedback_keeps_secrets(write, run, sheet, no_kernel):
    ann, _, twin, *_ = roster("name,id\nAnn Lee,11\nBo,12\nAnn Lee,13\nCy,14\nDi,15\nEd,16")
    assert ann.seed == Person("Ann Lee").seed != twin.seed
    run("handout", write("key.ipynb", *KEY), "--roster", "class.csv", "-o", "out")
    words = ("*Your answer here.*", "It is all because of the hubs.")
    hand_in("leeann_LATE_11_500_hw.ipynb", "Ann Lee (11)", words)
    hand_in("Ann Lee_77_assignsubmission_file_/hw.ipynb", "Ann Lee (13)")
    copied = ("x = 2 * n", f"x = {2 * ann.seed + 2}")
    hand_in("Week 3_12_attempt_2027-01-01_Ann Lee.ipynb", "Ann Lee (11)", copied, words)
    hand_in("cy.ipynb", "Cy", ("n = seed + 1", f"n = {ann.seed + 1}"))
    hand_in("di.ipynb", "Di", ("x = ...", f"n = {ann.seed + 1}"))
    write("class/stranger.ipynb", "x = 2")
    run("grade", "class", "--key", "key.ipynb", "--roster", "class.csv", succeeds=False)
    rows = sheet()
    assert {name: row["marks"] for name, row in rows.items()} == {
        **{"Ann Lee (11)": "1", "Ann Lee (13)": "1", "stranger": ""},
        **dict.fromkeys(["Bo", "Cy", "Di", "Ed"], "0"),
    }
    assert rows["Bo"]["notes"].splitlines() == [
        "This notebook was handed out to Ann Lee (11).",
        "Answer 2 is the same as that of Ann Lee (11).",
    ]
    feedback = Path("marks-feedback/Bo.txt").read_text("utf-8")
    assert "Problem 1: 0 of 1. Wrong." in feedback
    assert not any(secret in feedback for secret in ("SECRET", "Ann", "DESIRED"))


def test_the_key_is_tested_on_every_seed_and_late_students_join(write, run, no_kernel):
    roster("Ann Lee")
    write("key.ipynb", *KEY, f"assert seed != {Person('Bo').seed}")
    command = "handout", "key.ipynb", "--roster", "class.csv", "-o", "out"
    run(*command)
    roster("Ann Lee\nCy\nBo")
    assert "of Bo, fails" in run(*command, succeeds=False)
    assert os.listdir("out") == ["Ann Lee.ipynb"]
    roster("Ann Lee\n../Cy")
    assert "1 new, of 2" in run(*command)
    Path("out/Ann Lee.ipynb").write_text("edited")
    assert "left alone" in run(*command, succeeds=False)
    assert sorted(os.listdir("out")) == ["Ann Lee.ipynb", "_.._Cy.ipynb"]


@pytest.mark.slow
def test_a_name_that_the_output_cannot_encode():
    Path("class").mkdir()
    Path("class/Łukasz.ipynb").touch()
    command = [sys.executable, "-m", "mnc", "grade", "class"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, b"ukasz" in done.stdout) == (0, True)


def test_a_roster_that_changed_after_the_handout_gives_no_wrong_mark(write, run, sheet, no_kernel):
    roster("name,id\nAnn Lee,21\nBo Chen,22\nBo Chen,23\nCy Old,24")
    run("handout", write("key.ipynb", *KEY), "--roster", "class.csv", "-o", "out")
    for name, handout in {"21": "Ann Lee", "23": "Bo Chen (23)", "24": "Cy Old"}.items():
        hand_in(f"{name}.ipynb", handout)
    roster("name,id\nAnn Lee,20.0\nAnn Lee,21.0\nBo Chen,23.0\nCy New,24.0")
    run("grade", "class", "--key", "key.ipynb", "--roster", "class.csv", succeeds=False)
    marks = {name: row["marks"] for name, row in sheet().items()}
    assert marks == {"Ann Lee (20)": "0", "Ann Lee (21)": "1", "Bo Chen": "1", "Cy New": ""}
