"""Works out who handed in what, from a folder as a learning platform packs it."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from mnc.core.errors import InputError
from mnc.core.settings import bundled
from mnc.course.cells import Cell, read_cells
from mnc.teaching.grading.key import Key
from mnc.teaching.grading.placement import resembles

LITTER = {"__macosx", "__pycache__", "site-packages", "thumbs.db", "desktop.ini"}


@dataclass
class Notebook:
    """A submitted file, and the sets of problems that it answers."""

    path: Path
    cells: list[Cell] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    fault: str = ""


@dataclass
class Student:
    """A row of the mark sheet."""

    name: str
    notebooks: list[Notebook]
    in_folder: bool  # whose other files the notebooks may need
    notes: list[str] = field(default_factory=list)
    id: str = ""
    seed: int = 0
    unmarked: str = ""  # why it cannot be marked


def find_students(root: Path, keys: list[Key], *, own_key: bool) -> tuple[list[Student], list[str]]:
    """Return the students, and the names of loose files that are not notebooks."""
    if not root.is_dir():
        raise InputError(f"{root} is not a folder. Unpack the submissions into one, and name it.")
    lessons = {_title(read_cells(path)) for path in bundled("notebooks").glob("*.ipynb")}
    notebooks = [
        _read(path, keys, set() if own_key else lessons)
        for path in files_in(root)
        if _is_notebook(path) and not any(path.samefile(key.path) for key in keys)
    ]
    if not notebooks:
        raise InputError(f"There is no notebook in {root}. If it holds zip files, unpack them.")
    used = keys if own_key else [key for key in keys if any(key in n.keys for n in notebooks)]
    if not used and not all(notebook.fault for notebook in notebooks):
        raise InputError(
            f"No notebook in {root} has problems of this course. For your own, add --key NOTEBOOK."
        )
    loose: list[Path] = []
    students = list(_students(root, root, notebooks, loose))
    for student in students:
        _explain(student, used)
    return students, [_name(path, root) for path in loose if not _is_notebook(path)]


def files_in(folder: Path) -> Iterator[Path]:
    """Walk a folder, without hidden files, an archiver's litter or links to other folders."""
    for path in _entries(folder):
        if path.is_file():
            yield path
        elif path.is_dir() and not path.is_symlink():
            yield from files_in(path)


def _entries(folder: Path) -> list[Path]:
    try:
        entries = sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name))
    except OSError:
        return []  # Its row will say that no notebook was found.
    return [p for p in entries if not p.name.startswith(".") and p.name.lower() not in LITTER]


def _is_notebook(path: Path) -> bool:
    # Browsers add .json or .txt to a download.
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def _read(path: Path, keys: list[Key], lessons: set[str]) -> Notebook:
    try:
        cells = read_cells(path)
    except InputError as error:
        return Notebook(path, fault=str(error))
    if _title(cells) in lessons:
        return Notebook(path, fault=f"{path.name} is a lesson, not a problem notebook.")
    return Notebook(path, cells, [key for key in keys if resembles(cells, key)])


def _title(cells: list[Cell]) -> str:
    return next((line for cell in cells for line in cell.lines), "")


def _students(
    folder: Path, root: Path, notebooks: list[Notebook], loose: list[Path]
) -> Iterator[Student]:
    """Take each entry for a student, unless it answers the same problems twice."""
    for entry in _entries(folder):
        inside = [notebook for notebook in notebooks if notebook.path.is_relative_to(entry)]
        answered = [key.path for notebook in inside for key in notebook.keys]
        if not entry.is_dir():
            if inside:
                name = _name(entry, root)
                yield Student(name[: name.lower().rindex(".ipynb")], inside, folder != root)
            else:
                loose.append(entry)
        elif len(set(answered)) < len(answered):
            yield from _students(entry, root, inside, loose)
        else:
            yield Student(_name(entry, root), inside, in_folder=True)


def _name(path: Path, root: Path) -> str:
    # macOS stores an accent apart from its letter.
    return unicodedata.normalize("NFC", path.relative_to(root).as_posix())


def _explain(student: Student, used: list[Key]) -> None:
    """Account for each notebook that is not plainly an answer."""
    readable = [notebook for notebook in student.notebooks if not notebook.fault]
    if not student.notebooks:
        student.notes.append("There is no notebook. If there is a zip file, unpack it.")
    for notebook in student.notebooks:
        name = notebook.path.name
        if notebook.fault:
            student.notes.append(notebook.fault)
        elif not notebook.keys and len(used) == len(readable) == 1:
            notebook.keys = used
            student.notes.append(f"{name} does not look like the handout, but was marked.")
        elif not notebook.keys:
            student.notes.append(f"{name} has none of the problems, and was not run.")
