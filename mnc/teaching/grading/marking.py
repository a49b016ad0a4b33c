"""Runs one notebook against one key."""

import builtins
import contextlib
import json
import re
import shutil
import tempfile
import threading
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from mnc.course.cells import MAX_MEGABYTES, Cell
from mnc.teaching.grading.kernel import Kernel, Limits
from mnc.teaching.grading.key import Key
from mnc.teaching.grading.parts import Part
from mnc.teaching.grading.placement import UNPLACED, Placement
from mnc.teaching.grading.submissions import files_in
from mnc.teaching.grading.syntax import bound, parse

# Of several verdicts on one part, the latest of the highest rank stands.
RANKS = {
    "not attempted": 0,
    "incomplete": 1,
    "no data": 1,
    "unfinished": 2,
    "wrong": 2,
    "open": 2,
    "not run": 3,
    "partly": 3,
    "correct": 4,
}
MAX_STOPS = 5  # at the time limit, among one part's cells
EXAMINER = "__import__('sys').mnc_examiner"  # out of reach of %reset and of the student's names


class Outcome(NamedTuple):
    """A verdict on a part. For an open question, the message is the answer."""

    status: str = "not attempted"
    message: str = ""
    detail: str = ""  # for the instructor only, since it may quote a hidden test
    share: float = 0  # of the points, where it is partly right

    def earned(self, part: Part) -> float | None:
        """Return the mark, or None where a person must give it."""
        if part.open or self.status in ("not run", "no data"):
            return None
        return part.points * (1 if self.status == "correct" else self.share)


@dataclass
class Marked:
    """What became of a notebook."""

    key: Key
    outcomes: dict[str, Outcome]
    notes: list[str] = field(default_factory=list)
    unplaced: str = ""  # what the student wrote away from any open question


def mark(
    cells: list[Cell],
    key: Key,
    limits: Limits,
    cancel: threading.Event,
    folder: Path | None = None,
    seed: int = 0,
) -> Marked:
    """Run the cells in a scratch copy of the student's `folder`, and judge each part."""
    with tempfile.TemporaryDirectory(prefix="mnc-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        sitting = _Sitting(key, Kernel(scratch, limits, cancel), scratch / "verdicts", seed)
        sitting.marked.notes += _furnish(scratch / "work", key, folder)
        try:
            sitting.sit(cells, limits)
        finally:
            sitting.kernel.stop()
    return sitting.marked


def key_files(key: Key) -> list[Path]:
    """List the files beside a key that its code names, such as a graph to read."""
    home = key.path.resolve().parent
    found: list[Path] = []
    for word in sorted(key.words):
        with contextlib.suppress(OSError, ValueError):  # Most strings are not paths.
            path = (home / word).resolve()
            if path != home and path.is_relative_to(home) and not Path(word).is_absolute():
                found += [path] if path.is_file() else files_in(path)
    return [path.relative_to(home) for path in found if path.suffix.lower() != ".ipynb"]


def _furnish(work: Path, key: Key, folder: Path | None) -> list[str]:
    """Copy the student's other files, then the key's. Return a note on each that is left out."""
    copies, notes, room = {}, [], MAX_MEGABYTES * 1e6
    own = [path for path in files_in(folder) if path.suffix.lower() != ".ipynb"] if folder else []
    for path in sorted(own, key=lambda path: path.stat().st_size):
        room -= path.stat().st_size
        if room < 0:
            notes.append(f"{path.name} was left out: the files exceed {MAX_MEGABYTES} MB.")
        elif folder:
            copies[path.relative_to(folder)] = path
    copies |= {name: key.path.resolve().parent / name for name in key_files(key)}
    for name, path in copies.items():
        try:
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, work / name)
        except OSError as error:
            notes.append(f"{path.name} was left out: {error.strerror}.")
    return notes


class _OutOfTime(Exception):
    pass


