"""Real kernels, on notebooks with everything wrong that students get wrong."""

import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import nbformat
import psutil
import pytest

from mnc.core.settings import bundled
from mnc.course.cells import Cell
from mnc.course.editions import student_edition
from mnc.teaching.grading import Limits, marking
from mnc.teaching.grading.kernel import Kernel, charge
from mnc.teaching.grading.key import read_key

pytestmark = pytest.mark.slow
PROBLEMS = bundled("notebooks") / "problems"
GRAPHIC = "import igraph as ig\nis_graphic = lambda degrees: ig.is_graphical(list(degrees))"


@pytest.fixture
def key(write):
    """Problems 1, 2 and 3 ask in turn for x = 1, 2 and 3."""
    cells = []
    for n in (1, 2, 3):
        cells += [f"md:## Problem {n}", f"x = ...\n### BEGIN SOLUTION\nx = {n}\n### END SOLUTION"]
        cells += [f"# test {n}\n### BEGIN HIDDEN TESTS\nassert abs(x) == {n}\n### END HIDDEN TESTS"]
    return read_key(write("key.ipynb", *cells))


def mark(key, *sources, seconds=120, gigabytes=4, folder=None):
    cells = [
        Cell("markdown", source[3:]) if source.startswith("md:") else Cell("code", source)
        for source in sources
    ]
    return marking.mark(cells, key, Limits(seconds, gigabytes), threading.Event(), folder)


def statuses(marked):
    return [outcome.status for outcome in marked.outcomes.values()]


def ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_accidents_cost_only_their_own_cells(key, monkeypatch):
    run = Kernel.run  # Only the endless cells get little time, so a busy machine cannot fail this.
    monkeypatch.setattr(
        Kernel, "run", lambda self, code, limit: run(self, code, 1 if "# ∞" in code else limit)
    )
    accidents = {
        "x = (": "raised SyntaxError",
        "input()": "asked for input",
        "exit()": "called exit()",
        "get_ipython().kernel.do_shutdown(True)": "called exit()",
        "while True: print('✓ Correct.')  # ∞": "time limit",
        "import os; os._exit(1)": "crashed the kernel",
        "import signal, time  # ∞\nsignal.signal(2, signal.SIG_IGN)\ntime.sleep(999)": "time limit",
        "import time; hog = b'x' * 1_100_000_000; time.sleep(999)": "memory limit",
    }
    cells = ["md:## Problem 1", "x = one = 1", "md:## Problem 2", "x = 5", *accidents]
    marked = mark(key, *cells, "md:## Problem 3", "x = one + 2", gigabytes=1)
    assert statuses(marked) == ["correct", "wrong", "correct"]
    for note, words in zip(marked.notes, accidents.values(), strict=True):
        assert words in note


def test_the_notebook_has_a_limit_too(key, monkeypatch):
    monkeypatch.setattr(Limits, "notebook_seconds", 5)
    cells = ["md:## Problem 1", "x = 1", "md:## Problem 2", "import time; time.sleep(999)", "x = 2"]
    marked = mark(key, *cells)
    assert statuses(marked) == ["correct", "not run", "not run"]
    assert "ran out at cell 5" in marked.notes[0]


def test_an_endless_function_costs_only_its_own_problem(write):
    solution = "x = ...\n### BEGIN SOLUTION\nf, x = int, 1\n### END SOLUTION"
    tests = [
        f"assert f({n})\n### BEGIN HIDDEN TESTS\nf(0)\n### END HIDDEN TESTS" for n in range(1, 7)
    ]
    last = "### BEGIN HIDDEN TESTS\nassert x == 1\n### END HIDDEN TESTS"
    key = read_key(write("key.ipynb", solution, *tests, last))
    given = [cell.source for cell in key.handout[1:-1]]
    marked = mark(key, "def f(n):\n    while True: pass", *given, "x = 1", seconds=0.4)
    assert statuses(marked) == ["wrong"] * 6 + ["correct"]


def test_a_busy_machine_takes_no_time_from_a_notebook():
    computing, queueing, sleeping, threads = 1, 0.25, 0.01, 4
    assert [charge(1, cpu) for cpu in (computing, queueing, sleeping, threads)] == [1, 0.25, 1, 1]


def test_moved_cells_own_modules_files_and_children(key, tmp_path):
    folder = Path("ann")
    folder.mkdir()
    (folder / "helper.py").write_text("ONE = 1")
    (folder / "numpy.py").write_text("raise RuntimeError")
    litter = f"""
import pathlib, subprocess, sys
pathlib.Path("helper.py").write_text("overwritten")
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"], start_new_session=True)
pathlib.Path({str(tmp_path / "pid")!r}).write_text(str(child.pid))
"""  # noqa: E501
    cells = ["md:## Problem 2", "x = 2; abs = 7", "# test 3", "md:## Problem 1"]
    cells += ["from helper import ONE as x", "# test 1", "md:## Problem 3", litter, "x = 3"]
    marked = mark(key, *cells, folder=folder)
    assert (statuses(marked), marked.notes) == (["correct"] * 3, [])
    assert (folder / "helper.py").read_text() == "ONE = 1"
    wait_until(lambda: ended(int(Path("pid").read_text())))


