"""Runs one notebook against one key."""

import contextlib
import json
import re
import shutil
import tempfile
import threading
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mnc.course._cells import MAX_MEGABYTES, Cell
from mnc.course.grading._kernel import Kernel, Limits
from mnc.course.grading._key import Key, Part
from mnc.course.grading._placement import due_after, places, written_answers
from mnc.course.grading._submissions import files_in

# Of several verdicts on one part, the latest of the highest rank stands.
RANKS = {"not attempted": 0, "no data": 1, "unfinished": 2, "wrong": 2, "open": 2, "correct": 3}
EXAMINER = "__import__('sys').mnc_examiner"  # out of reach of %reset and of the student's names


class Outcome(NamedTuple):
    """A verdict on a part. For an open question, the message is the answer."""

    status: str = "not attempted"
    message: str = ""


@dataclass
class Marked:
    """What became of a notebook."""

    key: Key
    outcomes: dict[str, Outcome]
    notes: list[str] = field(default_factory=list)


def mark(
    cells: list[Cell],
    key: Key,
    limits: Limits,
    cancel: threading.Event,
    folder: Path | None = None,
) -> Marked:
    """Run the cells in a scratch copy of the student's `folder`, and judge each part."""
    with tempfile.TemporaryDirectory(prefix="mnc-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        sitting = _Sitting(key, Kernel(scratch, limits, cancel), scratch / "verdicts")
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

    def __init__(self, key: Key, kernel: Kernel, log: Path) -> None:
        self.key, self.kernel, self._log = key, kernel, log
        self.marked = Marked(key, {part.name: Outcome() for part in key.parts})
        self._survived: list[str] = []  # the cells to run again in a new kernel
        self._changed = {part.name for part in key.parts}  # since their last verdict
        self._reads = {part.name: part.reads for part in key.parts}
        self._open_answers: set[str] = set()
        self._read_to = 0
        log.touch()

    def sit(self, cells: list[Cell], limits: Limits) -> None:
        self._cell_seconds, self._seconds_left = limits.cell_seconds, limits.notebook_seconds
        due, at = due_after(cells, self.key), places(cells, self.key)
        troubles: dict[str, str] = {}
        try:
            for i, cell in enumerate(cells):
                if cell.kind == "code" and cell.lines and (trouble := self._run_cell(cell)):
                    note = f"Cell {i + 1} ({cell.lines[0][:40]}) {trouble}"
                    self.marked.notes.append(note)
                    troubles.setdefault(self.key.part_at(at[i]).name, note)
                for part in due[i]:
                    self._judge(part)
            # An answer may have been moved below its check.
            for part in self.key.parts:
                if not part.open:
                    self._judge(part, only_if_correct=True)
        except _OutOfTime:
            self.marked.notes.insert(
                0,
                f"The notebook's {limits.notebook_seconds:g} s ran out at cell {i + 1} of "
                f"{len(cells)}. The rest was not run.",
            )
        self._conclude(cells, troubles)

    def _run_cell(self, cell: Cell) -> str:
        trouble = self._run(cell.source)
        if self.kernel.alive and not trouble.startswith("was stopped"):
            self._survived.append(cell.source)
        words = set(re.findall(r"\w+", cell.source))
        self._changed |= {name for name, reads in self._reads.items() if reads & words}
        verdicts = self._new_verdicts()
        for part in self.key.parts:
            if part.name in verdicts:
                self._keep(part, verdicts[part.name], trouble)
                if cell.lines[-1].replace('"', "'") == part.code:  # The original check has run.
                    self._changed.discard(part.name)
        return trouble

    def _judge(self, part: Part, *, only_if_correct: bool = False) -> None:
        settled = self.marked.outcomes[part.name].status == "correct"
        if settled or part.kind == "text" or part.name not in self._changed:
            return
        self._changed.discard(part.name)
        arguments = part.name, part.kind, part.code, sorted(self._reads[part.name])
        trouble = self._run(f"{EXAMINER}.judge(*{arguments!r})")
        outcome = self._new_verdicts().get(part.name, Outcome("unfinished"))
        if outcome.status == "open" and outcome.message in self._open_answers:
            return  # The name still holds the answer to an earlier question.
        if outcome.status == "correct" or not only_if_correct:
            self._keep(part, outcome, trouble)
            if trouble:
                self.marked.notes.append(f"The check of problem {part.name} {trouble}")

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
        if RANKS[new.status] >= RANKS[old.status]:
            self.marked.outcomes[part.name] = new

    def _run(self, code: str) -> str:
        while not self.kernel.alive:
            self._revive()
        return self._timed(code)

    def _revive(self) -> None:
        parts = [part.name for part in self.key.parts if part.kind == "check"]
        arguments = str(self._log), self.key.imports, parts
        self.kernel.start(
            "from mnc.course.grading._examiner import Examiner\n"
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
        self._seconds_left -= self.kernel.seconds
        return trouble

    def _new_verdicts(self) -> dict[str, Outcome]:
        verdicts: dict[str, Outcome] = {}
        with contextlib.suppress(OSError), self._log.open("rb") as log:
            log.seek(self._read_to)
            for line in log:
                with contextlib.suppress(ValueError):  # A kernel may die in mid-line.
                    name, status, message = json.loads(line)
                    if verdicts.get(name, Outcome()).status != "correct":
                        verdicts[name] = Outcome(status, message)
            self._read_to = log.tell()
        return verdicts

    def _conclude(self, cells: list[Cell], troubles: dict[str, str]) -> None:
        answered = {name for name, (status, _) in self.marked.outcomes.items() if status == "open"}
        written = written_answers(cells, self.key, answered)
        for part in self.key.parts:
            status, message = self.marked.outcomes[part.name]
            if part.name in written:
                answer = (
                    f"{message}\n{written[part.name]}" if status == "open" else written[part.name]
                )
                self.marked.outcomes[part.name] = Outcome("open", answer)
            elif status == "not attempted" and part.name in troubles:
                self.marked.outcomes[part.name] = Outcome(status, troubles[part.name])
