"""What `mnc grade` and `mnc handout` do, step by step."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import joblib
import nbformat
import psutil

from mnc import datasets
from mnc.core.errors import InputError
from mnc.core.notices import plural
from mnc.core.settings import bundled
from mnc.course._files import first_few, pin_data_folders
from mnc.course.grading import _sheet
from mnc.course.grading._kernel import Cancelled, Limits
from mnc.course.grading._key import Key, read_key
from mnc.course.grading._marking import Marked, key_files, mark
from mnc.course.grading._submissions import Student, find_students

Say = Callable[[str], None]
UNFINISHED = "the run stopped before this submission was finished."


def grade_folder(
    root: Path, output: Path, own_key: Path | None, limits: Limits, jobs: int | None, *, say: Say
) -> None:
    """Mark every submission in a folder, and save the sheet after each."""
    paths = [own_key] if own_key else sorted(bundled("notebooks").glob("problems/*.ipynb"))
    keys = [read_key(path) for path in paths]
    students, loose = find_students(root, keys, own_key=bool(own_key))
    answered = {key.path for s in students for notebook in s.notebooks for key in notebook.keys}
    keys = [key for key in keys if own_key or key.path in answered]
    for key in keys:
        _require_data(key)
    if own_key:
        _require_sound(keys[0], limits, say)
    if loose:
        say(_printable(f"Not notebooks, so not marked: {first_few(loose)}."))
    jobs = min(jobs or _safe_jobs(limits), len(students))
    sheet = _sheet.Sheet(output, _sheet.columns(keys))
    rows = [_sheet.row(student, UNFINISHED, keys, root) for student in students]
    sheet.save(rows)
    say(f"Marking {plural(len(students), 'submission')}, {jobs} at a time, with your rights.")
    cancel, saving, finished = threading.Event(), threading.Lock(), itertools.count(1)

    def mark_and_save(i: int) -> None:
        results = _mark_student(students[i], limits, cancel)
        with saving:
            rows[i] = _sheet.row(students[i], results, keys, root)
            sheet.save(rows)
            say(f"{next(finished):>4}/{len(rows)}  {_summary(students[i], rows[i])}")

    # Ctrl-C reaches only this thread, so it never cuts a save short.
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for future in as_completed([pool.submit(mark_and_save, i) for i in range(len(rows))]):
                future.result()
        except KeyboardInterrupt:
            say(f"\nStopped. The marks that were finished are in {sheet.path}.")
            raise
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)
    kept = f" {output} was kept as it is." if sheet.path != output else ""
    say(f"The marks are in {sheet.path}.{kept}")
    if unmarked := sum("marks" not in row for row in rows):
        raise InputError(f"{plural(unmarked, 'submission')} could not be marked. See the notes.")
    to_read = sum(int(row["answers to read"]) for row in rows)
    noted = sum(bool(row["notes"]) for row in rows)
    say(f"Left for you: {plural(to_read, 'open answer')}, and {plural(noted, 'row')} with notes.")


def write_handout(path: Path, output: Path | None, limits: Limits, *, say: Say) -> None:
    """Test a key, and write its student edition."""
    key, output = read_key(path), output or path.with_name(f"{path.stem}-student.ipynb")
    if output.exists():
        raise InputError(f"{output} exists. Delete it, or choose another name with -o.")
    _require_data(key)
    _require_sound(key, limits, say)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(key.edition, output)
    except OSError as error:
        raise InputError(
            f"Cannot write {output}: {error.strerror}. Choose another place with -o."
        ) from None
    for part in key.parts:
        marker = "you" if part.open else "mnc grade"
        say(f"  Problem {part.name}: out of {round(part.points, 2):g}, marked by {marker}")
    say(f"The student edition is {output}.")
    if files := key_files(key):
        say(f"The key's code names these files: {', '.join(map(str, files))}.")


def _mark_student(student: Student, limits: Limits, cancel: threading.Event) -> list[Marked] | str:
    """Mark a student's notebooks, or say why that failed."""
    results = []
    for notebook in student.notebooks:
        folder = notebook.path.parent if student.in_folder else None
        for key in notebook.keys:
            try:
                marked = mark(notebook.cells, key, limits, cancel, folder)
            except Cancelled:
                raise
            except Exception as error:  # Whatever it was, the others still get their marks.
                return f"{notebook.path.name} met {type(error).__name__}: {error}"
            if len(student.notebooks) > 1:
                marked.notes = [f"{notebook.path.name}: {note}" for note in marked.notes]
            results.append(marked)
    return results


def _summary(student: Student, row: _sheet.Row) -> str:
    score = f"{row['marks']} of {row['out of']}" if "marks" in row else ""
    note = row["notes"].partition("\n")[0]
    return _printable(f"{score:>11}  {student.name}  {note}".rstrip())


def _require_data(key: Key) -> None:
    pin_data_folders()
    for name in sorted(key.words.intersection(datasets.catalogue().index)):
        try:
            datasets.fetch(name)
        except datasets.DataUnavailable as error:
            raise InputError(
                f"Cannot start: {key.path.name} needs the real dataset {name!r}. {error}"
            ) from None


def _require_sound(key: Key, limits: Limits, say: Say) -> None:
    """Refuse a key unless its solutions earn every mark, and its student edition none."""
    say(f"Testing {key.path.name} on its own solutions, and on its student edition.")
    checked, never = [part for part in key.parts if not part.open], threading.Event()
    solved = mark(key.solved, key, limits, never)
    failures = [
        _sheet.verdict_line(part, outcome)
        for part in checked
        if (outcome := solved.outcomes[part.name]).status != "correct"
    ]
    if failures or solved.notes:
        raise InputError(
            "\n  ".join([f"{key.path.name} fails its own checks:", *failures, *solved.notes])
            + "\nCorrect the key. If it met a limit, raise --timeout or --memory."
        )
    blank = mark(key.handout, key, limits, never)
    if free := [part.name for part in checked if blank.outcomes[part.name].status == "correct"]:
        raise InputError(
            f"The student edition of {key.path.name} passes problem {', '.join(free)} unaided. "
            "Put the solution between ### BEGIN SOLUTION and ### END SOLUTION, and assert "
            "something about it."
        )


def _safe_jobs(limits: Limits) -> int:
    """Give each notebook a core and its full memory, so that none can starve another."""
    fit = int(psutil.virtual_memory().available / 1e9 / limits.gigabytes)
    return max(1, min(joblib.cpu_count(only_physical_cores=True), fit))


def _printable(line: str) -> str:
    """Keep a student's text from steering the terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)
