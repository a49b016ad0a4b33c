"""The mark sheet: a CSV with a row per student, which never replaces anybody's file."""

import contextlib
import csv
import io
import itertools
import re
from pathlib import Path

from mnc.core.errors import InputError
from mnc.core.spreadsheet import as_text
from mnc.course._files import write_whole
from mnc.course.grading._key import Key, Part
from mnc.course.grading._marking import Marked, Outcome
from mnc.course.grading._submissions import Student

Row = dict[str, str]
MAX_CHARACTERS = 30_000  # Excel holds 32,767 in a cell.
MAX_NOTES = 8
VERDICTS = {"wrong": "Wrong.", "not attempted": "No answer.", "no data": "Not checked."}
# Names that a spreadsheet would turn into another number, or a date: 007, 1E5, 3-4, TRUE.
_NOT_TEXT = re.compile(r"(?![1-9]\d{0,10}\Z)\d[\d .,:/%eE+-]*|true|false", re.I)


def columns(keys: list[Key]) -> list[str]:
    """Name the columns. Each open question's answer stands beside an empty one for its mark."""
    parts = [part for key in keys for part in key.parts]
    names = ["student", "marks", "out of", "answers to read", "notes", "feedback", "files"]
    names += [_column(part) for part in parts if not part.open]
    return names + [name for p in parts if p.open for name in (f"answer {p.name}", _column(p))]


def row(student: Student, results: list[Marked] | str, keys: list[Key], root: Path) -> Row:
    """Fill in a student's row. Given a reason for having no results, leave the marks empty."""
    files = [notebook.path.relative_to(root).as_posix() for notebook in student.notebooks]
    guard = "'" if _NOT_TEXT.fullmatch(student.name) else ""
    cells = {"student": guard + student.name, "files": "\n".join(files)}
    if isinstance(results, str):
        return cells | {"notes": f"Not marked: {results}"}
    notes, feedback, total, to_read = [], [], 0.0, 0
    for marked in results:
        notes += marked.notes
        for part in marked.key.parts:
            outcome = marked.outcomes[part.name]
            if outcome.status == "open":
                cells[f"answer {part.name}"] = outcome.message
                to_read += 1
                continue
            if outcome.status == "no data":
                notes.insert(0, f"Problem {part.name} found no data, so mark it yourself.")
            elif not part.open:
                earned = part.points * (outcome.status == "correct")
                cells[_column(part)] = _number(earned)
                total += earned
            if outcome.status != "correct":
                feedback.append(verdict_line(part, outcome))
    if results and not feedback:
        feedback.append("Every checked answer is correct.")
    notes += student.notes
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [f"And {len(notes) - MAX_NOTES} more."]
    taken = [marked.key for marked in results] or keys
    return cells | {
        "marks": _number(total),
        "out of": _number(sum(p.points for key in taken for p in key.parts if not p.open)),
        "answers to read": str(to_read),
        "notes": "\n".join(notes),
        "feedback": "\n".join(feedback or student.notes),
    }


def verdict_line(part: Part, outcome: Outcome) -> str:
    """Say why a part earned nothing."""
    return f"Problem {part.name}: {VERDICTS[outcome.status]} {outcome.message[:500]}".strip()


def _column(part: Part) -> str:
    # A bare "1.1" would become a number or a date.
    return f"problem {part.name} (of {_number(part.points)})"


def _number(points: float) -> str:
    return f"{round(points, 2):g}"


class Sheet:
    """A CSV that is saved again after every student, for as long as nobody else changes it."""

    def __init__(self, wanted: Path, names: list[str]) -> None:
        self.path = self._wanted = wanted
        self._names = names
        self._saved: bytes | None = None

    def save(self, rows: list[Row]) -> None:
        """Write the rows, under a new name if the file holds anything but our last save."""
        text = io.StringIO()
        writer = csv.DictWriter(text, self._names)
        writer.writeheader()
        writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
        # Without the byte-order mark, Excel garbles every accent.
        content = text.getvalue().encode("utf-8-sig", errors="replace")
        try:
            if not self._replace(content):
                self._create(content)
        except OSError as error:
            raise InputError(
                f"Cannot write {self.path}: {error.strerror}. Choose another place with -o."
            ) from None
        self._saved = content

    def _replace(self, content: bytes) -> bool:
        # Excel locks a file that it has open.
        with contextlib.suppress(FileNotFoundError, PermissionError):
            if self._saved and self.path.read_bytes() == self._saved:
                write_whole(self.path, content)
                return True
        return False

    def _create(self, content: bytes) -> None:
        self._wanted.parent.mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            self.path = self._wanted.with_stem(self._wanted.stem + f"-{number}" * (number > 1))
            with contextlib.suppress(FileExistsError), self.path.open("xb") as file:
                file.write(content)
                return


def _cell(text: str) -> str:
    plain = re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f]", "", text)
    return as_text(plain if len(plain) <= MAX_CHARACTERS else plain[:MAX_CHARACTERS] + "…")
