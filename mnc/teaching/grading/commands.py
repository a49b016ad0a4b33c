"""What `mnc grade` and `mnc handout` do, step by step."""

import contextlib
import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import joblib
import psutil

from mnc import datasets
from mnc.core.errors import InputError
from mnc.core.files import explained, guard, write
from mnc.core.notices import plural
from mnc.core.settings import bundled
from mnc.course.editions import as_file
from mnc.course.folders import first_few, pin_data_folders
from mnc.teaching.grading import feedback, owners
from mnc.teaching.grading import sheet as _sheet
from mnc.teaching.grading.kernel import Cancelled, Limits
from mnc.teaching.grading.key import Key, read_key
from mnc.teaching.grading.marking import Marked, key_files, mark
from mnc.teaching.grading.parts import Part
from mnc.teaching.grading.roster import read_roster
from mnc.teaching.grading.submissions import Student, find_students

Say = Callable[[str], None]
UNFINISHED = "the run stopped before this submission was finished."


def grade_folder(
    root: Path,
    output: Path,
    own_key: Path | None,
    limits: Limits,
    jobs: int | None,
    *,
    roster: Path | None = None,
    say: Say,
) -> None:
    """Mark every submission in a folder, and save the sheet after each."""
    paths = [own_key] if own_key else sorted(bundled("notebooks").glob("problems/*.ipynb"))
    keys = [read_key(path) for path in paths]
    people = read_roster(roster) if roster else None
    students, loose = find_students(root, keys, own_key=bool(own_key))
    students = owners.assign(students, people, seeded=keys[0].seeded)
    answered = {key.path for s in students for notebook in s.notebooks for key in notebook.keys}
    keys = [key for key in keys if own_key or key.path in answered]
    for key in keys:
        _require_data(key)
    if own_key:
        seeds = [{s.seed: s.name} for s in students if s.seed and keys[0].seeded]
        _require_sound(keys[0], seeds[0] if seeds else {0: ""}, limits, say)
    if loose:
        say(_printable(f"Not notebooks, so not marked: {first_few(loose)}."))
    jobs = min(jobs or _safe_jobs(limits), len(students))
    sheet = _sheet.Sheet(output, _sheet.columns(keys, ids=any(s.id for s in students)))
    rows = [_sheet.row(student, UNFINISHED, keys, root) for student in students]
    sheet.save(rows)
    sent = sum(bool(student.notebooks) for student in students)
    say(f"Marking {plural(sent, 'submission')}, {jobs} at a time, with your rights.")
    saving, finished = threading.Lock(), itertools.count(1)
    marked: dict[int, list[Marked]] = {}

    def mark_and_save(i: int) -> None:
        results = _mark_student(students[i], limits, cancel)
        with saving:
            if not isinstance(results, str):
                marked[i] = results
            rows[i] = _sheet.row(students[i], results, keys, root)
            sheet.save(rows)
            say(f"{next(finished):>4}/{len(rows)}  {_summary(students[i], rows[i])}")

    # Ctrl-C reaches only this thread, so it never cuts a save short.
    with _markers(jobs) as (pool, cancel):
        try:
            for future in as_completed([pool.submit(mark_and_save, i) for i in range(len(rows))]):
                future.result()
        except KeyboardInterrupt:
            say(f"\nStopped. The marks that were finished are in {sheet.path}.")
            raise
    results = [(students[i], marked[i]) for i in sorted(marked)]
    feedback.note_identical_answers(results)
    for i, done in marked.items():
        rows[i] = _sheet.row(students[i], done, keys, root)
    sheet.save(rows)
    kept = f" {output} was kept as it is." if sheet.path != output else ""
    say(f"The marks are in {sheet.path}.{kept}")
    say(f"The summary by part is {feedback.write_summary(sheet.path, keys, results)}.")
    say(f"Each student's feedback is in {feedback.write_feedback(sheet.path, results)}.")
    if unmarked := sum("marks" not in row for row in rows):
        raise InputError(f"{plural(unmarked, 'submission')} could not be marked. See the notes.")
    to_read = sum(int(row["answers to read"]) for row in rows)
    noted = sum(bool(row["notes"]) for row in rows)
    say(f"Left for you: {plural(to_read, 'open answer')}, and {plural(noted, 'row')} with notes.")


