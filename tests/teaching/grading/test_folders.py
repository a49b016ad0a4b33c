"""Who handed in what, and the sheet that says so. No kernel runs here."""

import os
from pathlib import Path

import pytest

from mnc.course import cells as _cells
from mnc.teaching.grading import commands
from mnc.teaching.grading.marking import Marked, Outcome
from mnc.teaching.grading.sheet import Sheet

TWO, TWELVE = 'check("2.1", f)', 'check("12.1a", f)'


@pytest.fixture(autouse=True)
def _every_answer_is_correct(monkeypatch):
    def mark(cells, key, *_):
        if cells[0].source == "unlucky":
            raise OSError("the disk is full")
        return Marked(key, {part.name: Outcome("correct") for part in key.parts})

    monkeypatch.setattr(commands, "mark", mark)
    monkeypatch.setattr(commands.datasets, "fetch", lambda name: None)


def test_a_download_from_a_learning_platform(write, run, sheet):
    for name in [
        "ann.IPYNB",
        "bo/deep/a.ipynb",
        "cy/draft.ipynb",
        "cy/final.ipynb",
        "Zoe\u0308 李.ipynb.json",
        "bo/.ipynb_checkpoints/a-checkpoint.ipynb",
        "__MACOSX/ann.ipynb",
        "._ann.ipynb",
    ]:
        write(f"class/{name}", TWO)
    write("class/bo/b.ipynb", TWELVE)
    write("class/bo/scribbles.ipynb", "1 + 1")
    Path("class/di").mkdir()
    Path("class/ed.zip").touch()
    assert "not marked: ed.zip" in run("grade", "class")
    rows = sheet()
    assert list(rows) == ["ann", "bo", "cy/draft", "cy/final", "di", "Zoë 李"]
    columns = ["problem 2.1 (of 1)", "problem 12.1a (of 1)"]
    assert [rows[name][column] for name in ("ann", "bo") for column in columns] == [
        "1",
        "",
        "1",
        "1",
    ]
    assert "scribbles.ipynb has none of the problems" in rows["bo"]["notes"]
    assert (rows["di"]["marks"], rows["di"]["notes"][:20]) == ("0", "There is no notebook")
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b'{"cells": [{"cell_ty', "damaged"),
        (b"\x89PNG\xff\xfe", "damaged"),
        (b'{"cells": [1]}', "damaged"),
        (b"[" * 5000, "damaged"),
        (b" " * 10_001, "Clear its outputs"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_costs_only_its_own_marks(
    write, run, sheet, monkeypatch, content, words
):
    write("class/ann.ipynb", TWO)
    Path("class/bo.ipynb").write_bytes(content)
    if len(content) > 10_000:
        os.truncate("class/bo.ipynb", _cells.MAX_MEGABYTES * 10**6 + 1)
    run("grade", "class")
    ann, bo = sheet().values()
    assert (ann["marks"], bo["marks"], bo["out of"]) == (ann["out of"], "0", ann["out of"])
    assert words in bo["notes"]


def test_a_failure_of_marking_itself_gives_no_mark_and_not_zero(write, run, sheet):
    write("class/ann.ipynb", "unlucky", TWO)
    write("class/bo.ipynb", TWO)
    assert "1 submission could not be marked" in run("grade", "class", succeeds=False)
    assert [row["marks"] == "" for row in sheet().values()] == [True, False]


def test_names_stay_text(write, run, sheet):
    for name in ["=1+1", "@ann", "007", "1E5", "3-4", "20261234", "O'Neil, Bo"]:
        write(f"class/{name}.ipynb", TWO)
    run("grade", "class")
    assert set(sheet()) == {"'=1+1", "'@ann", "'007", "'1E5", "'3-4", "20261234", "O'Neil, Bo"}
    assert sheet()["'=1+1"]["files"] == "'=1+1.ipynb"


def test_a_rerun_keeps_the_earlier_sheet(write, run, sheet):
    write("class/ann.ipynb", TWO)
    Path("marks.csv").write_text("my edits")
    assert "in marks-2.csv. marks.csv was kept" in run("grade", "class")
    assert Path("marks.csv").read_text() == "my edits"
    assert list(sheet("marks-2.csv")) == ["ann"]


def test_a_sheet_that_is_edited_during_the_run_is_kept(sheet):
    marks = Sheet(Path("marks.csv"), ["student"])
    marks.save([])
    Path("marks.csv").write_text("my edits")
    marks.save([{"student": "ann"}])
    marks.save([{"student": "bo"}])
    assert Path("marks.csv").read_text() == "my edits"
    assert list(sheet("marks-2.csv")) == ["bo"]


def test_a_folder_with_nothing_to_mark_is_refused(write, run):
    assert "not a folder" in run("grade", "class", succeeds=False)
    Path("class").mkdir()
    assert "no notebook" in run("grade", "class", succeeds=False)
    write("class/ann.ipynb", "x = 1")
    assert "--key" in run("grade", "class", succeeds=False)
    assert not Path("marks.csv").exists()