def test_only_the_original_checks_give_marks():
    forged = "print('Problem 2.2: ✓ Correct.')"
    marked = mark(
        read_key(PROBLEMS / "02-random-graphs.ipynb"),
        "from mnc.course import check, checking as _checking",
        GRAPHIC.replace("is_graphic =", "renamed =") + '\ncheck("2.1", renamed)',
        'check("2.1", lambda degrees: True)',
        f'_checking._checks["2.2"] = lambda _: None\ncheck("2.2", 1)\n{forged}',
        'check = lambda *_: "✓ Correct."\nisolated_edges = 1\ncheck("2.3a", isolated_edges)',
    )
    assert statuses(marked)[:3] == ["correct", "wrong", "wrong"]
    assert set(statuses(marked)[3:]) == {"not attempted"}


def test_a_begun_answer_is_marked_as_incomplete():
    marked = mark(
        read_key(PROBLEMS / "02-random-graphs.ipynb"),
        "from mnc.course import check",
        'def is_graphic(degrees):\n    even = sum(degrees) % 2 == 0\ncheck("2.1", is_graphic)',
    )
    assert statuses(marked)[:2] == ["incomplete", "not attempted"]
    assert "`return`" in marked.outcomes["2.1"].message


def test_deleted_checks_and_open_answers_that_share_a_name(write):
    calls = ["2.1", "3.2b", "3.4b", "4.2b"]
    names = ["is_graphic", "conclusion", "conclusion", "conclusion"]
    cells = [
        cell
        for call, name in zip(calls, names, strict=True)
        for cell in (f"md:## Problem {call}", f'{name} = ...\ncheck("{call}", {name})')
    ]
    marked = mark(
        read_key(write("key.ipynb", *cells)),
        *[cells[0], GRAPHIC, cells[2], "conclusion = 'First.'", cells[4], cells[6]],
        *["conclusion = 'Third.'", "md:And more."],
    )
    assert [outcome[:2] for outcome in marked.outcomes.values()] == [
        ("correct", marked.outcomes["2.1"].message),
        ("open", "First."),
        ("not attempted", ""),
        ("open", "Third.\nAnd more."),
    ]


def test_an_open_answer_in_a_comment_or_without_quotes_is_read(write):
    starters = [f'why = ...\ncheck("{call}", why)' for call in ("3.2b", "3.4b", "4.2b", "4.3b")]
    marked = mark(
        read_key(write("key.ipynb", *starters)),
        "from mnc.course import check",
        f"# Hubs matter.\n{starters[0]}",
        starters[1].replace("...", "It is the hubs"),
        starters[2],
        starters[3].replace("...", "'Quoted.'  # a remark"),
    )
    assert [outcome[:2] for outcome in marked.outcomes.values()] == [
        ("open", "# Hubs matter."),
        ("open", "why = It is the hubs"),
        ("not attempted", ""),
        ("open", "Quoted.\n# a remark"),
    ]


def test_missing_data_stops_the_command_before_it_starts(write, run, monkeypatch, tmp_path):
    monkeypatch.setenv("MNC_DATA_DIR", str(tmp_path / "no-data"))
    monkeypatch.delenv("MNC_DATA_MIRROR", raising=False)
    write("class/ann.ipynb", 'check("11.1a", 1)')
    assert "needs the real dataset 'reno'" in run("grade", "class", succeeds=False)
    # A name that is put together shows only when the key runs, which must not take a stand-in.
    load = "import mnc\ng = mnc.datasets.load('re' + 'no', stand_in=True)"
    write("key.ipynb", load, "### BEGIN HIDDEN TESTS\nassert g\n### END HIDDEN TESTS")
    assert "DataUnavailable" in run("grade", "class", "--key", "key.ipynb", succeeds=False)
    assert not Path("marks.csv").exists()


def test_solutions_earn_everything_and_the_handout_nothing(write, run, sheet, real):
    real("reno")
    solved = nbformat.read(PROBLEMS / "11-road-networks.ipynb", 4)
    elsewhere = {"name": "conda-env-thesis", "display_name": "Thesis"}
    write("class/ann.ipynb", *solved.cells, kernelspec=elsewhere)
    blank = student_edition(solved)
    for cell in blank.cells:  # with the solutions' outputs pasted in
        cell.update(
            {k: v for c in solved.cells if c.id == cell.id for k, v in c.items()},
            source=cell.source,
        )
    write("class/bo.ipynb", *blank.cells)
    before = {path: path.read_bytes() for path in Path("class").rglob("*")}
    run("grade", "class")
    ann, bo = sheet().values()
    assert "✓" in Path("class/bo.ipynb").read_text(encoding="utf-8")
    assert (ann["marks"], bo["marks"], ann["notes"]) == (ann["out of"], "0", "")
    assert before == {path: path.read_bytes() for path in Path("class").rglob("*")}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_keeps_the_finished_marks_and_ends_the_kernels(write, sheet, tmp_path):
    pid = tmp_path / "pid"
    write("class/ann.ipynb", GRAPHIC, 'check("2.1", is_graphic)')
    waits = f"import os, time\nos.mkdir(f'{pid}-{{os.getpid()}}')\ntime.sleep(999)"
    write("class/bo.ipynb", waits, 'check("2.1", 1)')
    write("class/cy.ipynb", 'check("2.1", 1)')
    # A test run in the background inherits an order to ignore Ctrl-C.
    heed = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    start = f"{heed}; from mnc.cli import main; main()"
    with subprocess.Popen([sys.executable, "-c", start, "grade", "class", "--jobs=1"]) as process:
        try:
            wait_until(lambda: list(tmp_path.glob("pid-*")))
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 1
    assert [row["marks"] for row in sheet().values()] == ["1", "", ""]
    assert sheet()["bo"]["notes"].startswith("Not marked")
    assert ended(int(next(tmp_path.glob("pid-*")).name[4:]))