def write_handout(
    path: Path, output: Path | None, limits: Limits, *, roster: Path | None = None, say: Say
) -> None:
    """Test a key, and write its student edition, or one for each student on a roster."""
    key, people = read_key(path), read_roster(roster) if roster else []
    output = output or path.with_name(f"{path.stem}-student{'s' if roster else '.ipynb'}")
    taken, elsewhere = "Delete it, or choose another name with -o.", "Choose another place with -o."
    with explained(output, elsewhere):
        if roster and output.is_file():
            raise InputError(f"{output} is a file. With --roster, -o names a folder.")
        homes = {output / f"{owners.file_name(p.label)}.ipynb": p for p in people}
        editions = {home: owners.stamped(key.edition, p) for home, p in homes.items()}
        contents = {home: as_file(nb) for home, nb in (editions or {output: key.edition}).items()}
        for home in contents:
            if home in homes and home.is_file() and home.read_bytes() == contents[home]:
                del homes[home]  # So a late student can join the same folder.
            else:
                guard(home, remedy=taken)
    contents = {home: contents[home] for home in homes} if roster else contents
    _require_data(key)
    seeds = {p.seed: p.label for p in homes.values()} if roster and key.seeded else {0: ""}
    _require_sound(key, seeds, limits, say)
    with explained(output, elsewhere):
        for home, content in contents.items():
            home.parent.mkdir(parents=True, exist_ok=True)
            write(home, content, remedy=taken)
    for part in key.parts:
        marker = "you" if part.open else "mnc grade"
        say(f"  Problem {part.name}: out of {round(part.points, 2):g}, marked by {marker}")
    if roster:
        say(_printable(f"The roster has {first_few([person.label for person in people])}."))
        say(f"{output} has a notebook for each: {len(homes)} new, of {len(people)}.")
    else:
        say(f"The student edition is {output}.")
    if key.seeded != bool(roster):
        lack = "There is no --roster" if key.seeded else "The key never calls student_seed()"
        say(f"{lack}, so everybody gets the same numbers.")
    if files := key_files(key):
        say(f"The key's code names these files: {', '.join(map(str, files))}.")


def _mark_student(student: Student, limits: Limits, cancel: threading.Event) -> list[Marked] | str:
    """Mark a student's notebooks, or say why that failed."""
    if student.unmarked:
        return student.unmarked
    results = []
    for notebook in student.notebooks:
        folder = notebook.path.parent if student.in_folder else None
        cells = owners.unstamped(notebook.cells)
        for key in notebook.keys:
            try:
                marked = mark(cells, key, limits, cancel, folder, student.seed)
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


def _require_sound(key: Key, seeds: dict[int, str], limits: Limits, say: Say) -> None:
    """Test a key on each seed, given with its student's name."""
    for remark in key.remarks:
        say(_printable(remark))
    many = f", with each of {len(seeds)} seeds" if len(seeds) > 1 else ""
    say(f"Testing {key.path.name} on its own solutions, and on its student edition{many}.")
    with _markers(_safe_jobs(limits)) as (pool, cancel):
        list(pool.map(lambda seed: _test(key, seed, seeds[seed], limits, cancel), seeds))


@contextlib.contextmanager
def _markers(jobs: int) -> Iterator[tuple[ThreadPoolExecutor, threading.Event]]:
    """Lend threads, and the signal that stops their kernels however the block ends."""
    cancel = threading.Event()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield pool, cancel
        finally:
            cancel.set()
            pool.shutdown(cancel_futures=True)


def _test(key: Key, seed: int, student: str, limits: Limits, cancel: threading.Event) -> None:
    """Refuse a key unless its solutions earn every mark, and its student edition none."""
    checked = [part for part in key.parts if not part.open]
    name = key.path.name + (f", with the seed {seed} of {student}," if student else "")
    solved = mark(key.solved, key, limits, cancel, None, seed)
    failures = [
        _sheet.verdict_line(part, outcome)
        for part in checked
        if (outcome := solved.outcomes[part.name]).status != "correct"
    ]
    if failures or solved.notes:
        raise InputError(
            "\n  ".join([f"{name} fails its own checks:", *failures, *solved.notes])
            + "\nCorrect the key. If it met a limit, raise --timeout or --memory."
        )
    blank = mark(key.handout, key, limits, cancel, None, seed)
    if free := [part.name for part in checked if _is_free(part, blank)]:
        raise InputError(
            f"The student edition of {name} passes problem {', '.join(free)} unaided. "
            "Put the solution between ### BEGIN SOLUTION and ### END SOLUTION, and assert "
            "something about it."
        )


def _is_free(part: Part, blank: Marked) -> bool:
    return part.points > 0 and blank.outcomes[part.name].status == "correct"


def _safe_jobs(limits: Limits) -> int:
    """Give each notebook a core and its full memory, so that none can starve another."""
    fit = int(psutil.virtual_memory().available / 1e9 / limits.gigabytes)
    return max(1, min(joblib.cpu_count(only_physical_cores=True), fit))


def _printable(line: str) -> str:
    """Keep a student's text from steering the terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)
