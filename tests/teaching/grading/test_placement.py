"""Whatever a student does to the cells, the marks follow the answers and no text is lost."""

import random
import threading

import pytest

from mnc.course.cells import Cell
from mnc.course.editions import HIDDEN_HERE
from mnc.teaching.grading import Limits, marking
from mnc.teaching.grading.key import read_key

NAMES = {"1": "x", "3": "x", "4": "y", "6": "x"}  # Problems 2 and 5 are open.


@pytest.fixture
def key(write):
    cells = ["import math"]
    for n in "123456":
        cells += [f"md:## Problem {n}\n\nThink of {n}.\nSay why."]
        if name := NAMES.get(n):
            cells += [f"{name} = ...\n### BEGIN SOLUTION\n{name} = {n}\n### END SOLUTION"]
            cells += [f"### BEGIN HIDDEN TESTS\nassert {name} == {n}\n### END HIDDEN TESTS"]
        else:
            cells += ["md:### BEGIN SOLUTION\nBecause.\n### END SOLUTION"]
    return read_key(write("key.ipynb", *cells))


def mark(cells, key):
    return marking.mark(cells, key, Limits(120, 4), threading.Event())


def shuffled(key, seed):
    """Return a submission, which of its answers are right, and all its text."""
    rng, cells, right, texts = random.Random(seed), list(key.handout), {}, []

    def text():
        texts.append(f"remark {len(texts)} of mine")
        return texts[-1]

    for part in key.parts:
        if part.open:
            cells[part.cell] = cells[part.cell]._replace(source=text())
            continue
        # A wrong answer is the right one to another problem.
        value = rng.choice([part.name, rng.choice(list(NAMES))])
        right[part.name], old = value == part.name, cells[part.cell - 1]
        answer = f"{NAMES[part.name]} = {value}  # for {part.name}"
        cells[part.cell - 1] = old._replace(source=old.source.replace("# your code here", answer))
    if seed % 3 == 0:  # The first release left a cell of hidden tests empty.
        cells = [cell._replace(source=cell.source.replace(HIDDEN_HERE, "")) for cell in cells]
    for i, cell in enumerate(cells):  # Retyped in place, and so with a new id.
        if rng.random() < 0.15:
            cells[i] = cell._replace(id=f"retyped{i}")
    for step in range(rng.randrange(8)):
        i, j = rng.randrange(len(cells)), rng.randrange(len(cells))
        match rng.choice(["insert", "move", "copy", "convert"]):
            case "insert":
                kind, form = rng.choice(
                    [
                        ("markdown", "{}"),
                        ("raw", "{}"),
                        ("code", "import math\n# {}"),
                        ("code", "{}"),
                    ]
                )
                cells.insert(j, Cell(kind, form.format(text()), f"new{step}"))
            case "move" if not cells[i].id.startswith("retyped"):
                cells.insert(j, cells.pop(i))
            case "copy":
                cells.insert(j, cells[i]._replace(id=f"copy{step}"))
            case "convert" if cells[i].source.startswith("remark"):
                cells[i] = cells[i]._replace(kind="code", source=f"# {cells[i].source}")
    return cells, right, texts


def holds(key, seed):
    cells, right, texts = shuffled(key, seed)
    marked = mark(cells, key)
    assert {name: marked.outcomes[name].status == "correct" for name in right} == right, seed
    found = "\n".join([marked.outcomes["2"].message, marked.outcomes["5"].message, marked.unplaced])
    assert [text for text in texts if text not in found] == [], seed


def test_any_mix_of_inserted_moved_copied_and_retyped_cells(key, no_kernel):
    for seed in [*range(400), 610, 694, 858, 1364]:
        holds(key, seed)


@pytest.mark.slow
def test_such_a_mix_in_a_kernel(key):
    holds(key, 5)


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize(
    ("kind", "source", "added"),
    [
        ("code", "import math\nprint('The hubs.')", True),
        ("markdown", "Say why.", False),
        ("markdown", "## Problem 1\nIt is the same.", False),
        ("code", "# The hubs.", False),
    ],
)
def test_an_open_answer_is_found_in_any_form(key, no_kernel, kind, source, added, ids):
    cells, place = [c if ids else c._replace(id="") for c in key.handout], key.parts[1].cell
    if added:
        cells.insert(place, Cell(kind, source))
    else:
        cells[place] = cells[place]._replace(kind=kind, source=source)
    marked = mark(cells, key)
    assert (marked.outcomes["2"][:2], marked.unplaced) == (("open", source), "")
    assert marked.outcomes["5"].status == "not attempted"
