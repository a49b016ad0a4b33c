"""What a finished run leaves beside the sheet: a file for each student, and a summary by part."""

from collections import Counter, defaultdict
from pathlib import Path

from mnc.core.files import explained, numbered, write_numbered
from mnc.course.folders import first_few
from mnc.teaching.grading.key import Key
from mnc.teaching.grading.marking import Marked
from mnc.teaching.grading.owners import file_name
from mnc.teaching.grading.roster import words
from mnc.teaching.grading.sheet import VERDICTS, Sheet, number, plain
from mnc.teaching.grading.submissions import Student

Results = list[tuple[Student, list[Marked]]]
LEAST_WORDS = 6  # Shorter answers agree by chance.
_COUNTED = {
    "correct": "correct",
    "partly": "partly right",
    "wrong": "wrong",
    "incomplete": "not finished",
    "not attempted": "no answer",
    "not run": "not checked",
    "no data": "not checked",
    "open": "to read",
}


def note_identical_answers(results: Results) -> None:
    """Note the written answers that are the same but for case, spacing and punctuation."""
    authors = defaultdict(list)
    for student, marked in results:
        for name, outcome in (item for m in marked for item in m.outcomes.items()):
            if outcome.status == "open" and len(said := words(outcome.message)) >= LEAST_WORDS:
                authors[name, *said].append(student)
    for (name, *_), students in authors.items():
        for student in students:
            if others := [other.name for other in students if other is not student]:
                student.notes.append(f"Answer {name} is the same as that of {first_few(others)}.")


def write_summary(sheet: Path, keys: list[Key], results: Results) -> Path:
    """Count the verdicts on each part, among those who handed it in."""
    rows, counted = [], list(dict.fromkeys(_COUNTED.values()))
    for key in keys:
        sat = [m for _, marked in results for m in marked if m.key is key]
        for part in key.parts:
            outcomes = [marked.outcomes[part.name] for marked in sat]
            counts = Counter(_COUNTED[outcome.status] for outcome in outcomes)
            marks = [mark for o in outcomes if (mark := o.earned(part)) is not None]
            slips = Counter(o.message for o in outcomes if o.status == "wrong").most_common(1)
            rows.append(
                {
                    "part": f"problem {part.name}",
                    "out of": number(part.points),
                    "mean": number(sum(marks) / len(marks)) if marks else "",
                    **{name: str(counts[name]) for name in counted},
                    "commonest fault": "".join(f"{text} ({count})" for text, count in slips),
                }
            )
    summary = Sheet(sheet.with_stem(f"{sheet.stem}-summary"), list(rows[0]) if rows else [])
    summary.save(rows)
    return summary.path


def write_feedback(sheet: Path, results: Results) -> Path:
    """Write a new folder of text files, which name no classmate and quote no hidden test."""
    wanted = sheet.with_name(f"{sheet.stem.replace('.', '-')}-feedback")
    folder = next(path for path in numbered(wanted) if not path.exists())
    with explained(folder, "Choose another place with -o."):
        folder.mkdir()
        for student, marked in results:
            text = plain("\n".join([f"Feedback for {student.name}", "", *_lines(marked), ""]))
            path = folder / f"{file_name(student.name)}.txt"
            write_numbered(path, text.encode(errors="replace"))
    return folder


def _lines(results: list[Marked]) -> list[str]:
    lines, total, out_of = [], 0.0, 0.0
    for marked in results:
        for part in marked.key.parts:
            outcome = marked.outcomes[part.name]
            mark, verdict = outcome.earned(part), f"{VERDICTS[outcome.status]} {outcome.message}"
            if mark is not None:
                total, out_of = total + mark, out_of + part.points
            score = "left for your instructor, out" if mark is None else number(mark)
            lines.append(
                f"Problem {part.name}: {score} of {number(part.points)}. {verdict}".strip()
            )
    if not results:
        return ["No notebook of yours could be marked."]
    notes = [note for marked in results for note in marked.notes]
    return [
        f"The checked parts earned {number(total)} of {number(out_of)}.",
        "",
        *lines,
        "",
        *notes,
    ]
