"""The mark sheet: a CSV with a row per student, which never replaces anybody's file."""

import csv
import io
import re
from pathlib import Path

from mnc.core.files import Occupied, explained, write, write_numbered
from mnc.core.spreadsheet import as_text
from mnc.teaching.grading.key import Key
from mnc.teaching.grading.marking import Marked, Outcome
from mnc.teaching.grading.parts import Part
from mnc.teaching.grading.submissions import Student

Row = dict[str, str]
MAX_CHARACTERS = 30_000  # Excel holds 32,767 in a cell.
MAX_NOTES = 8
VERDICTS = {
    "correct": "Correct.",
    "partly": "Partly right.",
    "open": "You wrote:",
    "not run": "Not checked.",
    "wrong": "Wrong.",
    "incomplete": "Not finished.",
    "not attempted": "No answer.",
    "no data": "Not checked.",
}
# Names that a spreadsheet would turn into another number, or a date: 007, 1E5, 3-4, TRUE.
_NOT_TEXT = re.compile(r"(?![1-9]\d{0,10}\Z)\d[\d .,:/%eE+-]*|true|false", re.I)


def columns(keys: list[Key], *, ids: bool) -> list[str]:
    """Name the columns. Each open question's answer stands beside an empty one for its mark."""
    parts = [part for key in keys for part in key.parts]
    names = ["student", *["id"] * ids, "marks", "out of", "answers to read", "notes", "feedback"]
    names += ["files"]
    names += [_column(part) for part in parts if not part.open]
    names += [name for p in parts if p.open for name in (f"answer {p.name}", _column(p))]
    return [*names, "unplaced text"]


def row(student: Student, results: list[Marked] | str, keys: list[Key], root: Path) -> Row:
    """Fill in a student's row. Given a reason for having no results, leave the marks empty."""
    files = [notebook.path.relative_to(root).as_posix() for notebook in student.notebooks]
    cells = {"student": _name(student.name), "files": "\n".join(files)}
    cells |= {"id": _name(student.id)} if student.id else {}
    if isinstance(results, str):
        return cells | {"notes": f"Not marked: {results}"}
    notes, blank, feedback, total, to_read = list(student.notes), [], [], 0.0, 0
    for marked in results:
        notes += marked.notes
        for part in marked.key.parts:
            outcome = marked.outcomes[part.name]
            if outcome.status == "open":
                cells[f"answer {part.name}"] = outcome.message
                to_read += 1
                continue
            if (earned := outcome.earned(part)) is not None:
                cells[_column(part)] = number(earned)
                total += earned
            elif not part.open:
                blank.append(part.name)
            if outcome.status != "correct":
                feedback.append(verdict_line(part, outcome))
    if results and not feedback:
        feedback.append("Every checked answer is correct.")
    if blank:
        notes.insert(0, f"Not run, so blank and not in the total: problem {', '.join(blank)}.")
    if len(notes) > (most := MAX_NOTES + len(student.notes)):
        notes[most:] = [f"And {len(notes) - most} more."]
    taken = [marked.key for marked in results] or keys
    return cells | {
        "marks": number(total),
        "out of": number(sum(p.points for key in taken for p in key.parts if not p.open)),
        "answers to read": str(to_read),
        "notes": "\n".join(notes),
        "feedback": "\n".join(feedback or student.notes),
        "unplaced text": "\n".join(marked.unplaced for marked in results if marked.unplaced),
    }


def verdict_line(part: Part, outcome: Outcome) -> str:
    """Say why a part earned nothing."""
    reason = f"{outcome.message} {outcome.detail}".strip()[:500]
    return f"Problem {part.name}: {VERDICTS[outcome.status]} {reason}".strip()


def _name(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(text) else text


def _column(part: Part) -> str:
    # A bare "1.1" would become a number or a date.
    return f"problem {part.name} (of {number(part.points)})"


def number(points: float) -> str:
    """Write a mark."""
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
        with explained(self.path, "Choose another place with -o."):
            self._wanted.parent.mkdir(parents=True, exist_ok=True)
            try:
                write(self.path, content, replace=self._is_our_last_save)
            except (Occupied, PermissionError):  # Excel locks a file that it has open.
                self.path = write_numbered(self._wanted, content)
        self._saved = content

    def _is_our_last_save(self, path: Path) -> bool:
        return self._saved is not None and path.read_bytes() == self._saved


def plain(text: str) -> str:
    """Drop what would steer a terminal."""
    return re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f]", "", text)


def _cell(text: str) -> str:
    text = plain(text)
    if len(text) > MAX_CHARACTERS:
        text = f"{text[:MAX_CHARACTERS]}… (The notebook has the rest.)"
    return as_text(text)
