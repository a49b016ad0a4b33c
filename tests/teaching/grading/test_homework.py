"""The ready keys, and the command that copies them."""

import threading
from pathlib import Path

import nbformat
import pytest

from mnc.course import seeds
from mnc.course.cells import Cell
from mnc.teaching.grading import Limits
from mnc.teaching.grading.key import read_key
from mnc.teaching.grading.marking import mark
from mnc.teaching.homework import KEYS

each_key = pytest.mark.parametrize("path", KEYS, ids=lambda path: path.stem)


def statuses(cells, key, seed):
    marked = mark(cells, key, Limits(60, 4), threading.Event(), seed=seed)
    return {part.name: marked.outcomes[part.name].status for part in key.parts if not part.open}


@each_key
def test_a_key_has_twenty_points_mark_schemes_and_no_outputs(path):
    key, cells = read_key(path), nbformat.read(path, 4).cells
    assert key.seeded
    assert not key.remarks
    assert sum(part.points for part in key.parts) == 20
    assert sum("BEGIN MARK SCHEME" in cell.source for cell in cells) == 4
    assert sum(part.open for part in key.parts) == 4
    assert not any(cell.get("outputs") for cell in cells)


@each_key
def test_a_key_does_not_count_the_cells_to_run_since_a_roster_adds_one(path):
    opening, *rest = nbformat.read(path, 4).cells
    assert "Run the cells above Problem 1" in opening.source
    assert next(c for c in rest if c.cell_type == "markdown").source.startswith("## Problem 1")


@each_key
def test_the_solutions_earn_everything_and_the_handout_nothing(path, no_kernel):
    key = read_key(path)
    for seed in (0, 77, 2**31 - 1):
        assert set(statuses(key.solved, key, seed).values()) == {"correct"}
    blank = mark(key.handout, key, Limits(60, 4), threading.Event(), seed=77)
    assert {outcome.status for outcome in blank.outcomes.values()} == {"not attempted"}
    assert not blank.notes


@each_key
def test_a_classmates_answers_fail_every_part(path, no_kernel, monkeypatch):
    key, theirs = read_key(path), {}
    seeds.fix_for_marking(1)
    exec("\n".join(cell.source for cell in key.solved if cell.kind == "code"), theirs)
    monkeypatch.setattr(seeds, "classmate", theirs, raising=False)
    cells = []
    for cell, solved in zip(key.handout, key.solved, strict=True):
        names = [line.removesuffix(" = ...") for line in cell.lines if line.endswith(" = ...")]
        copied = [f"{name} = mnc.course.seeds.classmate[{name!r}]" for name in names]
        cells.append(Cell("code", "\n".join(copied), cell.id) if names else solved)
    assert set(statuses(cells, key, 1).values()) == {"correct"}
    assert set(statuses(cells, key, 2).values()) == {"wrong"}


def test_the_command_copies_seven_keys_and_replaces_none(run):
    assert "7 added" in run("keys", "mine")
    edited, deleted, *_ = sorted(Path("mine").iterdir())
    edited.write_text("my version")
    deleted.unlink()
    assert "1 added, 6 kept" in run("keys", "mine")
    assert (edited.read_text(), deleted.read_bytes()) == ("my version", KEYS[1].read_bytes())
    assert "Cannot write" in run("keys", edited, succeeds=False)


def test_the_course_has_no_key_even_with_its_solutions(run):
    run("lab", "course", "--solutions", "--copy-only")
    notebooks = list(Path("course").rglob("*.ipynb"))
    assert notebooks
    assert not [path for path in notebooks if b"MY_SEED" in path.read_bytes()]