class _Sitting:
    """One pass through a notebook. A kernel that is lost is replaced, and brought up to date."""

    def __init__(self, key: Key, kernel: Kernel, log: Path, seed: int) -> None:
        self.key, self.kernel, self._log, self._seed = key, kernel, log, seed
        self.marked = Marked(key, {part.name: Outcome() for part in key.parts})
        self._survived: list[str] = []  # the cells to run again in a new kernel
        self._changed = {part.name for part in key.parts}  # since their last verdict
        self._stops = Counter[str]()
        self._troubles: dict[str, str] = {}
        self._open_answers: set[str] = set()
        self._read_to = 0
        log.touch()

    def sit(self, cells: list[Cell], limits: Limits) -> None:
        self._cell_seconds, self._seconds_left = limits.cell_seconds, limits.notebook_seconds
        self._placed = placed = Placement(cells, self.key)
        due, i = placed.due_after(), 0
        deleted = {
            place: min(placed.ends(place), default=-1)
            for place in self.key.given
            if place not in placed.originals.values()
        }
        try:
            for i in range(-1, len(cells)):
                if i >= 0:
                    self._sit_cell(i, cells[i])
                for place in [place for place, after in deleted.items() if after == i]:
                    self._give(place, "missing")
                for part in due[i]:
                    self._judge(part, i)
            # An answer may have been moved below its check.
            for part in self.key.parts:
                if not part.open:
                    self._judge(part, i, again=True)
        except _OutOfTime:
            self.marked.notes.insert(
                0,
                f"The notebook's {limits.notebook_seconds:g} s ran out at cell {i + 1} of "
                f"{len(cells)}. The rest was not run.",
            )
            for part in (part for j, parts in due.items() if j >= i for part in parts):
                if part.name in self._changed:
                    self._never_run(part, "The notebook's time ran out before it.")
        self._conclude()

    def _sit_cell(self, i: int, cell: Cell) -> None:
        place, part = self._placed.originals.get(i, -1), self.key.part_at(self._placed.at[i])
        source = cell.source if cell.kind == "code" else ""
        is_test = place == part.cell and part.kind == "tests"
        untouched = is_test and cell.lines == self.key.handout[place].lines
        if untouched and part.nbgrader:
            self._changed.add(part.name)
            return  # nbgrader runs a test cell once, and so does `_judge`.
        if place not in self.key.given:
            stopped = self._run_own(i, source, part, is_test=untouched).startswith("was stopped")
            if stopped and untouched:  # The same lines begin its tests.
                self._keep(part, Outcome("unfinished"), "was stopped at a limit.")
                self._changed.discard(part.name)
            return
        before, intact, after = f"\n{source}\n".partition(f"\n{self.key.given[place]}\n")
        self._run_own(i, before, part)
        self._give(place, "" if intact else "changed")
        self._run_own(i, after, part)

    def _run_own(self, i: int, source: str, part: Part, *, is_test: bool = False) -> str:
        """Run code of the student's, and note what went wrong. A failed test has its verdict."""
        if not source.strip():
            return ""
        if self._stops[part.name] >= MAX_STOPS:
            self._never_run(part, f"{MAX_STOPS} of its cells met the time limit before it.")
            return ""
        trouble = self._run_cell(source)
        self._stops[part.name] += "time limit" in trouble
        if trouble and not (is_test and trouble.startswith("raised")):
            note = f"Cell {i + 1} ({self._placed.cells[i].lines[0][:40]}) {trouble}"
            self.marked.notes.append(note)
            self._troubles.setdefault(part.name, note)
        return trouble

    def _give(self, place: int, fault: str) -> None:
        """Run the key's own code on the key's own values, and keep what it defines."""
        code = self.key.given[place]
        names = sorted(bound(parse(code)) & self.key.protected)
        used = sorted(self.key.protected.intersection(re.findall(r"\w+", code)))
        self._run_cell(f"{EXAMINER}.restore({used!r});")
        trouble = self._run_cell(code)
        self._run_cell(f"{EXAMINER}.protect({names!r})")
        cell = f"The given cell ({code.strip().partition(chr(10))[0][:40]})"
        if fault:
            self.marked.notes.append(f"{cell} was {fault}, so the original was run.")
        if trouble:
            self.marked.notes.append(f"{cell} {trouble}")

    def _run_cell(self, source: str) -> str:
        trouble = self._run(source)
        if self.kernel.alive and not trouble.startswith("was stopped"):
            self._survived.append(source)
        words = set(re.findall(r"\w+", source))
        verdicts = self._new_verdicts()
        for part in self.key.parts:
            lacking = re.findall(r"name '(\w+)'", self.marked.outcomes[part.name].detail)
            if words & {*part.reads, *lacking}:
                self._changed.add(part.name)
            if part.name in verdicts:
                self._keep(part, verdicts[part.name], trouble)
                last_line = source.strip().rpartition("\n")[2].strip()
                if last_line.replace('"', "'") == part.code:  # The original check has run.
                    self._changed.discard(part.name)
        return trouble

    def _judge(self, part: Part, done: int, *, again: bool = False) -> None:
        old = self.marked.outcomes[part.name]
        if not part.code or part.name not in self._changed:
            return
        share = part.nbgrader and not again
        if (old.status == "correct" and not share) or self._placed.holds_another_answer(part, done):
            return
        # Tests that read nothing but the given objects are looking for the answer in them.
        imported = bound(parse("\n".join(self.key.imports)))
        protect = bool(part.reads - self.key.protected - imported - set(dir(builtins)))
        code = f"{EXAMINER}.judge(*{(asdict(part), sorted(part.reads), protect, share)!r})"
        trouble = self._run(code)
        self._changed.discard(part.name)
        if share and not trouble:
            self._survived.append(code)
        outcome = self._new_verdicts().get(part.name, Outcome("unfinished"))
        if outcome.status == "open" and outcome.message in self._open_answers:
            return  # The name still holds the answer to an earlier question.
        if trouble and self._seconds_left <= 0:
            self._changed.add(part.name)  # It did not get its full time.
            raise _OutOfTime
        if outcome.earned(part) or not again or old.status == "not attempted":
            self._keep(part, outcome, trouble)
            if trouble:
                self.marked.notes.append(f"The check of problem {part.name} {trouble}")

    def _never_run(self, part: Part, reason: str) -> None:
        if not part.open and not self.marked.outcomes[part.name].earned(part):
            self.marked.outcomes[part.name] = Outcome("not run", reason)

    def _keep(self, part: Part, new: Outcome, trouble: str) -> None:
        old = self.marked.outcomes[part.name]
        if new.status == "unfinished":
            new = Outcome("wrong", f"The check {trouble or 'did not finish.'}")
        if new.status == "open":
            if old.status == "open" and new.message in self._open_answers:
                return
            self._open_answers.add(new.message)
            if old.status == "open":
                new = Outcome("open", f"{old.message}\n{new.message}")
        if (RANKS[new.status], new.share) >= (RANKS[old.status], old.share):
            self.marked.outcomes[part.name] = new

    def _run(self, code: str) -> str:
        while not self.kernel.alive:
            self._revive()
        return self._timed(code)

    def _revive(self) -> None:
        parts = [part.name for part in self.key.parts if part.kind == "check"]
        arguments = str(self._log), self.key.imports, parts, self._seed
        self.kernel.start(
            "from mnc.teaching.grading.examiner import Examiner\n"
            f"{EXAMINER} = Examiner(*{arguments!r})\ndel Examiner"
        )
        for i, code in enumerate(self._survived):
            self._timed(code)
            if not self.kernel.alive:
                del self._survived[i]
                break
        self._new_verdicts()  # These were counted the first time.

    def _timed(self, code: str) -> str:
        if self._seconds_left <= 0:
            raise _OutOfTime
        trouble = self.kernel.run(code, min(self._cell_seconds, self._seconds_left))
        # An endless loop costs its own problem, and takes no time from those after it.
        if "time limit" not in trouble or self._seconds_left < self._cell_seconds:
            self._seconds_left -= self.kernel.seconds
        return trouble

    def _new_verdicts(self) -> dict[str, Outcome]:
        verdicts: dict[str, Outcome] = {}
        with contextlib.suppress(OSError), self._log.open("rb") as log:
            log.seek(self._read_to)
            for line in log:
                with contextlib.suppress(ValueError):  # A kernel may die in mid-line.
                    name, *outcome = json.loads(line)
                    if verdicts.get(name, Outcome()).status != "correct":
                        verdicts[name] = Outcome(*outcome)
            self._read_to = log.tell()
        return verdicts

    def _conclude(self) -> None:
        outcomes = self.marked.outcomes
        written = self._placed.written({n for n in outcomes if outcomes[n].status == "open"})
        self.marked.unplaced = written.get(UNPLACED, "")
        for part in self.key.parts:
            old = outcomes[part.name]
            if part.name in written:
                answers = [old.message] * (old.status == "open") + [written[part.name]]
                outcomes[part.name] = Outcome("open", "\n".join(answers))
            elif part.kind == "task":  # Its work may be anywhere.
                outcomes[part.name] = Outcome("open", "See the notebook.")
            elif old.status in ("not attempted", "incomplete") and part.name in self._troubles:
                message = f"{old.message} {self._troubles[part.name]}".strip()
                outcomes[part.name] = old._replace(message=message)
